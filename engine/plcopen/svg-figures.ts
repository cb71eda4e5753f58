/** The shapes of a chart's layout as SVG, in the light theme's colours. Attributes only, since not every viewer reads CSS. */
import {
  actionExcerpt,
  type Badge,
  type Box,
  type GuardShape,
  type LinkShape,
  type RailShape,
  type Shape,
  type StepShape,
} from '../edit/layout/index.ts';
import { wrap } from '../edit/layout/text.ts';
import { type Attributes, type Content, tag, UNWRITABLE } from './markup.ts';
import type { XmlElement } from './xml.ts';

export const COLOURS = { paper: '#ffffff', text: '#1a1f26', muted: '#555e6a', line: '#4a535f', interlock: '#9a4a06' };
const CODE = {
  'font-family': "Consolas, 'Liberation Mono', Menlo, monospace",
  'font-size': 11,
  'xml:space': 'preserve',
};
const CENTRED = { 'text-anchor': 'middle' };
const ARROW_DEGREES = { right: 0, down: 90, left: 180, up: 270 };
const ROW = { title: 17, code: 15 };
const TITLE_CELLS = 23;
const CARD_CELLS = 41;

export function words(name: 'text' | 'title', text: string, attributes: Attributes = {}): XmlElement {
  return tag(name, attributes, text.replace(UNWRITABLE, '\uFFFD'));
}

const cut = (text: string, cells: number): string => wrap(text, cells, 1).join('');

function inset({ x, y, width, height }: Box, by: number): Attributes {
  return { x: x + by, y: y + by, width: width - 2 * by, height: height - 2 * by };
}

function card(box: Box, rows: string[]): XmlElement[] {
  const height = Math.max(56, rows.length * ROW.code + 10);
  const top = box.y + (height - rows.length * ROW.code) / 2 + 11;
  return [
    tag('path', { d: `M${box.x - 15} 26.5h15`, stroke: '#848c97' }),
    tag('rect', { ...inset({ ...box, height }, 0.5), rx: 2, fill: '#f7f8f9', stroke: '#c4c9d0' }),
    ...rows.map((row, index) => words('text', row, { x: box.x + 8, y: top + index * ROW.code, ...CODE })),
  ];
}

/** A timeout is a bare duration, so it alone needs its clock. */
function badge({ kind, text, box }: Badge): Content[] {
  const hasClock = kind === 'timeout';
  const place = { x: box.x + box.width / 2 + (hasClock ? 6 : 0), y: box.y + 12.5 };
  const d = `M${box.x + 4} ${box.y + 9}a4 4 0 0 0 8 0a4 4 0 0 0 -8 0m4 -2.5v2.5h2`;
  return [
    tag('rect', { ...box, rx: 3, fill: '#e6e8eb' }),
    hasClock && tag('path', { d, fill: 'none', stroke: COLOURS.text }),
    words('text', text, { ...place, ...CENTRED, 'font-size': 10 }),
  ];
}

function step({ name, title, titleRows, initial, missing, body, badges, action, child }: StepShape): Content[] {
  const outline = { fill: COLOURS.paper, stroke: COLOURS.line, 'stroke-width': 1.5, rx: 2 };
  const rows = wrap(title, TITLE_CELLS, titleRows);
  const under = missing ? 'No such step' : title === name ? '' : cut(name, TITLE_CELLS + 2);
  const room = badges[0] ? badges[0].box.y + 4 : body.height;
  const top = (room - (rows.length + (under ? 1 : 0)) * ROW.title) / 2 + 13;
  const x = body.x + body.width / 2;
  const childRows = child && [
    `${child.order}. ${child.level}${child.place ? ` on ${child.place}` : ''}`,
    child.template ?? (child.inline ? 'inline' : 'not chosen'),
    ...child.bindings,
  ];
  return [
    words('title', action ? `${name}\n${action.text}` : name),
    ...(action
      ? card(
          action.box,
          actionExcerpt(action.text, action.rows, null).map(({ text }) => text),
        )
      : []),
    ...(child && childRows
      ? card(
          child.box,
          childRows.map((row) => cut(row, CARD_CELLS)),
        )
      : []),
    tag('rect', { ...inset(body, 0.75), ...outline, 'stroke-dasharray': missing ? '4 3' : undefined }),
    initial && tag('rect', { ...inset(body, 5.25), ...outline }),
    ...rows.map((row, index) =>
      words('text', row, { x, y: top + index * ROW.title, ...CENTRED, 'font-size': 12, 'font-weight': 600 }),
    ),
    under !== '' &&
      words('text', under, { x, y: top + rows.length * ROW.title, ...CENTRED, ...CODE, fill: COLOURS.muted }),
    ...badges.flatMap(badge),
  ];
}

function guard({ interlock, rank, condition, caption, rows, bar, label }: GuardShape): Content[] {
  const lines = rows.length + (caption ? 1 : 0);
  const [x, top] = [label.x + 4, label.y + (label.height - lines * ROW.code) / 2 + 11];
  const small = { 'font-size': 11, 'font-weight': 600, fill: interlock ? COLOURS.interlock : COLOURS.muted };
  const fill = condition === '' ? COLOURS.muted : undefined;
  return [
    condition !== '' && words('title', condition),
    tag('rect', { ...bar, fill: interlock ? COLOURS.interlock : COLOURS.line }),
    rank !== null && words('text', String(rank), { x: bar.x - 4, y: bar.y + 6, 'text-anchor': 'end', ...small }),
    caption !== null && words('text', caption, { x, y: top, ...small }),
    ...rows.map((row, index) =>
      words('text', row, { x, y: top + (index + lines - rows.length) * ROW.code, ...CODE, fill }),
    ),
  ];
}

/** A line leaves a gap in those that it crosses, but not at its ends, where it joins them. */
function link({ points, interlock, arrows }: LinkShape): Content[] {
  const d = points.map(({ x, y }, index) => `${index === 0 ? 'M' : 'L'}${x} ${y}`).join('');
  const length = points.reduce((sum, { x, y }, index) => {
    const from = points[index - 1] ?? { x, y };
    return sum + Math.abs(x - from.x) + Math.abs(y - from.y);
  }, 0);
  const ink = interlock ? COLOURS.interlock : COLOURS.line;
  return [
    length > 10 &&
      tag('path', {
        d,
        fill: 'none',
        stroke: COLOURS.paper,
        'stroke-width': 8,
        'stroke-dasharray': `0 5 ${length - 10} 5`,
      }),
    tag('path', {
      d,
      fill: 'none',
      stroke: ink,
      'stroke-width': 1.5,
      'stroke-dasharray': interlock ? '6 3' : undefined,
    }),
    ...arrows.map(({ tip, heading }) =>
      tag('path', {
        d: 'M0 0l-10 -4.5v9z',
        fill: ink,
        transform: `translate(${tip.x} ${tip.y}) rotate(${ARROW_DEGREES[heading]})`,
      }),
    ),
  ];
}

function rail({ double, box: { width, height } }: RailShape): Content[] {
  const d = double ? `M0 0h${width}M0 ${height}h${width}` : `M0 ${height / 2}h${width}`;
  return [
    double && tag('rect', { width, height, fill: COLOURS.paper }),
    tag('path', { d, stroke: COLOURS.line, 'stroke-width': 1.5, 'stroke-linecap': 'square' }),
  ];
}

function parts(shape: Shape): Content[] {
  if (shape.kind === 'step') return step(shape);
  if (shape.kind === 'guard') return guard(shape);
  return shape.kind === 'link' ? link(shape) : rail(shape);
}

export function figures(shapes: readonly Shape[]): XmlElement[] {
  const depth = (shape: Shape): number => (shape.kind === 'link' ? shape.layer : shape.kind === 'rail' ? 3 : 4);
  return shapes
    .toSorted((a, b) => depth(a) - depth(b))
    .map((shape) =>
      tag('g', { class: shape.kind, transform: `translate(${shape.box.x} ${shape.box.y})` }, parts(shape)),
    );
}
