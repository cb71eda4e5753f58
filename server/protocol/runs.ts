/** Units, and the phases and batches that run on them. */
import type { BatchEntry, BatchStatus } from '../../engine/batch/index.ts';
import type { DocumentKind, PhaseState, Scalar, ScalarType } from '../../engine/documents/model.ts';
import type { StepExplanation } from '../../engine/phase/explanation-types.ts';
import type { ControlGap, StepDwell } from '../../engine/phase/io.ts';
import type { AwaitedResult, OpenPrompt, PhaseStatus } from '../../engine/phase/status-types.ts';

/** The id by which every `/phases/{id}` route knows a phase of a batch. No step name above the phase has a dot. */
export function phaseIdIn(batch: string, path: string): string {
  return `${batch}.${path.replaceAll('/', '.')}`;
}

/** `path` is null for the id of a lone phase or of a batch. */
export function splitPhaseId(id: string): { run: string; path: string | null } {
  const [run = id, ...steps] = id.split('.');
  return { run, path: steps.length > 0 ? steps.join('/') : null };
}

export interface TagView {
  /** `module.TAG` */
  path: string;
  /** `unit/module.TAG`, by which `GET /history` knows it. */
  address: string;
  type: ScalarType;
  unit?: string;
  /** Null while it cannot be read. */
  value: Scalar | null;
  /** Why it cannot. */
  reason?: string;
}

/** How a real unit is reached just now. */
export interface LinkView {
  endpoint: string;
  /** The edge runtime that owns its I/O, if one does. */
  edge: string | null;
  /** Why it cannot be reached, or null. */
  problem: string | null;
  /** What its edge runtime would run if the heartbeat stopped now. */
  armed: 'holdingChart' | 'safeStateChart' | null;
}

/** A lone phase or a batch, wherever one is named as holding or awaiting a unit. */
export interface RunSummary {
  id: string;
  kind: 'phase' | 'batch';
  /** For a batch, its recipe. */
  template: string;
  templateVersion: number;
  lotId: string | null;
  unit: string;
  createdAt: string;
  createdBy: string;
  state: PhaseState;
  message: string;
}

/** `GET /units` and `GET /units/{name}`. */
export interface UnitView {
  name: string;
  class: string;
  description: string;
  simulated: boolean;
  /** Absent on a simulated unit. */
  link?: LinkView;
  /** Role to module name. */
  roles: Record<string, string>;
  tags: TagView[];
  /** Why its simulation model stopped, if it did. */
  fault: string | null;
  owner: RunSummary | null;
  /** The batches that wait for it, next first. */
  queue: RunSummary[];
}

/** Where a phase stands in a batch. All null for a lone phase. */
export interface OfBatch {
  batch: string | null;
  lotId: string | null;
  /** Its step path. */
  path: string | null;
}

/** `GET /phases[?unit=]` lists the lone ones, newest first. */
export interface PhaseSummary extends OfBatch {
  id: string;
  template: string;
  templateVersion: number;
  /** Empty, with version 0, until its batch has chosen one of the class. */
  unit: string;
  unitVersion: number;
  createdAt: string;
  createdBy: string;
  state: PhaseState;
  message: string;
}

/** `GET /phases/{id}`, and the answer to `POST /phases` and to every command. */
export interface PhaseView extends PhaseSummary {
  status: PhaseStatus;
  /** For each active step of the chart that is running, or else of the action chart. */
  explanation: StepExplanation[];
  /** The tags that the phase names, by the path that it uses for them. */
  tags: TagView[];
}

/** A version that a batch was created with, and stays on. */
export interface Pin {
  kind: DocumentKind;
  name: string;
  version: number;
}

export interface BatchProgress {
  /** The phase that runs, or runs next. */
  path: string | null;
  /** That phase's description, or else its name. */
  title: string;
  phasesDone: number;
  phases: number;
  units: string[];
  queued: boolean;
  /** The next phase, or a step of this one, waits for the operator's Advance. */
  awaitsAdvance: boolean;
  awaitedResults: AwaitedResult[];
}

/** `GET /batches[?lotId=]`, newest first. */
export interface BatchSummary {
  id: string;
  recipe: string;
  recipeVersion: number;
  lotId: string;
  /** Both null unless it was started for a job order. */
  jobOrderId: string | null;
  scope: string | null;
  /** Null where the recipe places every step itself. */
  unit: string | null;
  createdAt: string;
  createdBy: string;
  state: PhaseState;
  /** Why it left Running, or which unit it waits for and who has it. */
  message: string;
  /** Null in a list of batches that are not in memory. */
  progress: BatchProgress | null;
}

/** Why a batch does not yet have a unit that it asks for. */
export interface UnitWait {
  unit: string;
  /** `held` by that run; `promised` to it, as it is ahead in the queue; or taking it could `deadlock` with that run. */
  why: 'held' | 'promised' | 'deadlock';
  run: RunSummary;
}

/** `GET /batches/{id}`, and the answer to `POST /batches` and to every command. */
export interface BatchView extends BatchSummary {
  status: BatchStatus;
  pins: Pin[];
  waits: UnitWait[];
}

export interface OfPhase extends OfBatch {
  /** For an alarm of a batch itself, this and `template` are the batch's id and its recipe. */
  phase: string;
  template: string;
  /** The unit that the phase runs on. A bare `unit` in a prompt or result is its unit of measure. */
  plantUnit: string;
}

/** `GET /prompts`, oldest first. */
export type PromptItem = OpenPrompt & OfPhase & { id: string };

/** `GET /results/awaited`. */
export type AwaitedItem = AwaitedResult & OfPhase;

/** `GET /control-gaps[?phase=][&batch=]`, newest first. */
export type ControlGapItem = ControlGap & OfPhase & { id: string; state: PhaseState; dwells: StepDwell[] };

/** `GET /phases/{id}/journal` and `GET /batches/{id}/journal`, with `[?after=seq][&limit=]`, oldest first. */
export type JournalItem = BatchEntry & {
  hash: string;
  /** It stands for an entry that cannot be read. */ damaged?: true;
};

/** The `createdBy` of the batches that the demo opens with. No account or token can go by this name. */
export const DEMO_HISTORY = 'demo:history';
