/** What a caller can look at or send a request to: a lone phase, a batch, or one phase of a batch. */
import { explainPhase } from '../../engine/phase/index.ts';
import { Failure } from '../failure.ts';
import type { Plant } from '../plant/plant.ts';
import { splitPhaseId, type BatchView, type PhaseView, type Pin, type UnitWait } from '../protocol/index.ts';
import { refusalsUnder, type Seal } from '../review/seal.ts';
import { fromJson, type RunOrigin } from '../store/schema.ts';
import { namedTags, type Execution, type LoadedPlan } from './execution.ts';
import { runsOnce } from './job-tie.ts';
import { batchSummary, phaseSummary } from './summaries.ts';

/** All that a view is made from. */
export interface Sight {
  origin: RunOrigin;
  execution: Execution;
  plant: Plant;
  waits: UnitWait[];
  /** Why the host no longer scans the run, which then stands in for the engine's message. */
  fault?: string;
  seal?: Seal;
}

export interface Target<View> {
  noun: 'phase' | 'batch';
  id: string;
  run: string;
  /** Of a phase in a batch. */
  path: string | null;
  view(sight: Sight): View;
}

export function notFound({ noun, id }: Pick<Target<unknown>, 'noun' | 'id'>): Failure {
  return new Failure('not-found', `There is no ${noun} ${id}`);
}

/** Throws unless the run has what the target names. */
export function checkTarget(target: Target<unknown>, { kind }: Pick<RunOrigin, 'kind'>, plan: () => LoadedPlan): void {
  const found = target.path === null ? kind === target.noun : plan().hasPhase(target.path);
  if (!found) throw notFound(target);
}

export function pinsOf({ pins }: RunOrigin): Pin[] {
  return pins === null ? [] : fromJson<Pin[]>(pins);
}

function pinnedVersions(origin: RunOrigin, template: string, unit: string | null): Partial<PhaseView> {
  const pins = pinsOf(origin);
  const versionOf = (kind: Pin['kind'], name: string | null): number =>
    pins.find((pin) => pin.kind === kind && pin.name === name)?.version ?? 0;
  return {
    template,
    templateVersion: versionOf('PhaseTemplate', template),
    unit: unit ?? '',
    unitVersion: versionOf('Unit', unit),
  };
}

export function phaseTarget(id: string): Target<PhaseView> {
  const { run, path } = splitPhaseId(id);
  return {
    noun: 'phase',
    id,
    run,
    path,
    view({ origin, execution, plant, fault }) {
      const phase = execution.phaseAt(path);
      if (!phase) throw notFound(this);
      const { plan, unit } = phase;
      const status = phase.status(plant);
      status.message = fault ?? status.message;
      const summary = phaseSummary(origin, status);
      return {
        ...summary,
        ...(path !== null && { id, batch: run, path, ...pinnedVersions(origin, plan.template, unit) }),
        status,
        explanation: phase.run ? explainPhase(plan, phase.run, plant) : [],
        tags: unit === null ? [] : namedTags(plan).map((tag) => plant.show(tag)),
      };
    },
  };
}

export function batchTarget(id: string): Target<BatchView> {
  return {
    noun: 'batch',
    id,
    run: id,
    path: null,
    view({ origin, execution, plant, waits, fault, seal }) {
      const status = execution.batchStatus(plant);
      if (!status) throw notFound(this);
      if (origin.jobOrderId !== null) status.refusals.Start ??= runsOnce(origin.jobOrderId);
      Object.assign(status.refusals, refusalsUnder(seal, status.state));
      const summary = batchSummary(origin, execution.headline(plant), waits);
      const message = fault ?? summary.message;
      return { ...summary, message, status: { ...status, message }, pins: pinsOf(origin), waits };
    },
  };
}
