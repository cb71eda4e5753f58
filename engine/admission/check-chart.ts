/** A chart's structure: its size, its names, and its interlocks. */
import type { Chart, FieldPath } from '../documents/model.ts';
import { quote } from '../documents/spelling.ts';
import { LIMITS } from '../limits.ts';
import { checkDivergences } from './check-divergences.ts';
import { checkLinks } from './check-links.ts';
import type { CheckedSt } from './check-st.ts';
import type { OutlineChart, OutlineStep } from './outline.ts';
import type { Review } from './review.ts';

/** False when the chart is past a limit, and so is not to be looked into. */
export function checkChartSize(chart: Chart, path: FieldPath, review: Review): boolean {
  let steps = 0;
  const levels = [{ chart, path, depth: 0 }];
  for (const level of levels) {
    if (level.depth > LIMITS.subChartDepth) {
      const message = `Sub-charts are nested deeper than the limit of ${LIMITS.subChartDepth}`;
      review.report({ code: 'limit-exceeded', message, path: level.path });
      return false;
    }
    steps += level.chart.steps.length;
    for (const [index, { subChart }] of level.chart.steps.entries()) {
      if (subChart)
        levels.push({ chart: subChart, path: [...level.path, 'steps', index, 'subChart'], depth: level.depth + 1 });
    }
  }
  if (steps <= LIMITS.stepsPerChart) return true;
  const message = `The chart has ${steps} steps, sub-charts included, which is over the limit of ${LIMITS.stepsPerChart}`;
  review.report({ code: 'limit-exceeded', message, hint: 'Split it into several phases.', path: [...path, 'steps'] });
  return false;
}

/** Gives the names that the chart uses for steps that it does not have. */
export function checkChart(chart: OutlineChart, review: Review): string[] {
  checkStepNames(chart.steps, review, PHASE_NAMING);
  for (const step of chart.steps) reportImportNotes(step, review);
  return chart.levels.flatMap((level) => {
    checkDivergences(level, review);
    return checkLinks(level, chart, review);
  });
}

function reportImportNotes({ spec, path }: OutlineStep, review: Review): void {
  const hint = 'Mend the step, then resolve the note: remove it from importNotes.';
  for (const [index, message] of (spec.importNotes ?? []).entries())
    review.report({ code: 'import-note', message, hint, path: [...path, 'importNotes', index] });
}

export interface StepNaming {
  /** The same for two names that count as one. */
  key(name: string): string;
  /** `flaw` follows the name in a message, and `mended` is a name without it. */
  fault(name: string): { flaw: string; mended: string } | undefined;
}

const PHASE_NAMING: StepNaming = {
  key: (name) => name.toLowerCase(),
  fault: (name) =>
    /[\s\p{Cc}]/u.test(name)
      ? { flaw: 'holds white space', mended: name.trim().replace(/[\s\p{Cc}]+/gu, '_') }
      : undefined,
};

export function checkStepNames(steps: readonly OutlineStep[], review: Review, naming: StepNaming): void {
  const firsts = new Map<string, OutlineStep>();
  for (const step of steps) {
    const { name } = step.spec;
    const path = [...step.path, 'name'];
    const [first, fault] = [firsts.get(naming.key(name)), naming.fault(name)];
    if (name === '') review.report({ code: 'invalid-step-name', message: 'A step needs a name', path });
    else if (first) review.report({ code: 'duplicate-step', ...duplicate(step, first), path });
    else if (fault) {
      const hint = `Write ${quote(fault.mended)}, and put the words for the operator in description.`;
      review.report({ code: 'invalid-step-name', message: `The step name ${quote(name)} ${fault.flaw}`, hint, path });
    }
    if (!first) firsts.set(naming.key(name), step);
  }
}

function duplicate(step: OutlineStep, first: OutlineStep): { message: string; hint: string } {
  const message = `There is already a step named ${quote(first.spec.name)}`;
  if (step.spec.name !== first.spec.name) return { message, hint: 'Rename one: in ST, step.T ignores letter case.' };
  if (step.level === first.level) return { message, hint: 'Rename one of them.' };
  return { message, hint: 'Rename one: a chart and its sub-charts share one set of names.' };
}

export function checkInterlocks(chart: OutlineChart, st: CheckedSt, review: Review): void {
  const blank = new Set(chart.pieces.filter((piece) => st.isEmpty(piece)).map(({ text }) => text));
  for (const level of chart.levels) {
    for (const [index, { interlock, conditionST, priority }] of (level.chart.transitions ?? []).entries()) {
      if (!interlock) continue;
      const path = [...level.path, 'transitions', index];
      const at = (field: string, value: unknown): FieldPath => [...path, value === undefined ? 'interlock' : field];
      if ((conditionST === undefined || blank.has(conditionST)) && !review.damage.within(path)) {
        review.report({
          code: 'interlock-needs-condition',
          message: 'An interlock needs a condition that says when it trips',
          hint: "Add a conditionST, such as READ('level.HH').",
          path: at('conditionST', conditionST),
        });
      }
      if ((priority ?? 0) > -1 && !review.damage.at([...path, 'priority'])) {
        review.report({
          code: 'interlock-priority',
          message: `An interlock needs a priority of -1 or lower, to be tried before the normal flow; this one has ${priority ?? 0}`,
          hint: 'Write priority: -1.',
          path: at('priority', priority),
        });
      }
    }
  }
}
