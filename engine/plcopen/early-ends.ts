/**
 * In a PLC the last step of a parallel branch, or of a macro, stays active until the transition below the whole fires.
 * Here it is left when its action ends, which matters only to ST that reads its `T` or `X`.
 */
import type { Chart, ChartStep } from '../documents/model.ts';
import type { Pou } from './pou.ts';
import type { Words } from './st-words.ts';

/** A branch that ends on a condition has its note already. */
function leftEarly({ steps, transitions = [], divergences = [] }: Chart, isSubChart: boolean): ChartStep[] {
  const meetings = new Set(divergences.map(({ type, convergeAt }) => type === 'Simultaneous' && convergeAt));
  const arriving = new Set(
    transitions.flatMap(({ from, to, conditionST = '' }) =>
      meetings.has(to) && /^TRUE$/i.test(conditionST) ? from : [],
    ),
  );
  const leadingOn = new Set([...transitions, ...divergences].map(({ from }) => from));
  return steps.flatMap((step) => [
    ...(arriving.has(step.name) || (isSubChart && !leadingOn.has(step.name)) ? [step] : []),
    ...(step.subChart ? leftEarly(step.subChart, true) : []),
  ]);
}

export function noteEarlyEnds(chart: Chart, words: Words, pou: Pou): void {
  for (const step of leftEarly(chart, false)) {
    const was = `This step reads the T or X of ${step.name}, which stayed active until the transition below its branches or macro fired.`;
    for (const reader of words.get(step.name.toLowerCase())?.steps ?? [])
      if (reader !== step)
        pou.note(reader, `${was} Here it is left when its action ends: X is then FALSE, and T stands still.`);
  }
}
