import { JOB_STATUS, type JobStatus, type JobVersion } from '../../../engine/jobs/index.ts';
import type { JobCommand, JobOutcome } from './contract.ts';

export const SUCCESS: JobOutcome = { status: JOB_STATUS.Success, reason: null };

export function unknownOrder(scope: string, id: string): JobOutcome {
  return { status: JOB_STATUS.UnknownJobOrderId, reason: `There is no order ${id} in the scope ${scope}` };
}

/** How each version says that a command does not apply just now. */
export function notNow(version: JobVersion): JobStatus {
  return version === 'v1' ? JOB_STATUS.InvalidCommand : JOB_STATUS.InvalidStatus;
}

export function orderIdOf(command: JobCommand): string {
  return 'order' in command ? command.order.id : command.jobOrderId;
}
