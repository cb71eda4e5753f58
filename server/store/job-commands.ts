/** One command, judged and applied within a transaction, so that nothing can come between the two. */
import { applyOperation, JOB_STATUS, type JobOrder } from '../../engine/jobs/index.ts';
import { LIMITS } from '../../engine/limits.ts';
import { routeOf } from '../jobs/dispatch/route.ts';
import type { JobAcceptance, JobCommand, JobOutcome } from '../jobs/index.ts';
import { entriesNamed, orderLimit, unlisted } from '../jobs/processor/acceptance.ts';
import { notNow, orderIdOf, SUCCESS, unknownOrder } from '../jobs/processor/outcomes.ts';
import { NO_ACTUALS, PENDING, type Actuals } from '../jobs/processor/response.ts';
import type { JobLedger, OrderStep } from './job-ledger.ts';
import { JobLists, type EntryKey } from './job-lists.ts';
import type { JobOrderRow } from './job-schema.ts';

export const NO_ROOM: JobOutcome = {
  status: JOB_STATUS.UnableToAccept,
  reason: `The site is at its limit of ${LIMITS.scopes} scopes`,
};

/** Nothing was written: the command is the batch's to accept or refuse, in a commit of its own. */
export interface ForBatch {
  batch: string;
}

function contentOf(order: JobOrder): Pick<JobOrderRow, 'content' | 'priority' | 'startMs' | 'route'> {
  const startMs = Date.parse(order.startTime ?? '');
  return {
    content: JSON.stringify(order),
    priority: order.priority ?? 0,
    startMs: Number.isNaN(startMs) ? null : startMs,
    route: JSON.stringify(routeOf(order)),
  };
}

export class JobCommands {
  readonly #ledger: JobLedger;
  readonly #acceptance: JobAcceptance;
  readonly #lists: JobLists;
  #lastNumber: number | undefined;

  constructor(ledger: JobLedger, acceptance: JobAcceptance) {
    this.#ledger = ledger;
    this.#acceptance = acceptance;
    this.#lists = new JobLists(ledger.db);
  }

  /** Reads in one go what these commands would each ask for. */
  async load(commands: readonly JobCommand[]): Promise<void> {
    await this.#ledger.load(commands);
    const keysOf = ({ scope, order }: Extract<JobCommand, { order: JobOrder }>): EntryKey[] => [
      [scope, 'jobacceptance', ''],
      ...entriesNamed(order, this.#acceptance).map(({ kind, id }) => [scope, kind, id] as const),
    ];
    await this.#lists.load(commands.flatMap((command) => ('order' in command ? keysOf(command) : [])));
  }

  configurationChanged(key: EntryKey): void {
    this.#lists.forget(key);
  }

  async apply(command: JobCommand): Promise<JobOutcome | ForBatch> {
    const ledger = this.#ledger;
    const { scope, version, operation, actor } = command;
    const id = orderIdOf(command);
    const stored = await ledger.order(id);
    if (stored && stored.scope !== scope) return unknownOrder(scope, id);
    if ('order' in command) {
      const reasons = await this.#objections(scope, command.order, !stored && operation !== 'Update');
      if (reasons.length > 0) return { status: JOB_STATUS.UnableToAccept, reason: reasons.join('. ') };
    }
    const { status, state, effect, reason = '' } = applyOperation(version, stored?.state, operation);
    if (status === JOB_STATUS.UnknownJobOrderId) return unknownOrder(scope, id);
    if (status !== JOB_STATUS.Success) return { status, reason };
    const step = { cause: operation, actor, announced: effect === 'status-event' };

    if ('order' in command && state) return this.#store(command, stored, { ...step, kind: 'order', state });
    if (!stored) return unknownOrder(scope, id);
    const response = await ledger.response(scope, id);
    if (response?.batch && !response.ended) {
      if (operation !== 'Clear') return { batch: response.batch };
      return { status: notNow(version), reason: 'Clear is refused until the batch has ended' };
    }
    if (!state) await ledger.record(stored, { ...step, kind: 'removed', state: stored.state });
    else if (state !== 'Aborted') await ledger.record(stored, { ...step, kind: 'progress', state });
    else {
      const actuals = JSON.stringify({ ...NO_ACTUALS, endTime: ledger.at, endState: 'NotStarted' } satisfies Actuals);
      const unstarted = { scope, jobOrderId: id, batch: null, actuals, ended: 1, disposition: PENDING };
      await ledger.record(stored, { ...step, kind: 'progress', state }, unstarted);
    }
    return SUCCESS;
  }

  async #store(
    { scope, order, actor }: Extract<JobCommand, { order: JobOrder }>,
    stored: JobOrderRow | undefined,
    step: OrderStep,
  ): Promise<JobOutcome> {
    const ledger = this.#ledger;
    if (!(await ledger.open(scope))) return NO_ROOM;
    const { id } = order;
    const row = stored ?? {
      id,
      scope,
      number: await this.#nextNumber(),
      revision: 0,
      state: step.state,
      earlyResults: '[]',
      storedAt: ledger.at,
      storedBy: actor,
      changedAt: ledger.at,
      changedBy: actor,
    };
    await ledger.record({ ...row, ...contentOf(order) }, step);
    return SUCCESS;
  }

  async #nextNumber(): Promise<number> {
    const last = this.#ledger.db.selectFrom('jobOrders').select('number').orderBy('number', 'desc').limit(1);
    this.#lastNumber ??= (await last.executeTakeFirst())?.number ?? 0;
    return ++this.#lastNumber;
  }

  async #objections(scope: string, order: JobOrder, isNew: boolean): Promise<string[]> {
    const reasons = await unlisted(order, this.#acceptance, (kind, id) => this.#lists.has([scope, kind, id]));
    if (!isNew) return reasons;
    const limit = orderLimit(await this.#lists.ownLimit(scope), this.#acceptance);
    if (limit !== null && ((await this.#ledger.counters(scope))?.orders ?? 0) >= limit)
      reasons.push(`The scope is at its limit of ${limit} orders (maxDownloadableJobOrders)`);
    return reasons;
  }
}
