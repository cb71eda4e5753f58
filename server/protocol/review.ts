/**
 * What a supervisor decides about control gaps and lots. Every POST here carries `signature: { user, password }` of a
 * supervisor, and gets 409 `review-refuses` with the reason when it cannot be done.
 */
import type { PhaseState } from '../../engine/documents/model.ts';
import type { Signature } from '../../engine/phase/io.ts';
import type { BatchSummary, ControlGapItem, JournalItem, TagView } from './runs.ts';

/** `accept` and `reject` are final, and `reject` rejects the lot. `investigate` keeps the gap open. */
export const RULINGS = ['accept', 'investigate', 'reject'] as const;
export type Ruling = (typeof RULINGS)[number];

export interface SignedComment {
  /** Empty where it may be left out. */
  comment: string;
  signature: Signature;
}

export interface GapRuling extends SignedComment {
  ruling: Ruling;
}

/** `GET /control-gaps[?phase=][&batch=][&open=true|false]`, newest first. */
export interface RuledGap extends ControlGapItem {
  /** Of its journal entry. */
  seq: number;
  /** Neither accepted nor rejected yet. */
  open: boolean;
  /** Oldest first. */
  rulings: GapRuling[];
  /** Only in the list: names a ruling that cannot be read, and so is not among them. */
  damage?: string;
  demo: boolean;
}

/** `GET /control-gaps/{id}`, and the answer to `POST /control-gaps/{id}/rulings` `{ ruling, comment, signature }`. */
export interface GapEvidence extends RuledGap {
  /** What its phase did next: states, commands, alarms and steps, until it ran on, ended or had another gap. */
  followed: JournalItem[];
  /** The tags of its phase, whose trends `GET /history` has. */
  tags: TagView[];
}

export const EXCEPTION_KINDS = [
  'control-gap',
  'hold',
  'interlock',
  'timeout',
  'stall',
  'fault',
  'forced-step',
  'refused-answer',
  'refused-result',
  'skipped-call',
  'partition',
  'mode',
  'stop',
  'abort',
  'rerun',
] as const;
export type ExceptionKind = (typeof EXCEPTION_KINDS)[number];

/** One departure from the recipe. */
export interface BatchException {
  /** Of the journal entry of its cause, by which it is signed off. */
  seq: number;
  at: string;
  kind: ExceptionKind;
  text: string;
  /** Null for the batch itself. */
  path: string | null;
  /** Who caused it, if a person or a system did. */
  actor: string | null;
  /** What came of the same cause, such as the hold and the Restart, with their signatures. A forced step's own entry. */
  followed: JournalItem[];
  /** For a control gap, which is signed off by a final ruling and in no other way. */
  gap: RuledGap | null;
  signOff: SignedComment | null;
}

/** Also the `Disposition` of the job response. */
export const DISPOSITIONS = ['Pending', 'Released', 'Rejected'] as const;
export type Disposition = (typeof DISPOSITIONS)[number];

/** `GET /reviews[?disposition=][&lotId=]`: the batches that have been started, newest first. */
export interface ReviewSummary extends Omit<BatchSummary, 'progress'> {
  demo: boolean;
  /** How it ended, even if it has been reset since. Null until it has. */
  endState: PhaseState | null;
  endedAt: string | null;
  disposition: Disposition;
  /** The release or the rejection; for a lot that a ruling rejected, that ruling. */
  decision: SignedComment | null;
  exceptionCount: number;
  /** Those that are not signed off. */
  openCount: number;
  /** Why it cannot be released now, in sentences. Empty when it can. */
  obstacles: string[];
  /** Only in the list: names a signed act that cannot be read. It is then the one obstacle. */
  damage?: string;
}

/**
 * `GET /batches/{id}/review`, and the answer to:
 * - `POST /batches/{id}/sign-offs` `{ exceptions: seq[], comment, signature }`
 * - `POST /batches/{id}/release` `{ comment?, journalHead?, signature }`
 * - `POST /batches/{id}/reject` `{ comment, signature }`
 */
export interface BatchReview extends ReviewSummary {
  /** Oldest first. */
  exceptions: BatchException[];
  journalSeq: number;
  /** Send it with a release, which is then refused if the record has grown since it was read. */
  journalHead: string;
}
