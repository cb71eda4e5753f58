/** All that the host knows of the engine. Behind it, a lone phase and a batch differ; in front of it they do not. */
import type { Claim } from '../../engine/arbitration/index.ts';
import type { BatchAdvance, BatchInput, BatchStatus } from '../../engine/batch/index.ts';
import type { PhaseState } from '../../engine/documents/model.ts';
import type {
  Instant,
  PhaseStatus,
  Plan,
  Request,
  Run,
  TagBinding,
  TagImage,
  World,
} from '../../engine/phase/index.ts';
import type { Verdict } from '../../engine/verdict.ts';
import type { BatchSummary } from '../protocol/index.ts';
import type { SavedRun } from '../store/run-writes.ts';

/** What one input came to. */
export type Progress = Pick<BatchAdvance, 'changed' | 'journal' | 'effects' | 'verdict' | 'work' | 'wantsMore'>;

export interface Headline {
  state: PhaseState;
  message: string;
  /** Null for a lone phase. */
  progress: BatchSummary['progress'];
}

export interface PlacedPhase {
  /** Null for a lone phase. */
  path: string | null;
  plan: Plan;
  /** Null unless it is the latest to have started. */
  run: Run | null;
  /** Null until one of its class has been chosen. */
  unit: string | null;
  status(tags: TagImage): PhaseStatus;
}

/** A run joined to its plan. */
export interface Execution {
  readonly run: { readonly state: PhaseState };
  readonly needsScans: boolean;
  /** Those that it holds. */
  readonly units: string[];
  save(): SavedRun;
  advance(input: BatchInput, world: World): Progress;
  claim(): Omit<Claim, 'id'>;
  /** The units that it would take at once, without queueing, to carry out the request. */
  unitsNeededBy(request: Request, tags: TagImage): string[];
  /** The sets of real units on any one of which it could begin. Empty if it can begin on simulated ones. */
  firstRealUnits(): string[][];
  /** All that its phases name. */
  tags(): TagBinding[];
  headline(tags: TagImage): Headline;
  /** The latest to have started. */
  currentPhase(): PlacedPhase | undefined;
  phaseAt(path: string | null): PlacedPhase | undefined;
  /** Undefined for a lone phase. */
  batchStatus(tags: TagImage): BatchStatus | undefined;
}

export interface Created {
  execution: Execution;
  progress: Progress;
}

/** A stored plan, which all its runs share. */
export interface LoadedPlan {
  /** The units that it was made to find real. */
  readonly realUnits: ReadonlySet<string>;
  /** Whether any of its phases is. */
  readonly behindEdge: boolean;
  create(parameters: Record<string, unknown>, actor: string, now: Instant): Verdict<Created>;
  /** `units` are those that the store says it holds. */
  restore(saved: SavedRun, units: string[]): Execution;
  hasPhase(path: string): boolean;
}

export function realUnitsOf({ equipment }: Plan): string[] {
  return equipment?.real ? equipment.units : [];
}

export function equipmentOf(phases: Plan[]): Pick<LoadedPlan, 'realUnits' | 'behindEdge'> {
  return {
    realUnits: new Set(phases.flatMap(realUnitsOf)),
    behindEdge: phases.some(({ equipment }) => equipment?.real === 'edge'),
  };
}

/** The tags that a phase's ST names. */
export function namedTags(plan: Plan): TagBinding[] {
  const named = new Set(plan.tagPaths);
  return plan.equipment?.tags.filter(({ path }) => named.has(path)) ?? [];
}
