/** What a batch's commit does to its order, in the same transaction. */
import type { JobState } from '../../engine/jobs/index.ts';
import type { JobCommand, JobOutcome } from '../jobs/index.ts';
import { PENDING, type Actuals } from '../jobs/processor/response.ts';
import { JobLedger, type OrderStep } from './job-ledger.ts';
import type { JobOrderRow } from './job-schema.ts';
import type { Database } from './schema.ts';

/** The order as it was read when its batch was made. */
export type OrderAsRead = Pick<JobOrderRow, 'id' | 'scope' | 'revision' | 'state' | 'earlyResults'>;

export interface JobReport {
  scope: string;
  jobOrderId: string;
  /** In the batch's first commit. */
  starts?: OrderAsRead;
  steps: (OrderStep & { actuals: Actuals })[];
  answered: { command: JobCommand; outcome: JobOutcome }[];
}

/** Where a batch's job stands. */
export interface JobStanding {
  state: JobState;
  actuals: Actuals;
}

/** False if the order was revoked, updated, cancelled or aborted in the meantime, and then its batch must not be. */
export async function isStillToStart(db: Database, order: OrderAsRead): Promise<boolean> {
  const row = await db
    .selectFrom('jobOrders')
    .select('id')
    .where((stored) => stored.and(order))
    .executeTakeFirst();
  return row !== undefined;
}

export async function storeJobReport(db: Database, batch: string, report: JobReport, at: string): Promise<void> {
  const ledger = new JobLedger(db, at);
  const { scope, jobOrderId } = report;
  const before = await ledger.response(scope, jobOrderId);
  // Otherwise its order is gone, and the id has been used again.
  const steps = report.starts || before?.batch === batch ? report.steps : [];
  for (const { actuals, ...step } of steps) {
    const response = {
      scope,
      jobOrderId,
      batch,
      actuals: JSON.stringify(actuals),
      ended: Number(actuals.endState !== undefined),
      disposition: before?.disposition ?? PENDING,
    };
    const order = await ledger.order(jobOrderId);
    if (order?.scope === scope) await ledger.record(order, step, response);
    else
      await ledger.keepResponse({
        ...response,
        state: step.state,
        revision: (await ledger.counters(scope))?.head ?? 0,
      });
  }
  for (const { command, outcome } of report.answered) {
    ledger.receipts.keep(command, outcome);
    await ledger.answered(command, outcome);
  }
  await ledger.close();
}
