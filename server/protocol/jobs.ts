/** Job orders as the pages see them. An MES speaks CloudEvents or OPC UA instead. */
import type { IdOperation, JobConfigurationKind, JobOrder, JobResponse, JobState } from '../../engine/jobs/records.ts';
import type { JobStatusName } from '../../engine/jobs/records.ts';

/** `GET /jobs/scopes`, by name. */
export interface JobScope {
  scope: string;
  orders: number;
}

export interface StationEntry {
  kind: Exclude<JobConfigurationKind, 'jobacceptance'>;
  id: string;
  description: string;
  /** What a Work Master runs. Without a version, the latest. */
  recipe: { name: string; version: number | null } | null;
  /** A Work Master's, which an order's own override. */
  parameters: NonNullable<JobOrder['parameters']>;
}

/** `GET /jobs/scopes/{scope}`. */
export interface StationView {
  scope: string;
  /** How many orders it takes; null for no limit. */
  limit: number | null;
  entries: StationEntry[];
}

/** `GET /jobs/orders[?scope=&state=]`, newest first. */
export interface JobSummary {
  id: string;
  scope: string;
  state: JobState;
  /** The first, which is what runs. */
  workMaster: string | null;
  priority: number | null;
  storedAt: string;
  storedBy: string;
  batch: string | null;
  /** Why an order that is allowed to start has not. */
  waiting: string | null;
  /** From the response, once the batch has ended, so that a stopped lot does not pass for a good one. */
  batchEndState: string | null;
}

export type JobPageCommand = IdOperation | 'Update';

/** `GET /jobs/orders/{id}`. */
export interface JobView extends JobSummary {
  order: JobOrder;
  response: JobResponse;
  /** The response is final, but for its disposition. */
  hasResult: boolean;
  /** Why each command would be refused now, or null. */
  refusals: Record<JobPageCommand, string | null>;
}

/** `GET /jobs/refusals[?scope=&jobOrderId=]`, newest first. */
export interface JobRefusalItem {
  seq: number;
  at: string;
  scope: string;
  operation: string;
  jobOrderId: string | null;
  actor: string;
  status: JobStatusName;
  reason: string;
  /** The command's `Comment`. */
  comment: string | null;
}

/** An Int16 on the wire. */
export const JOB_PRIORITY = { min: -32_768, max: 32_767 } as const;
