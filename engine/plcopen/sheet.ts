/** The elements of one SFC body while they are placed and wired, and then as XML in the order that the schema sets. */
import type { Point } from '../edit/layout/index.ts';
import { type Attributes, type Content, tag } from './markup.ts';
import type { XmlElement } from './xml.ts';

const SIZES = {
  step: [160, 40],
  actionBlock: [240, 40],
  transition: [20, 2],
  jumpStep: [12, 12],
  selectionDivergence: [20, 1],
  selectionConvergence: [20, 1],
  simultaneousDivergence: [20, 3],
  simultaneousConvergence: [20, 3],
} as const;

/** `x` is its middle, and `y` its top. */
export interface Figure extends Point {
  kind: keyof typeof SIZES;
  id: number;
  attributes: Attributes;
  content: Content[];
  inputs: Figure[];
  outputs: Figure[];
}

const paragraph = (text: string): XmlElement => tag('xhtml:p', {}, text);

export function stBody(code: string): XmlElement {
  return tag('ST', {}, paragraph(code));
}

export function documentation(text: string | undefined): XmlElement | undefined {
  return text === undefined ? undefined : tag('documentation', {}, paragraph(text));
}

export function connect(from: Figure, to: Figure): void {
  from.outputs.push(to);
  to.inputs.push(from);
}

const spreads = ({ kind }: Figure): boolean => kind.endsWith('Divergence');
const gathers = ({ kind }: Figure): boolean => kind.endsWith('Convergence');

function inlet(figure: Figure, source: Figure): Point {
  if (figure.kind === 'actionBlock') return { x: figure.x - SIZES.actionBlock[0] / 2, y: figure.y + SIZES.step[1] / 2 };
  return { x: gathers(figure) && !spreads(source) ? source.x : figure.x, y: figure.y };
}

function outlet(figure: Figure, target: Figure): Point {
  const [width, height] = SIZES[figure.kind];
  if (target.kind === 'actionBlock') return { x: figure.x + width / 2, y: figure.y + height / 2 };
  return { x: spreads(figure) ? target.x : figure.x, y: figure.y + height };
}

function figureElement(figure: Figure, origin: Point, pins: ReadonlyMap<Figure, Map<Figure, number>>): XmlElement {
  const { kind, id, attributes, content, inputs, outputs, x, y } = figure;
  const [least, height] = SIZES[kind];
  const reach = (spreads(figure) ? outputs : gathers(figure) ? inputs : []).map((each) => each.x);
  const left = reach.reduce((edge, each) => Math.min(edge, each), x - least / 2);
  const width = reach.reduce((edge, each) => Math.max(edge, each), x + least / 2) - left;
  const position = (point: Point): XmlElement => tag('position', { x: point.x - origin.x, y: point.y - origin.y });
  const relative = (point: Point): XmlElement => tag('relPosition', { x: point.x - left, y: point.y - y });
  const pointsIn = inputs.map((source) => {
    const [end, start] = [inlet(figure, source), outlet(source, figure)];
    const bends =
      end.x === start.x || end.y === start.y ? [] : [end, start].map((each) => ({ x: each.x, y: end.y - 8 }));
    const wire = { refLocalId: source.id, formalParameter: pins.get(source)?.get(figure) };
    return tag('connectionPointIn', {}, relative(end), tag('connection', wire, [end, ...bends, start].map(position)));
  });
  const onward = outputs.filter((target) => target.kind !== 'actionBlock').slice(0, spreads(figure) ? undefined : 1);
  const pointsOut = onward.map((target, pin) => {
    const formalParameter = spreads(figure) ? pin : kind === 'step' ? '' : undefined;
    return tag('connectionPointOut', { formalParameter }, relative(outlet(figure, target)));
  });
  const block = outputs.find((target) => target.kind === 'actionBlock');
  const toAction = block && tag('connectionPointOutAction', { formalParameter: '' }, relative(outlet(figure, block)));
  return tag(
    kind,
    { localId: id, ...attributes, width, height },
    position({ x: left, y }),
    pointsIn,
    pointsOut,
    toAction,
    content,
  );
}

export function sheetElement(figures: readonly Figure[]): XmlElement {
  const origin = { x: figures.reduce((least, { x }) => Math.min(least, x), 0) - SIZES.step[0], y: -SIZES.step[1] };
  const pins = new Map(
    figures.filter(spreads).map((each) => [each, new Map(each.outputs.map((to, pin) => [to, pin]))]),
  );
  return tag(
    'SFC',
    {},
    figures.map((figure) => figureElement(figure, origin, pins)),
  );
}
