import { type ChartLevel, inlineLevel, isComposite } from '../documents/levels.ts';
import type { Chart, Document } from '../documents/model.ts';
import { chartAt, chartFieldsOf } from '../edit/chart-path.ts';
import { layoutChart } from '../edit/layout/index.ts';
import { cellCount, oneLine, wrap } from '../edit/layout/text.ts';
import { refuse, type Verdict } from '../verdict.ts';
import { tag, writeXml } from './markup.ts';
import { COLOURS, figures, words } from './svg-figures.ts';
import type { XmlElement } from './xml.ts';

const MARGIN = 32;
const LEAST_WIDTH = 480;
/** About what a letter of a description, and of a heading, takes. */
const CELL = { text: 7, heading: 12 };

interface Section {
  heading: string;
  chart: Chart;
  level: ChartLevel | undefined;
}

function withSubCharts(section: Section): Section[] {
  const level = section.level && (inlineLevel(section.level) ?? section.level);
  const inner = section.chart.steps.flatMap(({ name, subChart }) =>
    subChart ? withSubCharts({ heading: `Sub-chart of ${name}`, chart: subChart, level }) : [],
  );
  return [section, ...inner];
}

/** `safeStateChart` is "Safe state chart". */
function headingOf(field: string): string {
  return field
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/^./, (letter) => letter.toUpperCase());
}

/** Every chart and sub-chart of a document, one below the other, laid out as in the editor. */
export function exportSvg(document: Document): Verdict<string> {
  const { name } = document.metadata;
  const level = isComposite(document) ? document.kind : undefined;
  const sections = chartFieldsOf(document)
    .flatMap((field) => {
      const chart = chartAt(document, field);
      return chart ? withSubCharts({ heading: headingOf(field), chart, level }) : [];
    })
    .map((section) => ({ heading: section.heading, ...layoutChart(section.chart, section.level) }));
  if (sections.length === 0) return refuse('invalid-value', 'It has no chart to draw');

  const inner = sections.reduce(
    (widest, { bounds }) => Math.max(widest, bounds.width),
    Math.max(LEAST_WIDTH, cellCount(name) * CELL.heading),
  );
  const cells = Math.floor(inner / CELL.text);
  let y = MARGIN + 16;
  const content: XmlElement[] = [words('text', name, { x: MARGIN, y, 'font-size': 20, 'font-weight': 700 })];
  for (const row of wrap(oneLine(document.spec.description ?? ''), cells, 6).filter(Boolean))
    content.push(words('text', row, { x: MARGIN, y: (y += 20), fill: COLOURS.muted }));
  for (const { heading, shapes, bounds } of sections) {
    y += MARGIN + 8;
    content.push(
      words('text', wrap(heading, cells, 1).join(''), { x: MARGIN, y, 'font-weight': 600, fill: COLOURS.muted }),
      tag('path', { d: `M${MARGIN} ${y + 8.5}h${inner}`, stroke: '#d6d9de' }),
      tag('g', { transform: `translate(${MARGIN - bounds.x} ${y + 28 - bounds.y})` }, figures(shapes)),
    );
    y += 28 + bounds.height;
  }
  const [width, height] = [Math.ceil(inner) + 2 * MARGIN, Math.ceil(y) + MARGIN];
  const type = { 'font-family': 'Inter, Helvetica, Arial, sans-serif', 'font-size': 13, fill: COLOURS.text };
  const root = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}`, ...type };
  const paper = tag('rect', { width, height, fill: COLOURS.paper });
  return { ok: true, value: writeXml(tag('svg', root, words('title', name), paper, content)) };
}
