import type { Chart, ChartName, PhaseSpec } from '../../../engine/documents/model.ts';
import type { DocumentVersion, PhaseView } from '../../../server/protocol/index.ts';
import { useResource } from '../../api/use-resource.ts';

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

/** The phase's charts, from the version that it is pinned to. */
export function useCharts(phase: PhaseView): { spec: PhaseSpec | undefined; charts: Charts; error: Error | null } {
  const { value, error } = useResource<DocumentVersion>(
    `/documents/PhaseTemplate/${encodeURIComponent(phase.template)}/versions/${phase.templateVersion}`,
  );
  const spec = value?.document.kind === 'PhaseTemplate' ? value.document.spec : undefined;
  return { spec, charts: spec ?? {}, error };
}
