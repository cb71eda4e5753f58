/** What a path in a phase stands for, in the author's words, and the ST that belongs to it. */
import {
  CHART_NAMES,
  type Chart,
  type ChartName,
  type Document,
  type FieldPath,
  type PhaseSpec,
} from '../../engine/documents/model.ts';
import { locate, startsWith } from '../../engine/edit/chart-path.ts';
import type { ElementPath } from '../../engine/edit/layout/index.ts';

export const CHARTS: Record<ChartName, { title: string; whenAbsent: string }> = {
  actionChart: { title: 'Action', whenAbsent: '' },
  holdingChart: {
    title: 'Holding',
    whenAbsent: 'On Hold, a phase that has written a tag runs its unit’s safe-state chart.',
  },
  restartingChart: {
    title: 'Restarting',
    whenAbsent: 'On Restart, the action chart goes straight on where it stopped.',
  },
  stoppingChart: {
    title: 'Stopping',
    whenAbsent: 'On Stop, a phase that has written a tag runs its unit’s safe-state chart.',
  },
  abortingChart: {
    title: 'Aborting',
    whenAbsent: 'On Abort, a phase that has written a tag runs its unit’s safe-state chart.',
  },
  resettingChart: { title: 'Resetting', whenAbsent: 'On Reset, the phase goes straight to Idle.' },
};

export interface Subject {
  path: FieldPath;
  kind: string;
  title: string;
  description?: string;
  /** What an author needs to know of how it runs. */
  note?: string;
  field?: { path: FieldPath; label: 'Action' | 'Condition' | 'Declarations' };
}

type Portrait = Omit<Subject, 'path' | 'field'> & { st?: 'actionST' | 'conditionST' };

function priorityNote(priority: number | undefined): string | undefined {
  return priority === undefined ? undefined : `Priority ${priority}. The lowest is tried first.`;
}

function portrait(chart: Chart, [list, index, , branchIndex]: ElementPath): Portrait | undefined {
  if (list === 'steps') {
    const step = chart.steps[index];
    const note =
      step?.waitForAction === false ? 'The action runs in the background, and ends when the step is left.' : undefined;
    const kind = step?.name === chart.initialStep ? 'Initial step' : 'Step';
    return step && { kind, title: step.name, description: step.description, note, st: 'actionST' };
  }
  if (list === 'transitions') {
    const transition = chart.transitions?.[index];
    if (!transition) return undefined;
    const { from, to, interlock, description, priority } = transition;
    const kind = interlock ? 'Interlock' : 'Transition';
    return { kind, title: `${from} → ${to}`, description, note: priorityNote(priority), st: 'conditionST' };
  }
  const divergence = chart.divergences?.[index];
  if (!divergence) return undefined;
  const { name, type, from, description } = divergence;
  const branch = branchIndex === undefined ? undefined : divergence.branches[branchIndex];
  if (branch) {
    const common = { kind: `Branch of ${name}`, title: `${from} → ${branch.to}` };
    if (type === 'Selective') return { ...common, note: priorityNote(branch.priority), st: 'conditionST' };
    return { ...common, note: 'Simultaneous branches start together, on the one condition above the double line.' };
  }
  const common = { kind: `${type} divergence`, title: name, description };
  if (type === 'Simultaneous') return { ...common, note: 'Its condition starts every branch.', st: 'conditionST' };
  return {
    ...common,
    note: 'One branch is taken: the first whose condition is true. Select a branch for its condition.',
  };
}

export function chartOf([root, field]: FieldPath): ChartName | undefined {
  return root === 'spec' ? CHART_NAMES.find((name) => name === field) : undefined;
}

function chartSubject(spec: PhaseSpec, name: ChartName, path: FieldPath): Subject | null {
  const chart = spec[name];
  if (!chart) return null;
  const { level, element } = locate(chart, path.slice(2));
  const found = element && portrait(level.chart, element);
  if (!found) return null;
  const { st, ...words } = found;
  const own = ['spec', name, ...level.path, ...element];
  return {
    ...words,
    path: own,
    field: st && { path: [...own, st], label: st === 'actionST' ? 'Action' : 'Condition' },
  };
}

/** The phase's ST that is in no chart. */
export function looseSubjects({ holdWhen = [] }: PhaseSpec): Subject[] {
  const functions = ['spec', 'functionsST'];
  return [
    ...holdWhen.map(({ reason }, index): Subject => {
      const path = ['spec', 'holdWhen', index];
      return {
        path,
        kind: 'Hold condition',
        title: reason ?? `Number ${index + 1}`,
        note: 'Watched on every scan, whatever the actions are doing. When it is true, the phase holds.',
        field: { path: [...path, 'conditionST'], label: 'Condition' },
      };
    }),
    {
      path: functions,
      kind: 'For all charts',
      title: 'Functions and types',
      field: { path: functions, label: 'Declarations' },
    },
  ];
}

/** The innermost subject that `path` is in. */
export function subjectAt(spec: PhaseSpec, path: FieldPath): Subject | null {
  const chart = chartOf(path);
  if (chart) return chartSubject(spec, chart, path);
  return looseSubjects(spec).find((subject) => startsWith(path, subject.path)) ?? null;
}

/** Such as "Holding chart, shut". */
export function placeName(spec: PhaseSpec, path: FieldPath): string {
  const chart = chartOf(path);
  const parts = [chart && `${CHARTS[chart].title} chart`, subjectAt(spec, path)?.title];
  return parts.filter(Boolean).join(', ') || path.join('.') || 'The document';
}

/** Where an author goes to mend what is at `path`. */
export function selectionAt(
  document: Document,
  path: FieldPath,
): { view: ChartName | 'declarations' | 'yaml'; selection: FieldPath | null } {
  if (path[0] !== 'spec') return { view: 'yaml', selection: null };
  if (document.kind !== 'PhaseTemplate')
    return { view: path[1] === 'safeStateChart' ? 'yaml' : 'declarations', selection: null };
  const chart = chartOf(path);
  return { view: chart ?? 'declarations', selection: (chart && subjectAt(document.spec, path)?.path) ?? null };
}
