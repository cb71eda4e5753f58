/** One SFC body, with what it needs of its POU and its file, as a phase. */
import { CHART_NAMES, type ChartStep, type PhaseSpec } from '../documents/model.ts';
import { listOf } from '../documents/spelling.ts';
import { allSteps } from '../edit/structure/names.ts';
import { noteEarlyEnds } from './early-ends.ts';
import { FUNCTIONS, HOLD_WHEN } from './marks.ts';
import { byName } from './names.ts';
import { languageOf, type Pou } from './pou.ts';
import { readChart } from './read-chart.ts';
import { readDeclarations } from './read-declarations.ts';
import { readVariables } from './read-variables.ts';
import { wordsOf, type Words } from './st-words.ts';
import { allAt, attribute, childrenOf, firstAt, isSet, type XmlElement } from './xml.ts';

export function initialOf({ actionChart }: PhaseSpec): ChartStep {
  const step = actionChart.steps.find(({ name }) => name === actionChart.initialStep);
  if (!step) throw new Error('A chart that was read has its initial step');
  return step;
}

export function notesOf(spec: PhaseSpec): { step: string; text: string }[] {
  return CHART_NAMES.flatMap((field) => (spec[field] ? allSteps(spec[field]) : [])).flatMap((step) =>
    (step.importNotes ?? []).map((text) => ({ step: step.name, text })),
  );
}

/** Undefined for a body with no steps. */
export function readPhase(body: XmlElement, pou: Pou): PhaseSpec | undefined {
  const actionChart = readChart(body, pou);
  if (!actionChart) return undefined;
  const spec: PhaseSpec = { description: pou.documentation(pou.element), actionChart };
  const initial = initialOf(spec);
  if (pou.ours) readOurParts(spec, pou);
  const words = pou.ours ? wordsDeclaredSince(spec, pou) : wordsOf(actionChart);
  if (!pou.ours) spec.functionsST = readDeclarations(words, pou);
  noteEarlyEnds(actionChart, words, pou);
  Object.assign(spec, readVariables(words, initial, pou));

  const settings = allAt(pou.element, 'addData', 'data', 'SFCSettings', 'Flags').flatMap((each) => childrenOf(each));
  const flags = settings.filter((flag) => isSet(flag, 'Use')).map(({ name }) => `SFC${name}`);
  if (flags.length > 0)
    pou.note(
      initial,
      `The chart used ${listOf(flags, 'and')}. There are no such flags here: a phase has states and commands.`,
    );
  return spec;
}

/** An export declares only parameters and outputs, which need no notes. Any other variable is from another tool. */
function wordsDeclaredSince(spec: PhaseSpec, pou: Pou): Words {
  const lists = childrenOf(firstAt(pou.element, 'interface')).filter(({ name }) => !/^(?:in|out)putVars$/.test(name));
  const declared = byName(lists.flatMap((list) => childrenOf(list, 'variable')));
  const words: Words = new Map();
  if (declared.size > 0) for (const name of CHART_NAMES) if (spec[name]) wordsOf(spec[name], words);
  return new Map([...words].filter(([key]) => declared.has(key)));
}

function readOurParts(spec: PhaseSpec, pou: Pou): void {
  const take = (element: XmlElement | undefined, language: string): XmlElement | undefined => {
    const body = languageOf(firstAt(element, 'body'));
    if (!element || body?.name !== language) return undefined;
    pou.used.add(element);
    return body;
  };
  for (const name of CHART_NAMES) {
    if (name === 'actionChart') continue;
    const body = take(pou.actions.get(name.toLowerCase()), 'SFC');
    spec[name] = body && readChart(body, pou);
  }
  const functions = take(pou.actions.get(FUNCTIONS.toLowerCase()), 'ST');
  spec.functionsST = functions && pou.text(functions);
  for (const element of pou.transitions.values()) {
    const body = attribute(element, 'name').startsWith(HOLD_WHEN) && take(element, 'ST');
    if (body) (spec.holdWhen ??= []).push({ conditionST: pou.text(body), reason: pou.documentation(element) });
  }
}
