/** What `site.jobs` offers to the bindings, the publisher and the pages. It speaks in neutral records only. */
import type {
  IdOperation,
  JobConfiguration,
  JobOperation,
  JobOrder,
  JobResponse,
  JobState,
  JobStatus,
  JobVersion,
  OrderOperation,
} from '../../../engine/jobs/index.ts';
import type { Page } from '../../protocol/index.ts';

export interface JobAcceptance {
  checkEquipmentId: boolean;
  checkMaterialClassId: boolean;
  checkMaterialDefinitionId: boolean;
  checkPersonnelId: boolean;
  checkPhysicalAssetId: boolean;
  checkWorkMaster: boolean;
  checkMaxDownloadableJobOrders: boolean;
  /** For a scope without a limit of its own. Here, and only here, 0 means no limit. */
  maxDownloadableJobOrders: number;
}

export interface JobCall {
  scope: string;
  actor: string;
  /** A CloudEvent's. A second call with the same pair is not applied, and is answered as the first was. */
  delivery?: { source: string; id: string };
}

export type JobCommand = JobCall & { version: JobVersion; comment?: string } & (
    | { operation: OrderOperation; order: JobOrder }
    | { operation: IdOperation; jobOrderId: string }
  );

/** With `remove`, only the entry's kind and id count. */
export type ConfigurationCall = JobCall & { entry: JobConfiguration; remove?: boolean };

export interface JobOutcome {
  status: JobStatus;
  /** Null on success. */
  reason: string | null;
}

export interface JobRefusal {
  seq: number;
  at: string;
  /** As it was given, so it need not be a valid one. */
  scope: string;
  /** A command, `config.KIND`, or whatever a binding could make of a message. */
  operation: string;
  jobOrderId: string | null;
  actor: string;
  status: JobStatus;
  reason: string;
  /** The command's `Comment`. */
  comment?: string | null;
}

export interface StoredOrder {
  scope: string;
  order: JobOrder;
  state: JobState;
  storedAt: string;
  storedBy: string;
  changedAt: string;
  batch: string | null;
  /** Why an order that is allowed to start has not. */
  waiting: string | null;
  /** As far as the job has come. Its `state` is the order's. */
  response: JobResponse;
  /** The job has ended, and so has its batch if it has one: the response may be published, and the order cleared. */
  hasResult: boolean;
}

export interface OrderFilter {
  scope?: string;
  states?: readonly JobState[];
  /** At most 500. */
  ids?: readonly string[];
  /** Oldest first without it. */
  newestFirst?: boolean;
  after?: string;
  limit: number;
}

export interface Station {
  scope: string;
  /** By kind, then id. */
  entries: JobConfiguration[];
  /** How many orders it takes, whichever setting says so; null for no limit. */
  limit: number | null;
}

/** Every change of an order, of its state or of its response leaves one. */
export interface JobChange {
  scope: string;
  /** From 1 in each scope, without holes. */
  seq: number;
  at: string;
  jobOrderId: string;
  /** `order`: its content was stored or replaced. `progress`: only its state or its response changed. */
  kind: 'order' | 'progress' | 'removed';
  cause: JobOperation | 'batch' | 'review' | 'maintenance';
  actor: string;
  /** The status event that is due, with its content as it was then. */
  event: { order: JobOrder; response: JobResponse; state: JobState } | null;
}

export interface ScopeStatus {
  scope: string;
  orders: number;
  /** The number of its last change; 0 before the first. */
  head: number;
  /** That of the first change that is still kept. */
  oldest: number;
  /** The last change whose status event a broker has taken. */
  eventCursor: number;
  /** The last change that the state topics show. Null before the first publication, and after a reset. */
  cursor: number | null;
  /** Of the latest index. It never goes back. */
  sequence: number;
  resets: number;
  publishedAt: string | null;
}

export interface PublisherLease {
  holder: string;
  epoch: number;
  expiresAt: string;
}

/** A call that writes resolves after its commit. It rejects only when the store or the host is away: deliver it again. */
export interface Jobs {
  /** The calls of a scope take effect in the order in which they were made, so many may be in flight. */
  command(command: JobCommand): Promise<JobOutcome>;
  configure(call: ConfigurationCall): Promise<JobOutcome>;
  /** Logs and records what a binding refused by itself. It never rejects. */
  refuse(refusal: Omit<JobRefusal, 'seq' | 'at'>): Promise<void>;

  responseById(scope: string, jobOrderId: string): Promise<JobOutcome & { response?: JobResponse }>;
  /** Those of the scope's orders, oldest first, after the latest few that outlived their orders. */
  responsesByState(scope: string, states: readonly JobState[]): Promise<JobOutcome & { responses: JobResponse[] }>;

  /** By name: those that were configured, have had an order, or are named by a unit. */
  scopes(): Promise<ScopeStatus[]>;
  station(scope: string): Promise<Station>;
  orders(filter: OrderFilter): Promise<Page<StoredOrder>>;
  order(jobOrderId: string): Promise<StoredOrder | undefined>;
  /** All of a scope's orders, oldest first, at a fraction of the cost of `orders`. */
  index(scope: string): Promise<{ jobOrderId: string; state: JobState; hasResult: boolean }[]>;
  /** Newest first. */
  refusals(filter: { scope?: string; jobOrderId?: string; after?: string; limit: number }): Promise<Page<JobRefusal>>;
  changes(scope: string, after: number, limit: number): Promise<JobChange[]>;

  /**
   * After a commit, and before its callers are answered. `changed`: the scope is new, or its stream has grown, or its
   * configuration has changed; for the first and the last, `configured` comes too. `noted`: only a page would differ.
   * In a cluster they also come for every node's commits, with the next round, so one may be told twice.
   */
  on(event: keyof JobEvents, listener: (scope: string) => void): unknown;
  off(event: keyof JobEvents, listener: (scope: string) => void): unknown;

  advanceEvents(scope: string, eventCursor: number): Promise<void>;
  /** Also renews. Gives the epoch, which grows when the holder changes or the lease had lapsed; null if another has it. */
  takeLease(holder: string, ttlMs: number): Promise<number | null>;
  releaseLease(holder: string): Promise<void>;
  lease(): Promise<PublisherLease | null>;
  /** Gives the scope's next sequence, or null if the epoch has passed. */
  advancePublication(epoch: number, scope: string, cursor: number): Promise<number | null>;

  /** These three go on the site's record. This one is false if there is no such scope. */
  resetPublication(scope: string, actor: string): Promise<boolean>;
  /** Past the state machine, but refused while the order's batch has not ended. */
  deleteOrder(jobOrderId: string, actor: string, reason: string): Promise<JobOutcome>;
  recordMaintenance(actor: string, action: string, subject: string): Promise<void>;

  /** An alarm of the site, not of a run. While one stands under the key, raising another does nothing. */
  raiseAlarm(key: string, text: string): Promise<void>;
  clearAlarm(key: string): Promise<void>;
}

export type JobEvents = { changed: [scope: string]; configured: [scope: string]; noted: [scope: string] };
