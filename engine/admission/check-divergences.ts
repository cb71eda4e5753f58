import type { BranchFault } from '../chart/structure-branches.ts';
import type { ChartDivergence, FieldPath } from '../documents/model.ts';
import { quote } from '../documents/spelling.ts';
import { LIMITS } from '../limits.ts';
import { checkUnique } from './check-unique.ts';
import type { Level } from './outline.ts';
import type { Review } from './review.ts';

type Wording = [message: string, hint: string];

const FAULTS: Record<BranchFault['kind'], (divergence: string, step: string, join: string) => Wording> = {
  'never-arrives': (divergence, step, join) => [
    `The branch of ${divergence} that starts at ${step} never arrives at ${join}, so the others would wait for ever`,
    `End the branch with a transition to ${join}.`,
  ],
  'none-arrives': (divergence, _, join) => [
    `No branch of ${divergence} arrives at ${join}`,
    'Name the step where the branches meet, and end each with a transition to it.',
  ],
  leaves: (divergence, step, join) => [
    `The way to ${step} leaves a branch of ${divergence} without arriving at ${join}`,
    'Only an interlock may leave a Simultaneous branch. It cancels the others.',
  ],
  overlaps: (divergence, step, join) => [
    `The step ${step} is in more than one branch of ${divergence}`,
    `Branches run side by side, and meet only at ${join}.`,
  ],
  enters: (divergence, step) => [
    `The way to ${step} jumps into a branch of ${divergence} from outside`,
    'Lead to the step above the divergence instead, so that all its branches start.',
  ],
  'too-deep': (divergence) => [
    `From ${divergence} down, Simultaneous divergences are nested deeper than the limit of ${LIMITS.divergenceDepth}`,
    'Give one divergence more branches instead.',
  ],
};

const GUARD_FIELDS = ['conditionST', 'priority'] as const;

export function checkDivergences(level: Level, review: Review): void {
  const divergences = level.chart.divergences ?? [];
  const pathOf = (index: number): FieldPath => [...level.path, 'divergences', index];
  checkUnique(
    divergences.map(({ name }, index) => ({ name, path: [...pathOf(index), 'name'], what: 'a divergence' })),
    review,
  );
  const sound = divergences.map(
    (divergence, index) =>
      !review.damage.at([...pathOf(index), 'type']) && checkFields(divergence, pathOf(index), review),
  );
  for (const { kind, divergence, step, path } of level.structure.faults) {
    const { name = '', convergeAt = '' } = divergences[divergence] ?? {};
    const lostItsWay =
      (kind === 'never-arrives' || kind === 'none-arrives' || kind === 'leaves') && review.damage.mentions(convergeAt);
    if (!sound[divergence] || lostItsWay) continue;
    const [message, hint] = FAULTS[kind](quote(name), quote(level.chart.steps[step]?.name ?? ''), quote(convergeAt));
    // What was lost of this transition may have made it an interlock.
    if (review.damage.within([...level.path, ...path.slice(0, -1)])) continue;
    const code = kind === 'too-deep' ? 'limit-exceeded' : 'divergence-shape';
    review.report({ code, message, hint, path: [...level.path, ...path] });
  }
}

/** True when the divergence's own fields are in order. */
function checkFields(divergence: ChartDivergence, path: FieldPath, review: Review): boolean {
  const { name, type, branches, convergeAt } = divergence;
  const before = review.findings.length;
  const report = (place: FieldPath, ...[message, hint]: Wording): void =>
    review.report({ code: 'divergence-shape', message, hint, path: [...path, ...place] });
  if (branches.length < 2) {
    report(
      ['branches'],
      `The divergence ${quote(name)} needs at least two branches`,
      'For one way on, write a transition.',
    );
  }
  if (type === 'Selective') {
    const field = GUARD_FIELDS.find((each) => divergence[each] !== undefined);
    if (field)
      report(
        [field],
        `A Selective divergence takes no ${field} of its own`,
        'Give each branch its own, or make the divergence Simultaneous.',
      );
  } else {
    const [place] = branches.flatMap((branch, index) =>
      GUARD_FIELDS.filter((field) => branch[field] !== undefined).map((field) => ['branches', index, field]),
    );
    if (place) {
      report(
        place,
        `A Simultaneous branch takes no ${place[2]}, because all the branches start together`,
        'Put it on the divergence, or make the divergence Selective.',
      );
    } else if (convergeAt === undefined && !review.damage.within(path)) {
      report(
        ['convergeAt'],
        `The Simultaneous divergence ${quote(name)} does not say where its branches meet`,
        'Add convergeAt, with the step that follows them all.',
      );
    }
  }
  return review.findings.length === before;
}
