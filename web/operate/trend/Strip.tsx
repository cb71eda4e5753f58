import { useEffect, useEffectEvent, useMemo, useRef, type ReactElement } from 'react';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { TagPoint, TagView } from '../../../server/protocol/index.ts';
import { showReading } from '../../ui/show.ts';
import { useTheme } from '../../ui/theme.ts';
import { heightOf, plotData, plotOptions, type Look } from './plot.ts';
import type { Period, Timeline } from './timeline.ts';
import type { Edges } from './use-edges.ts';
import type { Recording } from './use-history.ts';

interface StripProps extends Omit<Look, 'binary'> {
  tag: TagView;
  recording: Recording;
  timeline: Timeline;
  /** The time whose value is written out. */
  atMs: number;
  /** Written out in place of that value. */
  edges: Edges | undefined;
  onPoint: (atMs: number | null) => void;
  onSelect: (period: Period) => void;
}

function showValue(value: number, { type, unit }: TagView): string {
  return `${showReading(type === 'BOOL' ? value !== 0 : value, type)} ${unit ?? ''}`.trim();
}

function describe(points: readonly TagPoint[], tag: TagView): string {
  const values = points.flatMap(([, value]) => value ?? []);
  if (values.length === 0) return 'nothing was recorded';
  const [low, high] = [showValue(Math.min(...values), tag), showValue(Math.max(...values), tag)];
  return low === high ? `steady at ${low}` : `between ${low} and ${high}`;
}

export function Strip(props: StripProps): ReactElement {
  const { tag, recording, timeline, atMs, edges, top, bottom } = props;
  const binary = tag.type === 'BOOL';
  const look = useMemo(() => ({ binary, top, bottom }), [binary, top, bottom]);
  const points = useMemo(() => recording.points.get(tag.address) ?? [], [recording, tag.address]);
  const theme = useTheme();
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const latest = useEffectEvent(() => props);

  // A canvas cannot follow the design tokens, so it is made anew for another theme.
  useEffect(() => {
    const element = host.current;
    if (!element) return undefined;
    const options = plotOptions(element, look, {
      timeline: () => latest().timeline,
      pointed: (pointedMs) => latest().onPoint(pointedMs),
      selected: (period) => latest().onSelect(period),
    });
    const made = (plot.current = new uPlot(options, [[], []], element));
    const resizing = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: options.height }));
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      made.destroy();
    };
  }, [look, theme]);

  useEffect(() => {
    plot.current?.setData(plotData(points, recording.toMs));
  }, [points, recording, timeline, look, theme]);

  const value = points.findLast(([wallMs]) => wallMs <= atMs)?.[1] ?? undefined;
  const written = (edges ?? [value]).map((one) => (one === undefined ? 'Not known' : showValue(one, tag)));
  return (
    <li className="trend-strip" data-top={top}>
      <p>
        <code>{tag.path}</code>
        <strong className="live-value">{written.join(' → ')}</strong>
        <span className="visually-hidden">{describe(points, tag)}</span>
      </p>
      <div ref={host} style={{ height: heightOf(look) }} aria-hidden />
    </li>
  );
}
