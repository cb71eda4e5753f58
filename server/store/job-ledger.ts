/** What every transaction on orders does alike: number the changes, count the orders, and keep receipts and refusals. */
import { LIMITS } from '../../engine/limits.ts';
import { JOB_STATUS, type JobOrder, type JobState } from '../../engine/jobs/index.ts';
import type { ConfigurationCall, JobChange, JobCommand, JobOutcome, JobRefusal } from '../jobs/index.ts';
import { orderIdOf } from '../jobs/processor/outcomes.ts';
import { responseOf } from '../jobs/processor/response.ts';
import { appendAllToSiteChain, type SiteEntry } from './chain.ts';
import { inChunks } from './chunks.ts';
import { given } from './given.ts';
import { JobReceipts } from './job-receipts.ts';
import type { JobOrderRow, JobResponseRow, JobSchema } from './job-schema.ts';
import { fromJson, type Database } from './schema.ts';

type Counters = Pick<JobSchema['jobScopes'], 'head' | 'orders'>;
export type Refused = Omit<JobRefusal, 'seq' | 'at'>;

/** One step in an order's life. */
export interface OrderStep extends Pick<JobChange, 'kind' | 'cause' | 'actor'> {
  state: JobState;
  /** A status event is due. */
  announced: boolean;
}

export function refusalOf(command: JobCommand, { status, reason }: JobOutcome): Refused {
  const { scope, operation, actor, comment } = command;
  return { scope, operation, jobOrderId: orderIdOf(command), actor, status, reason: reason ?? '', comment };
}

export function configurationRefusal(
  { scope, actor, entry }: ConfigurationCall,
  { status, reason }: JobOutcome,
): Refused {
  return { scope, operation: `config.${entry.kind}`, jobOrderId: null, actor, status, reason: reason ?? '' };
}

/** What every Store adds reaches the tables with `close`, so that a group of them takes the statements of one. */
export class JobLedger {
  readonly db: Database;
  readonly at: string;
  readonly receipts: JobReceipts;
  /** The scopes that this transaction made. */
  readonly opened: string[] = [];
  readonly #counters = new Map<string, Counters>();
  /** As the table had them, until they change; undefined for one that is not there. */
  readonly #loaded = new Map<string, JobOrderRow | undefined>();
  readonly #newOrders = new Map<string, JobOrderRow>();
  readonly #changes: JobSchema['jobChanges'][] = [];
  readonly #facts: SiteEntry[] = [];

  constructor(db: Database, at: string) {
    this.db = db;
    this.at = at;
    this.receipts = new JobReceipts(db);
  }

  /** Before anything is recorded, it reads in one go what these commands would each ask for. */
  async load(commands: readonly JobCommand[]): Promise<void> {
    const { db } = this;
    await this.#loadCounters([...new Set(commands.map(({ scope }) => scope))]);
    await inChunks(commands.map(orderIdOf), async (ids) => {
      for (const id of ids) this.#loaded.set(id, undefined);
      const rows = await db.selectFrom('jobOrders').selectAll().where('id', 'in', ids).execute();
      for (const row of rows) this.#loaded.set(row.id, row);
    });
  }

  /** Undefined while there is no such scope. */
  async counters(scope: string): Promise<Counters | undefined> {
    if (!this.#counters.has(scope)) await this.#loadCounters([scope]);
    return this.#counters.get(scope);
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
      .values({ scope, head: 0, orders: 0, eventCursor: 0, sequence: 0, resets: 0, configurations: 0 })
      .execute();
    this.opened.push(scope);
    return true;
  }

  async order(id: string): Promise<JobOrderRow | undefined> {
    if (this.#loaded.has(id)) return this.#loaded.get(id);
    if (this.#newOrders.has(id)) await this.#writeNewOrders();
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
    this.#loaded.delete(id);
    if (kind === 'removed') {
      counters.orders--;
      await db.deleteFrom('jobOrders').where('id', '=', id).execute();
    } else if (cause === 'Store' || cause === 'StoreAndStart') {
      counters.orders++;
      this.#newOrders.set(id, { ...order, ...progress });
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

  /** For the site's chain. */
  note(fact: SiteEntry): void {
    this.#facts.push(fact);
  }

  /** Puts a command on the site's chain, which outlasts both the order and the change stream. */
  async answered(command: JobCommand, outcome: JobOutcome): Promise<void> {
    if (outcome.status !== JOB_STATUS.Success) return this.refuse(refusalOf(command, outcome), { chained: true });
    const { actor, scope, operation, comment } = command;
    const fact = { type: 'job-commanded', scope, jobOrderId: orderIdOf(command), operation, comment } as const;
    this.note({ at: this.at, actor, ...fact });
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
    const comment = refused.comment?.slice(0, LIMITS.refusalCharacters);
    const last = await db.selectFrom('jobRefusals').select('seq').orderBy('seq', 'desc').limit(1).executeTakeFirst();
    const seq = (last?.seq ?? 0) + 1;
    await db
      .insertInto('jobRefusals')
      .values({ seq, ...refusal, comment })
      .execute();
    await db
      .deleteFrom('jobRefusals')
      .where('seq', '<=', seq - LIMITS.jobRefusals)
      .execute();
    if (chained) this.note({ type: 'job-refused', ...refusal, comment });
  }

  /** Gives the scopes whose streams have grown, and those of them in which more happened than a Store. */
  async close(): Promise<{ grown: string[]; requeued: string[] }> {
    const { db } = this;
    await this.#writeNewOrders();
    await this.receipts.write(this.at);
    await inChunks(this.#changes, (rows) => db.insertInto('jobChanges').values(rows).execute());
    if (this.#facts.length > 0) await appendAllToSiteChain(db, this.#facts);
    const grown = new Set(this.#changes.map(({ scope }) => scope));
    const requeued = new Set(this.#changes.flatMap(({ scope, cause }) => (cause === 'Store' ? [] : scope)));
    await this.#writeCounters([...this.#counters].filter(([scope]) => grown.has(scope)));
    return { grown: [...grown], requeued: [...requeued] };
  }

  async #loadCounters(scopes: string[]): Promise<void> {
    await inChunks(scopes, async (some) => {
      const query = this.db.selectFrom('jobScopes').select(['scope', 'head', 'orders']).where('scope', 'in', some);
      for (const { scope, ...counters } of await query.execute()) this.#counters.set(scope, counters);
    });
  }

  async #writeNewOrders(): Promise<void> {
    const { db } = this;
    await inChunks([...this.#newOrders.values()], async (rows) => {
      await db.insertInto('jobOrders').values(rows).execute();
      const ids = rows.map(({ id }) => id);
      const written = db.selectFrom('jobOrders').select(['scope', 'id']).where('id', 'in', ids);
      // The response of an earlier order of the same id must not pass for this one's.
      await db
        .deleteFrom('jobResponses')
        .where((row) => row(row.refTuple('scope', 'jobOrderId'), 'in', written.$asTuple('scope', 'id')))
        .execute();
    });
    this.#newOrders.clear();
  }

  async #writeCounters(scopes: [string, Counters][]): Promise<void> {
    const { db } = this;
    await inChunks(scopes, (some) =>
      db
        .updateTable('jobScopes')
        .from(given(some.map(([scope, { head, orders }]) => [scope, head, orders] as const)))
        .set((row) => ({ head: row.ref('column2'), orders: row.ref('column3') }))
        .whereRef('scope', '=', 'column1')
        .execute(),
    );
    const overlong = scopes.filter(([, { head }]) => head > LIMITS.changesPerScope);
    await inChunks(overlong, (some) => {
      const trimmed = db
        .selectFrom(given(some.map(([scope, { head }]) => [scope, head - LIMITS.changesPerScope] as const)))
        .crossJoin('jobChanges')
        .whereRef('scope', '=', 'column1')
        .whereRef('seq', '<=', 'column2')
        .select(['scope', 'seq']);
      return db
        .deleteFrom('jobChanges')
        .where((row) => row(row.refTuple('scope', 'seq'), 'in', trimmed.$asTuple('scope', 'seq')))
        .execute();
    });
  }
}
