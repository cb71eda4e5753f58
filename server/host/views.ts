import type { PhaseState } from '../../engine/documents/model.ts';
import type { Plan, TagBinding } from '../../engine/phase/plan.ts';
import type { PhaseStatus } from '../../engine/phase/status-types.ts';
import type { Plant } from '../plant/plant.ts';
import type { PhaseSummary, PhaseView } from '../protocol/index.ts';
import type { RunOrigin } from '../store/schema.ts';

/** A plan, with what the host derives from it once. */
export interface LoadedPlan {
  plan: Plan;
  units: string[];
  /** The tags that its ST names. */
  tags: TagBinding[];
}

export function loadPlan(plan: Plan): LoadedPlan {
  const named = new Set(plan.tagPaths);
  const { units = [], tags = [] } = plan.equipment ?? {};
  return { plan, units, tags: tags.filter(({ path }) => named.has(path)) };
}

export function phaseSummary(
  { id, template, templateVersion, unit, createdAt, createdBy }: Omit<RunOrigin, 'planHash' | 'unitVersion'>,
  { state, message }: { state: PhaseState; message: string },
): PhaseSummary {
  return { id, template, templateVersion, unit, createdAt, createdBy, state, message };
}

export function phaseView(origin: RunOrigin, plan: LoadedPlan, status: PhaseStatus, plant: Plant): PhaseView {
  return { ...phaseSummary(origin, status), status, tags: plan.tags.map((tag) => plant.show(tag)) };
}
