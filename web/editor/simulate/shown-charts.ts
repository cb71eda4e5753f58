/** The chart to draw for each part of a simulated run. */
import type { ElementStatus } from '../../../engine/batch/index.ts';
import { inlineLevel, isComposite, rootChartOf, type ChartLevel } from '../../../engine/documents/levels.ts';
import type { Chart, Composite } from '../../../engine/documents/model.ts';
import type { PhaseStatus } from '../../../engine/phase/index.ts';
import type { Recording } from '../../../engine/scenario/index.ts';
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

interface ShownChart {
  chart: Chart;
  level: ChartLevel;
}

function ownChart(composite: Composite): ShownChart {
  return { chart: rootChartOf(composite).chart, level: composite.kind };
}

/** The chart of the element at the end of `trail`. Null for a phase. */
export function shownChart({ stage }: Recording, trail: readonly ElementStatus[]): ShownChart | null {
  let shown = isComposite(stage.subject) ? ownChart(stage.subject) : null;
  for (const { name, level, template } of trail) {
    const inline = shown?.chart.steps.find((step) => step.name === name)?.subChart;
    const below = shown && inlineLevel(shown.level);
    const named = stage.documents
      .filter(isComposite)
      .find(({ kind, metadata }) => kind === `${level}Template` && metadata.name === template);
    shown = inline && below ? { chart: inline, level: below } : named ? ownChart(named) : null;
  }
  return shown;
}
