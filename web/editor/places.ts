/** The parts of a document, in an author's words. */
import type { Chart, Document, FieldPath } from '../../engine/documents/model.ts';
import { chartAt, chartOf, locate, type ChartField } from '../../engine/edit/chart-path.ts';
import { getAt } from '../../engine/edit/edit.ts';
import type { ElementPath } from '../../engine/edit/layout/index.ts';

export type View = ChartField | 'declarations' | 'order' | 'simulate' | 'yaml';

const standIn = (command: string): string =>
  `On ${command}, a phase that has written a tag runs its unit’s safe-state chart.`;

export const CHARTS: Record<ChartField, { title: string; whenAbsent: string }> = {
  actionChart: { title: 'Action', whenAbsent: '' },
  holdingChart: { title: 'Holding', whenAbsent: standIn('Hold') },
  restartingChart: {
    title: 'Restarting',
    whenAbsent: 'On Restart, the action chart goes straight on where it stopped.',
  },
  stoppingChart: { title: 'Stopping', whenAbsent: standIn('Stop') },
  abortingChart: { title: 'Aborting', whenAbsent: standIn('Abort') },
  resettingChart: { title: 'Resetting', whenAbsent: 'On Reset, the phase goes straight to Idle.' },
  chart: { title: 'Sequence', whenAbsent: '' },
  procedure: { title: 'Procedure', whenAbsent: '' },
  safeStateChart: {
    title: 'Safe-state',
    whenAbsent: 'A phase without a holding, stopping or aborting chart leaves this unit as it is.',
  },
};

const SECTIONS = new Map([
  ['timeoutSeconds', 'Budget'],
  ['cmRoles', 'Roles'],
  ['parameters', 'Parameters'],
  ['outputs', 'Outputs'],
  ['holdWhen', 'Hold conditions'],
  ['functionsST', 'Functions and types'],
  ['controlModules', 'Control modules'],
  ['services', 'Services'],
  ['simulation', 'Simulation'],
  ['connection', 'Connection'],
]);

export function elementName(chart: Chart, [list, index, , branchIndex]: ElementPath): string | undefined {
  if (list === 'steps') return chart.steps[index]?.name;
  const transition = list === 'transitions' ? chart.transitions?.[index] : undefined;
  if (transition) return `${transition.from} → ${transition.to}`;
  const divergence = chart.divergences?.[index];
  const branch = branchIndex === undefined ? undefined : divergence?.branches[branchIndex];
  return branch ? `${divergence?.from} → ${branch.to}` : divergence?.name;
}

/** The innermost step, transition, divergence or branch that `path` is in. */
function elementAt(document: Document, path: FieldPath): { path: FieldPath; name: string | undefined } | null {
  const field = chartOf(path);
  const chart = field && chartAt(document, field);
  if (!chart) return null;
  const { level, element } = locate(chart, path.slice(2));
  return element && { path: ['spec', field, ...level.path, ...element], name: elementName(level.chart, element) };
}

/** The chart or the declarations that `path` is in, if it is in any. */
export function sectionName(path: FieldPath): string | undefined {
  const chart = chartOf(path);
  return chart ? `${CHARTS[chart].title} chart` : SECTIONS.get(String(path[1]));
}

/** Such as "Holding chart, shut" or "Parameters, target". */
export function placeName(document: Document, path: FieldPath): string {
  const chart = chartOf(path);
  const section = sectionName(path);
  const item = chart ? elementAt(document, path)?.name : getAt(document, [...path.slice(0, 3), 'name']);
  if (section === undefined) return path.join('.') || 'The document';
  return typeof item === 'string' ? `${section}, ${item}` : section;
}

/** Where an author goes to mend what is at `path`. */
export function selectionAt(document: Document, path: FieldPath): { view: View; selection: FieldPath | null } {
  if (path[0] !== 'spec') return { view: 'yaml', selection: null };
  return { view: chartOf(path) ?? 'declarations', selection: elementAt(document, path)?.path ?? null };
}
