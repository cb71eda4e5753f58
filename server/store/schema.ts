/** The tables as the latest migration leaves them. Times are ISO 8601 text, and flags are 0 or 1. */
import type { Kysely } from 'kysely';
import type { AlarmKind, DocumentKind, PhaseState } from '../../engine/documents/model.ts';
import type { Draft, Role } from '../protocol/index.ts';
import type { AdminSchema } from './admin-schema.ts';
import type { AuditSchema } from './audit-schema.ts';
import type { ChangeSchema } from './change-schema.ts';
import type { ReviewSchema } from './review-schema.ts';
import type { JobSchema } from './job-schema.ts';
import type { NodeSchema } from './node-schema.ts';

/** JSON is kept as text, since hashes cover its exact characters. Only this server wrote it, so it is not checked. */
export function fromJson<Value>(json: string): Value {
  return JSON.parse(json) as Value;
}

export interface DocumentRow {
  kind: DocumentKind;
  name: string;
  version: number;
  description: string;
  author: string;
  createdAt: string;
  text: string;
  document: string;
}

/** What is fixed when a run is created. For a batch, `template` is its recipe. */
export interface RunOrigin {
  id: string;
  kind: 'phase' | 'batch';
  lotId: string | null;
  /** Of the order that a batch was started for. */
  jobOrderId: string | null;
  scope: string | null;
  /** The `Pin[]` of a batch, or of a phase on real equipment. */
  pins: string | null;
  template: string;
  templateVersion: number;
  /** Empty, with version 0, for a batch whose recipe places every step itself. */
  unit: string;
  unitVersion: number;
  planHash: string;
  createdAt: string;
  createdBy: string;
}

/** What each commit of a run replaces. */
export interface RunProgress {
  state: PhaseState;
  message: string;
  run: string;
  journalSeq: number;
  journalHead: string;
}

export interface RunRow extends RunOrigin, RunProgress {
  /** Where its creation stands in the site chain, which orders runs whatever the clock did. */
  siteSeq: number;
  epoch: number;
  /** The scan stamp that covers it. */
  stamp: string;
  /** In a cluster, the node that scans it, or would if it were asked to. */
  owner: string | null;
}

export interface StampRow {
  id: string;
  wallMs: number;
  monotonicMs: number;
  /** How many commits were made under it, which is how an unknown outcome is read back. */
  commits: number;
  /** 1 in a restored backup: the plant went on after this stamp, so any time since is a control gap. */
  restored?: number;
}

export interface UnitStateRow {
  unit: string;
  version: number;
  saved: string;
  /** In a cluster, the node that simulates and saves it. */
  keeper?: string | null;
  /** In a cluster, another with each save. */
  revision?: string | null;
}

/** Which phase of a batch a record is about. All null for a lone phase, and for the batch itself. */
export interface InBatch {
  path: string | null;
  phaseTemplate: string | null;
  phaseUnit: string | null;
}

export interface AlarmRow extends InBatch {
  id: string;
  /** For an alarm of the site, a key that is no run's id. */
  runId: string;
  /** Sorts by time, and is unique. */
  position: string;
  /** The engine counts a run's alarms from 1. The host's own alarm, for a run that it cannot scan, has none. */
  number: number | null;
  kind: AlarmKind;
  text: string;
  raisedAt: string;
  clearedAt: string | null;
  acknowledgedAt: string | null;
  acknowledgedBy: string | null;
  shelvedAt?: string | null;
  shelvedUntil?: string | null;
  shelvedBy?: string | null;
  shelveReason?: string | null;
}

/** A tag has this value from then on, or with null cannot be read. */
export interface TagPointRow {
  address: string;
  wallMs: number;
  value: number | null;
}

/** A time through which tags were recorded without a break. Outside these spans nothing is known of any tag. */
export interface RecordedSpan {
  fromMs: number;
  toMs: number;
}

export interface AccountRow {
  name: string;
  fullName: string;
  role: Role;
  passwordHash: string;
  demo: number;
}

export interface SessionRow {
  secretHash: string;
  account: string;
  expiresAt: string;
}

export interface TokenRow {
  secretHash: string;
  name: string;
  role: Role;
}

/** The answer that was given to a request with an `Idempotency-Key`. */
export interface ReceiptRow {
  key: string;
  fingerprint: string;
  status: number;
  body: string;
  expiresAt: string;
}

export interface Schema extends JobSchema, ReviewSchema, ChangeSchema, AuditSchema, AdminSchema, NodeSchema {
  schemaVersions: { version: number };
  documents: DocumentRow;
  drafts: Draft;
  plans: { hash: string; plan: string };
  runs: RunRow;
  runPages: { runId: string; page: number; json: string };
  journal: { runId: string; seq: number; entry: string; hash: string; path: string | null };
  siteChain: { seq: number; entry: string; hash: string };
  stamps: StampRow;
  unitOwners: { unit: string; runId: string };
  unitStates: UnitStateRow;
  alarms: AlarmRow;
  controlGaps: InBatch & { id: string; runId: string; position: string; entry: string };
  tagPoints: TagPointRow;
  recordedSpans: RecordedSpan;
  receipts: ReceiptRow;
}

export type Database = Kysely<Schema>;
