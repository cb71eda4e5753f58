/** What goes into `advanceBatch` and what comes out of it. */
import type { Ruling } from '../arbitration/index.ts';
import type { PhaseState, Scalar } from '../documents/model.ts';
import type { Advance, Input, JournalFact, Request } from '../phase/index.ts';
import type { BatchRun } from './run.ts';

/** With `path` it is meant for that phase alone, and is refused unless that is the one that is running. */
export type BatchRequest = Request & { path?: string };

export type BatchInput = BatchRequest | Exclude<Input, Request> | Ruling;

export type BatchFact =
  /** An element starts or ends. A phase's other states are its own `state` entries. */
  | { type: 'element'; state: PhaseState; unit?: string; parameters?: Record<string, Scalar> }
  | { type: 'queued'; units: string[] }
  | { type: 'units'; acquired: string[]; released: string[] }
  | { type: 'result-kept'; name: string; value: number; unit?: string; actor: string; provenance: unknown };

/** `path` names the element that it is about, and is absent for the batch itself. */
export type BatchEntry = { seq: number; at: string; text: string; path?: string } & (JournalFact | BatchFact);

/** The numbers of journal entries, effects, prompts and alarms run on through all of a batch's phases. */
export interface BatchAdvance extends Omit<Advance, 'run' | 'journal'> {
  run: BatchRun;
  journal: BatchEntry[];
}
