/** Runs as lists show them. */
import type { Obstacle } from '../../engine/arbitration/index.ts';
import type { BatchSummary, PhaseSummary, RunSummary, UnitWait } from '../protocol/index.ts';
import type { RunOrigin } from '../store/schema.ts';
import type { Headline } from './execution.ts';

export type Listed = Omit<RunOrigin, 'planHash' | 'pins'>;
type Standing = Pick<Headline, 'state' | 'message'>;

export function runSummary(origin: Listed, { state, message }: Standing): RunSummary {
  const { id, kind, template, templateVersion, lotId, unit, createdAt, createdBy } = origin;
  return { id, kind, template, templateVersion, lotId, unit, createdAt, createdBy, state, message };
}

export function phaseSummary(origin: Listed, { state, message }: Standing): PhaseSummary {
  const { id, template, templateVersion, unit, unitVersion, lotId, createdAt, createdBy } = origin;
  const versions = { template, templateVersion, unit, unitVersion };
  return { id, ...versions, batch: null, lotId, path: null, createdAt, createdBy, state, message };
}

export function batchSummary(origin: Listed, headline: Headline, waits: readonly UnitWait[]): BatchSummary {
  const { id, template, templateVersion, lotId, jobOrderId, scope, unit, createdAt, createdBy } = origin;
  return {
    id,
    recipe: template,
    recipeVersion: templateVersion,
    lotId: lotId ?? '',
    jobOrderId,
    scope,
    unit: unit || null,
    createdAt,
    createdBy,
    ...headline,
    message: waits.length > 0 ? describeWaits(waits) : headline.message,
  };
}

const OBSTACLES: Record<Obstacle['why'], string> = {
  held: 'is in use by',
  promised: 'is promised to',
  deadlock: 'is kept free to avoid a deadlock with',
};

export function describeWait({ unit, why, run }: UnitWait): string {
  const name = run.kind === 'batch' ? `lot ${run.lotId} of ${run.template}` : `phase ${run.template}`;
  return `${unit} ${OBSTACLES[why]} ${name}`;
}

/** One reason for each unit: a long queue would otherwise give a long sentence. */
export function describeWaits(waits: readonly UnitWait[]): string {
  const reasons = new Map<string, UnitWait>();
  for (const wait of waits) if (wait.why === 'held' || !reasons.has(wait.unit)) reasons.set(wait.unit, wait);
  return `Waiting for a unit: ${[...reasons.values()].map(describeWait).join('; ')}`;
}
