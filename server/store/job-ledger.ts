/** What every transaction on orders does alike: number the changes, count the orders, and keep receipts and refusals. */
import { LIMITS } from '../../engine/limits.ts';
import { JOB_STATUS, type JobOrder, type JobState } from '../../engine/jobs/index.ts';
import type { ConfigurationCall, JobCall, JobChange, JobCommand, JobOutcome, JobRefusal } from '../jobs/index.ts';
import { orderIdOf } from '../jobs/processor/outcomes.ts';
import { responseOf } from '../jobs/processor/response.ts';
import { appendToSiteChain, sha256 } from './chain.ts';
import { inChunks } from './chunks.ts';
import type { JobOrderRow, JobResponseRow, JobSchema } from './job-schema.ts';
import { keepReceipt } from './receipts.ts';
import { fromJson, type Database } from './schema.ts';

type Counters = Pick<JobSchema['jobScopes'], 'head' | 'orders'>;
export type Refused = Omit<JobRefusal, 'seq' | 'at'>;

/** One step in an order's life. */
export interface OrderStep extends Pick<JobChange, 'kind' | 'cause' | 'actor'> {
  state: JobState;
  /** A status event is due. */
  announced: boolean;
}

/** Any other receipt's key begins with an actor's name. */
function receiptKey({ source, id }: NonNullable<JobCall['delivery']>): string {
  return ` job ${sha256(JSON.stringify([source, id]))}`;
}

export async function earlierOutcome(db: Database, { delivery }: JobCall): Promise<JobOutcome | undefined> {
  if (!delivery) return undefined;
  const row = await db.selectFrom('receipts').select('body').where('key', '=', receiptKey(delivery)).executeTakeFirst();
  return row && fromJson<JobOutcome>(row.body);
}

export function refusalOf(command: JobCommand, { status, reason }: JobOutcome): Refused {
  const { scope, operation, actor } = command;
  return { scope, operation, jobOrderId: orderIdOf(command), actor, status, reason: reason ?? '' };
}

export function configurationRefusal(
  { scope, actor, entry }: ConfigurationCall,
  { status, reason }: JobOutcome,
): Refused {
  return { scope, operation: `config.${entry.kind}`, jobOrderId: null, actor, status, reason: reason ?? '' };
}

/** Counters and changes reach the tables with `close`, so that a group of calls pays for them once. */
export class JobLedger {
  readonly db: Database;
  readonly at: string;
  /** The scopes that this transaction made. */
  readonly opened: string[] = [];
  readonly #counters = new Map<string, Counters>();
  readonly #changes: JobSchema['jobChanges'][] = [];

  constructor(db: Database, at: string) {
    this.db = db;
    this.at = at;
  }

  /** Undefined while there is no such scope. */
  async counters(scope: string): Promise<Counters | undefined> {
    const counters =
      this.#counters.get(scope) ??
      (await this.db.selectFrom('jobScopes').select(['head', 'orders']).where('scope', '=', scope).executeTakeFirst());
    if (counters) this.#counters.set(scope, counters);
    return counters;
  }

  /** Makes the scope if it is new. False if the site has no room for it. */
  async open(scope: string): Promise<boolean> {
    if (await this.counters(scope)) return true;
    const { count } = await this.db
      .selectFrom('jobScopes')
      .select(({ fn }) => fn.countAll<number>().as('count'))
      .executeTakeFirstOrThrow();
    if (count >= LIMITS.scopes) return false;
    await this.db
      .insertInto('jobScopes')
      .values({ scope, head: 0, orders: 0, eventCursor: 0, sequence: 0, resets: 0 })
      .execute();
    this.opened.push(scope);
    return true;
  }

  order(id: string): Promise<JobOrderRow | undefined> {
    return this.db.selectFrom('jobOrders').selectAll().where('id', '=', id).executeTakeFirst();
  }

  response(scope: string, jobOrderId: string): Promise<JobResponseRow | undefined> {
    return this.db
      .selectFrom('jobResponses')
      .selectAll()
      .where((row) => row.and({ scope, jobOrderId }))
      .executeTakeFirst();
  }

  /** Writes the order as the step leaves it, and its response if that is given, and enters the change. */
  async record(
    order: JobOrderRow,
    step: OrderStep,
    response?: Omit<JobResponseRow, 'revision' | 'state'>,
  ): Promise<void> {
    const { db, at } = this;
    const { id, scope } = order;
    const { kind, cause, actor, state } = step;
    const counters = await this.counters(scope);
    if (!counters) throw new Error(`The scope ${scope} of the order ${id} is missing`);
    const revision = ++counters.head;
    const progress = { revision, state, changedAt: at, changedBy: actor };
    if (kind === 'removed') {
      counters.orders--;
      await db.deleteFrom('jobOrders').where('id', '=', id).execute();
    } else if (cause === 'Store' || cause === 'StoreAndStart') {
      counters.orders++;
      await db
        .insertInto('jobOrders')
        .values({ ...order, ...progress })
        .execute();
    } else {
      await db
        .updateTable('jobOrders')
        .set(kind === 'order' ? { ...order, ...progress } : progress)
        .where('id', '=', id)
        .execute();
    }
    if (response) await this.keepResponse({ ...response, revision, state });
    const event = step.announced
      ? JSON.stringify({ order: fromJson<JobOrder>(order.content), response: responseOf(id, state, response), state })
      : null;
    this.#changes.push({ scope, seq: revision, at, jobOrderId: id, kind, cause, actor, event });
  }

  async keepResponse(row: JobResponseRow): Promise<void> {
    await this.db
      .insertInto('jobResponses')
      .values(row)
      .onConflict((conflict) => conflict.columns(['scope', 'jobOrderId']).doUpdateSet(row))
      .execute();
  }

  /** So that the same delivery gets the same answer. */
  async receipt({ delivery }: JobCall, outcome: JobOutcome): Promise<void> {
    if (!delivery) return;
    const expiresAt = new Date(Date.parse(this.at) + LIMITS.duplicateSeconds * 1000).toISOString();
    const body = JSON.stringify(outcome);
    await keepReceipt(this.db, { key: receiptKey(delivery), fingerprint: '', status: 0, body, expiresAt });
  }

  /** Puts a command on the site's chain, which outlasts both the order and the change stream. */
  async answered(command: JobCommand, outcome: JobOutcome): Promise<void> {
    if (outcome.status !== JOB_STATUS.Success) return this.refuse(refusalOf(command, outcome), { chained: true });
    const { actor, scope, operation, comment } = command;
    const fact = { type: 'job-commanded', scope, jobOrderId: orderIdOf(command), operation, comment } as const;
    await appendToSiteChain(this.db, { at: this.at, actor, ...fact });
  }

  /** What could not even be read as a call stays off the site's chain, which is never trimmed. */
  async refuse(refused: Refused, { chained }: { chained: boolean }): Promise<void> {
    const { db, at } = this;
    const cut = (text: string): string => text.slice(0, LIMITS.nameCharacters);
    const refusal = {
      at,
      scope: cut(refused.scope),
      operation: cut(refused.operation),
      jobOrderId: refused.jobOrderId && cut(refused.jobOrderId),
      actor: cut(refused.actor),
      status: refused.status,
      reason: refused.reason.slice(0, LIMITS.refusalCharacters),
    };
    const last = await db.selectFrom('jobRefusals').select('seq').orderBy('seq', 'desc').limit(1).executeTakeFirst();
    const seq = (last?.seq ?? 0) + 1;
    await db
      .insertInto('jobRefusals')
      .values({ seq, ...refusal })
      .execute();
    await db
      .deleteFrom('jobRefusals')
      .where('seq', '<=', seq - LIMITS.jobRefusals)
      .execute();
    if (chained) await appendToSiteChain(db, { type: 'job-refused', ...refusal });
  }

  /** Gives the scopes whose streams have grown. */
  async close(): Promise<string[]> {
    const { db } = this;
    await inChunks(this.#changes, (rows) => db.insertInto('jobChanges').values(rows).execute());
    const grown = new Set(this.#changes.map(({ scope }) => scope));
    for (const [scope, counters] of this.#counters) {
      if (!grown.has(scope)) continue;
      await db.updateTable('jobScopes').set(counters).where('scope', '=', scope).execute();
      const trimmed = counters.head - LIMITS.changesPerScope;
      if (trimmed > 0)
        await db.deleteFrom('jobChanges').where('scope', '=', scope).where('seq', '<=', trimmed).execute();
    }
    return [...grown];
  }
}
