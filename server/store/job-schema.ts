/** The tables of Job Control. */
import type { JobConfigurationKind, JobState } from '../../engine/jobs/index.ts';
import type { JobChange, JobRefusal, PublisherLease, ScopeStatus } from '../jobs/index.ts';

/** An order that is allowed to start is its own entry in the queue, so the two cannot disagree. */
export interface JobOrderRow {
  id: string;
  scope: string;
  /** Its age, whatever the clock did. */
  number: number;
  /** The number of its latest change. */
  revision: number;
  state: JobState;
  /** A `JobOrder`. */
  content: string;
  priority: number;
  startMs: number | null;
  /** A `Route`. Orders with the same one wait for the same units. */
  route: string;
  /** `EarlyResult[]`, until it has a batch. */
  earlyResults: string;
  storedAt: string;
  storedBy: string;
  changedAt: string;
  changedBy: string;
}

/** There is one from when an order has a batch or is aborted, and it outlives the order. */
export interface JobResponseRow {
  scope: string;
  jobOrderId: string;
  revision: number;
  state: JobState;
  batch: string | null;
  /** `Actuals`. */
  actuals: string;
  ended: number;
  disposition: string;
}

export interface JobConfigurationRow {
  scope: string;
  kind: JobConfigurationKind;
  id: string;
  value: string;
  /** The `Carried` documents of an extended Work Master. */
  carried: string | null;
}

/** What one node of a cluster leaves for another. */
export interface JobNoteRow {
  /**
   * `plan`: maintenance that waits for its token. `report`: how a publisher fares. `errand` and `answer`: maintenance
   * for the node that publishes, and what came of it. `subscriber`: the node that last subscribed to the calls.
   */
  kind: 'plan' | 'report' | 'errand' | 'answer' | 'subscriber';
  key: string;
  /** It ends with this node, or at this time. */
  node: string | null;
  expiresAt: string | null;
  json: string;
}

export interface JobSchema {
  jobScopes: Omit<ScopeStatus, 'oldest'> & { configurations: number };
  jobConfiguration: JobConfigurationRow;
  jobOrders: JobOrderRow;
  jobResponses: JobResponseRow;
  jobChanges: Omit<JobChange, 'event'> & { event: string | null };
  jobRefusals: JobRefusal;
  jobNotes: JobNoteRow;
  leases: PublisherLease & { name: string };
}
