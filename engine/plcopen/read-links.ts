/** The transitions of an SFC body, each with the steps above and below it. */
import type { ChartStep } from '../documents/model.ts';
import { quote } from '../documents/spelling.ts';
import { hasRole } from './marks.ts';
import { byName } from './names.ts';
import type { Network, Wire } from './network.ts';
import type { Pou } from './pou.ts';
import { readCondition } from './read-condition.ts';
import { attribute, type XmlElement } from './xml.ts';

export interface Link {
  element: XmlElement;
  from: ChartStep[];
  to: ChartStep[];
  conditionST: string | undefined;
  /** The outermost selection divergence above it, and simultaneous divergence below it. */
  selection: XmlElement | undefined;
  fork: XmlElement | undefined;
  /** It needs all of `from` to be active. */
  joins: boolean;
}

const ABOVE = new Set([
  'selectionDivergence',
  'simultaneousConvergence',
  'selectionConvergence',
  'connector',
  'continuation',
]);
const BELOW = new Set(['simultaneousDivergence', 'selectionConvergence', 'jumpStep', 'connector', 'continuation']);

export function isStep({ name }: XmlElement): boolean {
  return name === 'step' || name === 'macroStep';
}

/** All that is met on the way from `start`, depth first, going on only through the kinds in `through`. */
function walk(start: XmlElement, through: Set<string>, next: (from: XmlElement) => Wire[], pou: Pou): XmlElement[] {
  const met = new Set<XmlElement>();
  const stack = next(start).toReversed();
  for (let wire = stack.pop(); wire; wire = stack.pop()) {
    pou.work(10);
    if (met.has(wire.element)) continue;
    met.add(wire.element);
    if (through.has(wire.element.name)) for (const onward of next(wire.element).toReversed()) stack.push(onward);
  }
  return [...met];
}

/** `fallback` takes the notes of a transition that follows no step. */
export function readLinks(network: Network, steps: Map<XmlElement, ChartStep>, fallback: ChartStep, pou: Pou): Link[] {
  const targets = byName([
    ...network.elements.filter(({ name }) => name === 'simultaneousDivergence'),
    ...[...steps.keys()].reverse(),
  ]);
  targets.delete('');
  const below = (element: XmlElement): Wire[] => {
    if (element.name !== 'jumpStep') return network.outputs(element);
    const target = targets.get(attribute(element, 'targetName').toLowerCase());
    return target ? [{ element: target, pin: '' }] : [];
  };
  const stepsAmong = (elements: XmlElement[]): ChartStep[] => elements.flatMap((each) => steps.get(each) ?? []);

  for (const [element, step] of steps) {
    for (const next of stepsAmong(walk(element, BELOW, below, pou)))
      pou.note(step, `The step led to ${next.name} with no transition between them. That link was left out.`);
  }
  return network.elements.flatMap((element): Link | [] => {
    if (element.name !== 'transition') return [];
    if (!hasRole(element, 'join')) pou.counts.transitions++;
    const [before, after] = [
      walk(element, ABOVE, (each) => network.inputs(each), pou),
      walk(element, BELOW, below, pou),
    ];
    const [from, to] = [stepsAmong(before), stepsAmong(after)];
    const note = (text: string): void => pou.note(from[0] ?? to[0] ?? fallback, text);
    const leading = to[0] ? ` that leads to ${to[0].name}` : '';
    const conditionST = readCondition(element, network, pou, (text) => note(`The condition${leading} ${text}`));
    const subject = `The transition on ${quote(conditionST ?? 'TRUE')}`;
    const lost = after.filter((each) => each.name === 'jumpStep' && below(each).length === 0);
    for (const jump of lost)
      note(`${subject} jumps to ${quote(attribute(jump, 'targetName'))}, which is no step. That link was left out.`);
    if (from.length === 0 || to.length === 0) {
      if (lost.length === 0)
        note(`${subject} ${from.length === 0 ? 'follows' : 'leads to'} no step, and was left out.`);
      return [];
    }
    return {
      element,
      from,
      to,
      conditionST,
      selection: before.findLast(({ name }) => name === 'selectionDivergence'),
      fork: after.find(({ name }) => name === 'simultaneousDivergence') ?? (to.length > 1 ? element : undefined),
      joins: from.length > 1 && before.some(({ name }) => name === 'simultaneousConvergence'),
    };
  });
}
