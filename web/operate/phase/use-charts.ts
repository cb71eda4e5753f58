import type { Chart, ChartName, DocumentKind, PhaseSpec } from '../../../engine/documents/model.ts';
import type { DocumentVersion, PhaseView } from '../../../server/protocol/index.ts';
import { useResource, type Resource } from '../../api/use-resource.ts';

export type RunnableChart = ChartName | 'safeStateChart';
export type Charts = Partial<Record<RunnableChart, Chart>>;

export const CHART_LABELS: Record<RunnableChart, string> = {
  actionChart: 'Action chart',
  holdingChart: 'Holding chart',
  restartingChart: 'Restarting chart',
  stoppingChart: 'Stopping chart',
  abortingChart: 'Aborting chart',
  resettingChart: 'Resetting chart',
  safeStateChart: 'Safe-state chart',
};

function usePinned(kind: DocumentKind, name: string, version: number | null): Resource<DocumentVersion> {
  return useResource(version === null ? null : `/documents/${kind}/${encodeURIComponent(name)}/versions/${version}`);
}

/** The version of its template that the phase is pinned to. */
export function usePhaseSpec(phase: PhaseView): { spec: PhaseSpec | undefined; error: Error | null } {
  const { value, error } = usePinned('PhaseTemplate', phase.template, phase.templateVersion);
  return { spec: value?.document.kind === 'PhaseTemplate' ? value.document.spec : undefined, error };
}

/** The phase's charts, and its unit's safe-state chart while that runs. */
export function useCharts(phase: PhaseView): { charts: Charts; error: Error | null } {
  const { spec, error } = usePhaseSpec(phase);
  const needsUnit = phase.status.transitional?.chart === 'safeStateChart';
  const unit = usePinned('Unit', phase.unit, needsUnit ? phase.unitVersion : null);
  const safeStateChart = unit.value?.document.kind === 'Unit' ? unit.value.document.spec.safeStateChart : undefined;
  return { charts: { ...spec, safeStateChart }, error: error ?? unit.error };
}
