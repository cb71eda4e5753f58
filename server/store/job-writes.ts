/** The job processor's transactions. */
import { LIMITS } from '../../engine/limits.ts';
import { JOB_STATUS, stateLabel } from '../../engine/jobs/index.ts';
import type { Request } from '../../engine/phase/index.ts';
import { ACCEPTED, refuse, type Verdict } from '../../engine/verdict.ts';
import type { ConfigurationCall, JobAcceptance, JobCall, JobCommand, JobOutcome } from '../jobs/index.ts';
import { SUCCESS } from '../jobs/processor/outcomes.ts';
import { sha256 } from './chain.ts';
import { JobCommands, NO_ROOM, type ForBatch } from './job-commands.ts';
import { configurationRefusal, JobLedger, type Refused } from './job-ledger.ts';
import { keepReceipt } from './receipts.ts';
import { fromJson, type Database, type ReceiptRow } from './schema.ts';
import type { Act } from './site-writes.ts';

export type JobWrite =
  | { command: JobCommand }
  | { configuration: ConfigurationCall; carried: string | null }
  /** With the call, if it was one that could be read. */
  | { refused: Refused; call?: JobCall };

export interface JobWrites {
  /** One for each write. */
  answers: (JobOutcome | ForBatch)[];
  /** The scopes whose streams have grown, and those that are new or differently configured. */
  grown: string[];
  configured: string[];
  /** Those whose queue of orders to start may have changed. */
  requeued: string[];
}

export type EarlyResult = Extract<Request, { kind: 'result' }>;

async function configure(ledger: JobLedger, call: ConfigurationCall, carried: string | null): Promise<JobOutcome> {
  const { db, at } = ledger;
  const { scope, actor, entry, remove } = call;
  const key = { scope, kind: entry.kind, id: entry.id };
  const value = JSON.stringify(entry.value);
  if (!remove && !(await ledger.open(scope))) {
    await ledger.refuse(configurationRefusal(call, NO_ROOM), { chained: true });
    return NO_ROOM;
  }
  await db
    .deleteFrom('jobConfiguration')
    .where((row) => row.and(key))
    .execute();
  if (!remove) {
    await db
      .insertInto('jobConfiguration')
      .values({ ...key, value, carried })
      .execute();
  }
  await db
    .updateTable('jobScopes')
    .set((stored) => ({ configurations: stored('configurations', '+', 1) }))
    .where('scope', '=', scope)
    .execute();
  ledger.note({ at, actor, type: 'job-configured', ...key, valueHash: remove ? null : sha256(value) });
  return SUCCESS;
}

function callOf(write: JobWrite): JobCall | undefined {
  return 'refused' in write ? write.call : 'command' in write ? write.command : write.configuration;
}

/** Many calls in one transaction, each seeing those before it. */
export async function applyJobWrites(
  db: Database,
  writes: JobWrite[],
  acceptance: JobAcceptance,
  at: string,
): Promise<JobWrites> {
  const ledger = new JobLedger(db, at);
  const commands = new JobCommands(ledger, acceptance);
  const configured = new Set<string>();

  async function apply(write: JobWrite): Promise<JobOutcome | ForBatch> {
    if ('refused' in write) {
      await ledger.refuse(write.refused, { chained: write.call !== undefined });
      return { status: write.refused.status, reason: write.refused.reason };
    }
    if ('configuration' in write) {
      const outcome = await configure(ledger, write.configuration, write.carried);
      const { scope, entry } = write.configuration;
      commands.configurationChanged([scope, entry.kind, entry.id]);
      if (await ledger.counters(scope)) configured.add(scope);
      return outcome;
    }
    const answer = await commands.apply(write.command);
    if ('status' in answer) await ledger.answered(write.command, answer);
    return answer;
  }

  const { receipts } = ledger;
  await receipts.load(writes.flatMap((write) => callOf(write) ?? []));
  await commands.load(writes.flatMap((write) => ('command' in write ? write.command : [])));
  const answers: JobWrites['answers'] = [];
  for (const write of writes) {
    const call = callOf(write);
    const earlier = call && receipts.earlier(call);
    const answer = earlier ?? (await apply(write));
    if (call && !earlier && 'status' in answer) receipts.keep(call, answer);
    answers.push(answer);
  }
  return { answers, ...(await ledger.close()), configured: [...new Set([...ledger.opened, ...configured])] };
}

/** Gives those that were new. */
export async function openJobScopes(db: Database, scopes: string[], at: string): Promise<string[]> {
  const ledger = new JobLedger(db, at);
  for (const scope of scopes) await ledger.open(scope);
  return ledger.opened;
}

/** `scope` is given if the order was deleted. */
export async function deleteJobOrder(
  db: Database,
  id: string,
  reason: string,
  act: Act,
): Promise<JobOutcome & { scope?: string }> {
  const ledger = new JobLedger(db, act.at);
  const order = await ledger.order(id);
  if (!order) return { status: JOB_STATUS.UnknownJobOrderId, reason: `There is no order ${id}` };
  const { scope, state } = order;
  const response = await ledger.response(scope, id);
  if (response && !response.ended)
    return {
      status: JOB_STATUS.InvalidStatus,
      reason: `Its batch ${response.batch} has not ended. Stop or abort it first`,
    };
  await ledger.record(order, { kind: 'removed', cause: 'maintenance', actor: act.actor, state, announced: false });
  ledger.note({ ...act, type: 'job-deleted', scope, jobOrderId: id, state, reason });
  await ledger.close();
  return { ...SUCCESS, scope };
}

/** Null if there is no such order. A second result of the same name takes the place of the first. */
export async function keepEarlyResult(
  db: Database,
  id: string,
  result: EarlyResult,
  at: string,
  receipt?: ReceiptRow,
): Promise<Verdict | ForBatch | null> {
  const ledger = new JobLedger(db, at);
  const order = await ledger.order(id);
  if (!order) return null;
  const response = await ledger.response(order.scope, id);
  if (response?.batch) return { batch: response.batch };
  if (response) return refuse('not-open', `The order is ${stateLabel(order.state)}, and will await no result.`);
  if (typeof result.value !== 'number') return refuse('invalid-value', `Result "${result.name}" is not a number.`);
  const others = fromJson<EarlyResult[]>(order.earlyResults).filter(({ name }) => name !== result.name);
  if (others.length >= LIMITS.keptResultsPerBatch)
    return refuse('invalid-value', `The order is at its limit of ${LIMITS.keptResultsPerBatch} early results.`);
  const earlyResults = JSON.stringify([...others, result]);
  await db.updateTable('jobOrders').set({ earlyResults }).where('id', '=', id).execute();
  if (receipt) await keepReceipt(db, receipt);
  return ACCEPTED;
}
