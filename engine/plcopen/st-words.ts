/** The names that the ST of a chart uses, and the steps that use them. */
import type { Chart, ChartStep } from '../documents/model.ts';
import { tokenize } from '../st/syntax/lexer.ts';

export interface Word {
  written: string;
  assigned: boolean;
  /** Whose action or ways out have it. */
  steps: Set<ChartStep>;
}

/** By name in lower case. */
export type Words = Map<string, Word>;

export function firstUser(word: Word | undefined): ChartStep | undefined {
  const [step] = word?.steps ?? [];
  return step;
}

export function addWords(words: Words, code: string | undefined, step: ChartStep): void {
  const tokens = tokenize(code ?? '');
  let brackets = 0;
  for (const [index, { kind, value, start, end }] of tokens.entries()) {
    if (kind === '(' || kind === ')') brackets += kind === '(' ? 1 : -1;
    if ((kind !== 'name' && kind !== 'prefix') || tokens[index - 1]?.kind === '.') continue;
    const next = tokens[index + 1]?.kind;
    // The name of an argument, or of a field.
    if (brackets > 0 && (next === ':=' || next === '=>')) continue;
    const written = kind === 'name' ? String(value) : (code ?? '').slice(start, end - 1);
    const word = words.get(written.toLowerCase()) ?? { written, assigned: false, steps: new Set() };
    words.set(written.toLowerCase(), word);
    word.steps.add(step);
    if (next === ':=' || tokens[index - 1]?.kind === '=>') word.assigned = true;
  }
}

export function wordsOf(chart: Chart, words: Words = new Map()): Words {
  const conditions = new Map<string, (string | undefined)[]>(chart.steps.map(({ name }) => [name, []]));
  for (const { from, conditionST } of chart.transitions ?? []) conditions.get(from)?.push(conditionST);
  for (const divergence of chart.divergences ?? [])
    for (const { conditionST } of [divergence, ...divergence.branches])
      conditions.get(divergence.from)?.push(conditionST);
  for (const step of chart.steps) {
    for (const code of [step.actionST, ...(conditions.get(step.name) ?? [])]) addWords(words, code, step);
    if (step.subChart) wordsOf(step.subChart, words);
  }
  return words;
}
