/** The chart to draw for each part of a simulated run. */
import type { ElementStatus } from '../../../engine/batch/index.ts';
import { isComposite, rootChartOf } from '../../../engine/documents/levels.ts';
import type { Chart } from '../../../engine/documents/model.ts';
import { levelNamed } from '../../../engine/edit/chart-path.ts';
import type { PhaseStatus } from '../../../engine/phase/index.ts';
import type { Recording } from '../../../engine/scenario/index.ts';
import { KIND_AT } from '../../operate/batch/use-pinned.ts';
import type { Charts } from '../../operate/phase/use-charts.ts';

/** Null unless there is a phase at `path`. */
export function shownPhase(
  { host, stage }: Recording,
  path: string | null,
): { status: PhaseStatus; charts: Charts } | null {
  const phase = path === null ? undefined : host.phaseAt(path);
  if (!phase) return null;
  const template = [stage.subject, ...stage.documents]
    .filter((each) => each.kind === 'PhaseTemplate')
    .find(({ metadata }) => metadata.name === phase.plan.template);
  const unit = stage.documents
    .filter((each) => each.kind === 'Unit')
    .find(({ metadata }) => metadata.name === phase.unit);
  return { status: phase.status(host.plant), charts: { ...template?.spec, safeStateChart: unit?.spec.safeStateChart } };
}

/** The chart of the element at the end of `trail`, or of the subject if that is empty. Undefined for a phase. */
export function shownChart({ stage }: Recording, trail: readonly ElementStatus[]): Chart | undefined {
  const depth = trail.findLastIndex(({ template }) => template !== null);
  const owner = trail[depth];
  const document = owner
    ? stage.documents.find(({ kind, metadata }) => kind === KIND_AT[owner.level] && metadata.name === owner.template)
    : stage.subject;
  const inline = trail.slice(depth + 1).map(({ name }) => name);
  return document && isComposite(document) ? levelNamed(rootChartOf(document).chart, inline).chart : undefined;
}
