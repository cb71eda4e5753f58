/** No edit may spoil a chart's structure. A draft's own faults are not held against the edit. */
import type { BranchFault } from '../../chart/structure-branches.ts';
import { analyseStructure } from '../../chart/structure.ts';
import type { Chart } from '../../documents/model.ts';
import { quote } from '../../documents/spelling.ts';
import { LIMITS } from '../../limits.ts';

const FAULTS: Record<BranchFault['kind'], (step: string) => string> = {
  'never-arrives': (step) => `The Simultaneous branch that starts at ${step} would never meet the others`,
  'none-arrives': (step) => `No Simultaneous branch would arrive at ${step}`,
  leaves: () => 'Only an interlock may leave a Simultaneous branch before it meets the others',
  overlaps: (step) => `${step} would be in two Simultaneous branches`,
  enters: () => 'Nothing may jump into a Simultaneous branch from outside',
  'too-deep': () => `Simultaneous divergences nest at most ${LIMITS.divergenceDepth} deep`,
};

export function unreachable(chart: Chart): Set<string> {
  const { graph, steps } = analyseStructure(chart);
  return new Set([...graph.indexOf].filter(([, index]) => !steps[index]?.reachable).map(([name]) => name));
}

/** The steps that could be reached before, and now cannot. */
export function stranded(before: Chart, after: Chart): string[] {
  const { graph, steps } = analyseStructure(before);
  return [...unreachable(after)].filter((name) => steps[graph.indexOf.get(name) ?? -1]?.reachable);
}

export function harmDone(before: Chart, after: Chart): string | undefined {
  const [lost] = stranded(before, after);
  if (lost !== undefined) return `Nothing would lead to ${quote(lost)}`;
  const [fault] = analyseStructure(after).faults;
  // Mending one fault, or joining an island on, may bring to light another that was there all along.
  if (!fault || analyseStructure(before).faults.length > 0 || unreachable(after).size < unreachable(before).size)
    return undefined;
  return FAULTS[fault.kind](quote(after.steps[fault.step]?.name ?? ''));
}
