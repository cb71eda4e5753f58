import * as alarmWrites from './alarm-writes.ts';
import { appendToSiteChain } from './chain.ts';
import { claim, claimFor } from './claim.ts';
import { discardDraft, keepDraft } from './draft-writes.ts';
import * as historyWrites from './history-writes.ts';
import * as jobNotes from './job-notes.ts';
import * as jobWrites from './job-writes.ts';
import { migrate } from './migrations.ts';
import {
  advanceJobEvents,
  advancePublications,
  releasePublisherLease,
  resetPublication,
  takePublisherLease,
} from './publication-writes.ts';
import { keepReceipt } from './receipts.ts';
import { commit, commitsUnder, Rollback } from './run-writes.ts';
import type { Database } from './schema.ts';
import * as adminWrites from './admin-writes.ts';
import * as auditWrites from './audit-writes.ts';
import * as changeWrites from './change-writes.ts';
import * as nodeWrites from './node-writes.ts';
import * as reviewWrites from './review-writes.ts';
import * as siteWrites from './site-writes.ts';

/** Every write there is. Each is one transaction, asked for by name so that all of it can run beside the database. */
const WRITES = {
  ...siteWrites,
  ...alarmWrites,
  ...historyWrites,
  ...jobWrites,
  ...jobNotes,
  ...reviewWrites,
  ...changeWrites,
  ...auditWrites,
  ...adminWrites,
  ...nodeWrites,
  advanceJobEvents,
  advancePublications,
  releasePublisherLease,
  resetPublication,
  takePublisherLease,
  migrate,
  commit,
  commitsUnder,
  claim,
  claimFor,
  keepReceipt,
  keepDraft,
  discardDraft,
  audit: appendToSiteChain,
};

export type WriteName = keyof typeof WRITES;
export type WriteArguments<Name extends WriteName> =
  Parameters<(typeof WRITES)[Name]> extends [Database, ...infer Rest] ? Rest : never;
export type WriteResult<Name extends WriteName> = Awaited<ReturnType<(typeof WRITES)[Name]>>;

/** Whether it touches only what is its own node's, so that it may run beside other such writes. All others run alone. */
export function isShared(name: WriteName, args: unknown[]): boolean {
  if (name === 'renewNode') return (args as WriteArguments<'renewNode'>)[0].silent.length === 0;
  if (name !== 'commit') return name === 'addTagPoints' || name === 'expireTagPoints';
  const [{ runs, node }] = args as WriteArguments<'commit'>;
  return !node?.takes.length && !runs.some(({ job }) => job);
}

export async function transact(db: Database, name: WriteName, args: unknown[]): Promise<unknown> {
  const write = WRITES[name] as (db: Database, ...args: unknown[]) => Promise<unknown>;
  try {
    return await db.transaction().execute((transaction) => write(transaction, ...args));
  } catch (error) {
    if (error instanceof Rollback) return error.answer;
    throw error;
  }
}
