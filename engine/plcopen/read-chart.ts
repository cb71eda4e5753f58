/** An SFC body as a chart. */
import type { Chart, ChartStep } from '../documents/model.ts';
import { listOf, quote } from '../documents/spelling.ts';
import { LIMITS } from '../limits.ts';
import { hasRole, stepTextOf } from './marks.ts';
import { uniqueNames } from './names.ts';
import { describe, Network } from './network.ts';
import type { Pou } from './pou.ts';
import { readActions } from './read-actions.ts';
import { foldWaitingSteps, matchJoins, separateJoins } from './read-joins.ts';
import { isStep, readLinks } from './read-links.ts';
import { readWays } from './read-ways.ts';
import { attribute, firstAt, isSet, Unfit, type XmlElement } from './xml.ts';

/** What a chart shares with its sub-charts. */
interface Family {
  unique: (name: string) => string;
  steps: number;
}

/** These are read with the chart, or do nothing by themselves. */
const ACCOUNTED =
  /^(?:step|macroStep|jumpStep|transition|(?:selection|simultaneous)(?:Di|Con)vergence|comment|connector|continuation|inVariable|contact|(?:left|right)PowerRail|addData|documentation)$/;

/** Undefined for a body with no steps. */
export function readChart(body: XmlElement, pou: Pou): Chart | undefined {
  return readLevel(body, pou, { unique: uniqueNames('_'), steps: 0 }, 0);
}

function readLevel(body: XmlElement, pou: Pou, family: Family, depth: number): Chart | undefined {
  if (depth > LIMITS.subChartDepth)
    throw new Unfit(`${quote(pou.name)} has charts nested deeper than the limit of ${LIMITS.subChartDepth}`);
  const network = new Network(body, pou.name);
  pou.work(10 * network.elements.length);
  const elements = network.elements.filter(isStep);
  const { length: count } = elements.filter((element) => !hasRole(element, 'arrived'));
  pou.counts.steps += count;
  family.steps += count;
  if (family.steps > LIMITS.stepsPerChart || elements.length > 3 * LIMITS.stepsPerChart)
    throw new Unfit(`${quote(pou.name)} is over the limit of ${LIMITS.stepsPerChart} steps in a chart`);

  const steps = new Map(elements.map((element) => [element, newStep(element, pou, family)]));
  const initial = initialAmong(steps, network, pou, depth);
  if (!initial) return undefined;
  for (const [element, step] of steps)
    readActions(element, step, network, pou, (inner) => readLevel(inner, pou, family, depth + 1));

  const drawn = foldWaitingSteps(readLinks(network, steps, initial, pou), steps);
  const listed = [...steps.values()];
  const addStep = (): ChartStep => {
    const step = { name: family.unique('join') };
    listed.push(step);
    return step;
  };
  const links = separateJoins(drawn, addStep, pou);
  const chart = { initialStep: initial.name, steps: listed, ...readWays(links, network, steps, pou) };
  matchJoins(
    chart,
    links.filter(({ joins }) => joins),
    pou,
  );

  const left = new Set(links.flatMap(({ from }) => from));
  if (!pou.ours && listed.every((step) => left.has(step)))
    pou.note(initial, 'The chart goes round for ever, and a phase must end. Lead it to a step with no way out.');
  for (const element of network.elements) accountFor(element, network, initial, pou);
  return chart;
}

function newStep(element: XmlElement, pou: Pou, family: Family): ChartStep {
  const written = attribute(element, 'name');
  const [description, ...notes] = stepTextOf(pou.documentation(element));
  const step: ChartStep = { name: pou.keep(family.unique(written || 'step')), description };
  for (const note of notes) pou.note(step, note);
  if (written === '') pou.note(step, 'The step had no name.');
  else if (step.name !== written)
    pou.note(step, `The step was named ${written}, as another is. Check the jumps to it, and what reads its T or X.`);
  return step;
}

function initialAmong(
  steps: Map<XmlElement, ChartStep>,
  network: Network,
  pou: Pou,
  depth: number,
): ChartStep | undefined {
  const where = (test: (element: XmlElement) => boolean): ChartStep[] =>
    [...steps].flatMap(([element, step]) => (test(element) ? step : []));
  const marked = where((element) => isSet(element, 'initialStep'));
  const heads = where((element) => network.inputs(element).length === 0);
  const [initial] = [...marked, ...heads, ...steps.values()];
  if (!initial) return undefined;
  if (marked.length > 1) {
    const names = listOf(
      marked.map(({ name }) => name),
      'and',
    );
    pou.note(initial, `${names} were all initial steps. Here only this one is: start the others by a divergence.`);
  }
  // A macro step is entered at its one step with nothing above it.
  if (marked.length === 0 && (depth === 0 || heads.length !== 1))
    pou.note(initial, 'No step was marked as the initial one, so this one was taken.');
  return initial;
}

function accountFor(element: XmlElement, network: Network, initial: ChartStep, pou: Pou): void {
  if (element.name === 'comment') pou.comments.push(pou.keep(pou.text(firstAt(element, 'content'))));
  if (ACCOUNTED.test(element.name) || network.read.has(element)) return;
  if (element.name === 'actionBlock' && network.inputs(element).some((wire) => isStep(wire.element))) return;
  pou.note(
    initial,
    `The ${describe(element)} is drawn in the chart but belongs to no step or condition. It was left out.`,
  );
}
