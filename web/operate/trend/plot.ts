/** How uPlot draws one tag. Each has a strip of its own, so no scale is shared and no colour needs a legend. */
import uPlot from 'uplot';
import type { TagPoint } from '../../../server/protocol/index.ts';
import type { Period, Timeline } from './timeline.ts';

const VALUE_AXIS_PX = 64;
const TIME_AXIS_PX = 26;
const LABELS_PX = 20;
const MARGIN_PX = 8;
const DAY_MS = 86_400_000;

const TIME_OF_DAY = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const SECONDS = new Intl.DateTimeFormat(undefined, { ...TIME_OF_DAY, second: '2-digit' });
const DAYS = new Intl.DateTimeFormat(undefined, { ...TIME_OF_DAY, month: 'short', day: 'numeric' });

export interface Look {
  binary: boolean;
  /** The top strip names the marks, and the bottom one has the time axis. */
  top: boolean;
  bottom: boolean;
}

export interface PlotListener {
  timeline: () => Timeline;
  pointed: (atMs: number | null) => void;
  selected: (period: Period) => void;
}

export function heightOf({ binary, top, bottom }: Look): number {
  return (binary ? 44 : 96) + (top ? LABELS_PX : 0) + (bottom ? TIME_AXIS_PX : 0);
}

/** A value is repeated where it stops holding: before each hole, and at the end. */
export function plotData(points: readonly TagPoint[], toMs: number): uPlot.AlignedData {
  const ended: TagPoint[] = [...points, [toMs, points.at(-1)?.[1] ?? null]];
  const drawn = ended.flatMap((point, index): TagPoint[] =>
    point[1] === null ? [[point[0], ended[index - 1]?.[1] ?? null], point] : [point],
  );
  return [drawn.map(([wallMs]) => wallMs), drawn.map(([, value]) => value)];
}

function drawTimeline(plot: uPlot, { marks, gaps }: Timeline, named: boolean, token: (name: string) => string): void {
  const { ctx, bbox } = plot;
  const px = uPlot.pxRatio;
  const right = bbox.left + bbox.width;
  const xOf = (atMs: number): number => Math.round(plot.valToPos(atMs, 'x', true));
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, 0, bbox.width, ctx.canvas.height);
  ctx.clip();
  ctx.font = `${11 * px}px ${token('--font-sans')}`;
  [ctx.textAlign, ctx.textBaseline] = ['left', 'top'];
  const write = (text: string, from: number, to: number, y: number, colour: string): void => {
    const x = Math.max(from, bbox.left) + 4 * px;
    ctx.fillStyle = token(colour);
    if (named && x + ctx.measureText(text).width < Math.min(to, right)) ctx.fillText(text, x, y);
  };
  for (const { fromMs, toMs, label } of gaps) {
    ctx.fillStyle = token('--warning-soft');
    ctx.fillRect(xOf(fromMs), bbox.top, Math.max(2 * px, xOf(toMs) - xOf(fromMs)), bbox.height);
    write(label, xOf(fromMs), xOf(toMs), bbox.top + 4 * px, '--warning');
  }
  const line = token('--border');
  for (const [index, { atMs, label }] of marks.entries()) {
    const [x, next] = [xOf(atMs), xOf(marks[index + 1]?.atMs ?? Infinity)];
    if (next === x || next < bbox.left || x > right) continue;
    ctx.fillStyle = line;
    ctx.fillRect(x, named ? 4 * px : 0, px, bbox.top + bbox.height);
    write(label, x, next, 6 * px, '--text-muted');
  }
  ctx.restore();
}

export function plotOptions(host: HTMLElement, look: Look, listener: PlotListener): uPlot.Options {
  const style = getComputedStyle(host);
  const token = (name: string): string => style.getPropertyValue(name);
  const axis: uPlot.Axis = {
    stroke: token('--text-muted'),
    font: `11px ${token('--font-sans')}`,
    grid: { show: false },
    ticks: { stroke: token('--border-strong'), width: 1, size: 4 },
  };
  const timeAxis: uPlot.Axis = {
    show: look.bottom,
    size: TIME_AXIS_PX,
    space: (_plot, _axis, fromMs, toMs) => (toMs - fromMs >= DAY_MS ? 100 : 60),
    values: (_plot, ticks) => {
      const format = (ticks.at(-1) ?? 0) - (ticks[0] ?? 0) >= DAY_MS ? DAYS : SECONDS;
      return ticks.map((tickMs) => (tickMs % 1_000 === 0 ? format.format(tickMs) : null));
    },
  };
  const valueAxis: uPlot.Axis = look.binary
    ? { splits: [0, 1], values: ['FALSE', 'TRUE'] }
    : { space: 24, values: (_plot, ticks) => ticks.map(String) };
  return {
    width: host.clientWidth,
    height: heightOf(look),
    ms: 1,
    padding: [MARGIN_PX + (look.top ? LABELS_PX : 0), 3 * MARGIN_PX, look.bottom ? 0 : MARGIN_PX, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { setScale: false, dist: MARGIN_PX }, sync: { key: 'trend' } },
    scales: { y: look.binary ? { range: [-0.1, 1.1] } : {} },
    axes: [
      { ...axis, ...timeAxis },
      { ...axis, ...valueAxis, size: VALUE_AXIS_PX },
    ],
    series: [
      {},
      {
        stroke: token('--accent'),
        width: 1.5,
        points: { show: false },
        paths: uPlot.paths.stepped?.({ align: 1 }),
        // Without one more pixel, a hairline from the value before a hole shows at its end.
        gaps: (_plot, _series, _first, _last, holes) => holes.map(([from, to]) => [from, to + 1]),
      },
    ],
    hooks: {
      drawClear: [(plot) => drawTimeline(plot, listener.timeline(), look.top, token)],
      setCursor: [
        (plot) => {
          const { left = -1 } = plot.cursor;
          listener.pointed(left < 0 ? null : plot.posToVal(left, 'x'));
        },
      ],
      setSelect: [
        (plot) => {
          const { left, width } = plot.select;
          const msAt = (x: number): number => Math.round(plot.posToVal(x, 'x'));
          if (width > 0) listener.selected({ fromMs: msAt(left), toMs: msAt(left + width) + 1 });
          plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
        },
      ],
    },
  };
}
