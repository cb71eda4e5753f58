/** The way of a call from a binding to its commit. */
import type { Logger } from 'pino';
import { JOB_STATUS, validateOrder, validateOrderId } from '../../../engine/jobs/index.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { Failure } from '../../failure.ts';
import type { Host } from '../../host/host.ts';
import { BATCH_COMMANDS } from '../../host/job-tie.ts';
import type { Library } from '../../library/library.ts';
import { configurationRefusal, refusalOf, type Refused } from '../../store/job-ledger.ts';
import { earlierOutcome } from '../../store/job-receipts.ts';
import type { JobWrite } from '../../store/job-writes.ts';
import type { Store } from '../../store/store.ts';
import type { ConfigurationCall, JobCall, JobCommand, JobOutcome } from './contract.ts';
import { Lanes } from './lanes.ts';
import { notNow } from './outcomes.ts';
import { scopeProblem } from './scopes.ts';
import { adoptDocuments, DOCUMENTS_SCHEMA } from './work-masters.ts';
import type { WriteQueue } from './write-queue.ts';

interface CallParts {
  store: Store;
  host: Host;
  library: Library;
  log: Logger;
  queue: WriteQueue;
  /** After a refusal was recorded. */
  refused(scope: string): void;
}

function commandProblem(command: JobCommand): string | null {
  if (Buffer.byteLength(command.comment ?? '') > LIMITS.stringBytes)
    return `The Comment is over the limit of ${LIMITS.stringBytes} bytes`;
  const carriesOrder = 'order' in command;
  // No order has an id against the rule, so in any other command it is merely unknown.
  if (!carriesOrder && command.jobOrderId !== '') return null;
  const verdict = carriesOrder ? validateOrder(command.order) : validateOrderId(command.jobOrderId);
  return verdict.ok ? null : verdict.message;
}

/** PostgreSQL could not index one of any length. What an earlier release took can still be removed. */
function entryProblem({ entry, remove }: ConfigurationCall): string | null {
  return remove || entry.id.length <= LIMITS.nameCharacters
    ? null
    : `An id has at most ${LIMITS.nameCharacters} characters`;
}

export class Calls {
  readonly #parts: CallParts;
  readonly #lanes = new Lanes();

  constructor(parts: CallParts) {
    this.#parts = parts;
  }

  async command(command: JobCommand): Promise<JobOutcome> {
    const { scope, operation } = command;
    const problem = scopeProblem(scope) ?? commandProblem(command);
    const refused = problem && refusalOf(command, { status: JOB_STATUS.InvalidRequest, reason: problem });
    const outcome = await this.#lanes[BATCH_COMMANDS[operation] ? 'block' : 'pass'](scope, () =>
      this.#write(refused ? { refused, call: command } : { command }),
    );
    if (outcome.status !== JOB_STATUS.Success) this.#report(refusalOf(command, outcome));
    return outcome;
  }

  async configure(call: ConfigurationCall): Promise<JobOutcome> {
    const { scope, entry, remove } = call;
    const problem = scopeProblem(scope) ?? entryProblem(call);
    const carries = entry.kind === 'workmaster' && !remove && entry.value.dataSchema === DOCUMENTS_SCHEMA;
    const outcome = await this.#lanes[carries ? 'block' : 'pass'](scope, async () => {
      if (problem) return this.#refuseConfiguration(call, problem);
      if (!carries) return this.#write({ configuration: call, carried: null });
      const { store, library } = this.#parts;
      // Or an old call that comes again would make its documents the latest versions once more.
      const earlier = await earlierOutcome(store.reads, call);
      if (earlier) return earlier;
      try {
        const carried = await adoptDocuments(library, entry.value, call.actor);
        return await this.#write({ configuration: call, carried: JSON.stringify(carried) });
      } catch (error) {
        if (!(error instanceof Failure) || error.code === 'unavailable') throw error;
        return this.#refuseConfiguration(call, `${entry.id}: ${error.message}`);
      }
    });
    if (outcome.status !== JOB_STATUS.Success) this.#report(configurationRefusal(call, outcome));
    return outcome;
  }

  async refuse(refused: Refused): Promise<void> {
    await this.#parts.queue.add({ refused }).catch((error: unknown) => {
      this.#parts.log.error({ err: error }, 'A refusal could not be recorded');
    });
    this.#report(refused);
  }

  /** Resolves once the scope's calls so far have taken effect, so that a query sees them. */
  async caughtUp(scope: string): Promise<void> {
    await this.#lanes.pass(scope, () => this.#parts.queue.drained());
  }

  async settle(): Promise<void> {
    await this.#lanes.idle();
    await this.#parts.queue.drained();
  }

  #refuseConfiguration(call: ConfigurationCall, reason: string): Promise<JobOutcome> {
    const { scope, actor, delivery }: JobCall = call;
    const refused = configurationRefusal(call, { status: JOB_STATUS.InvalidRequest, reason });
    return this.#write({ refused, call: { scope, actor, delivery } });
  }

  async #write(write: JobWrite): Promise<JobOutcome> {
    const answer = await this.#parts.queue.add(write);
    if ('status' in answer) return answer;
    if (!('command' in write)) throw new Error('Only a command is passed on to a batch');
    const { command } = write;
    try {
      return await this.#parts.host.commandJob(answer.batch, command);
    } catch (error) {
      // A batch that cannot be loaded would fail in the same way however often the call was delivered.
      if (!(error instanceof Failure && error.code === 'internal')) throw error;
      const refused = refusalOf(command, { status: notNow(command.version), reason: error.message });
      return this.#write({ refused, call: command });
    }
  }

  #report({ reason, comment: _comment, ...about }: Refused): void {
    this.#parts.log.warn(about, `A job call was refused: ${reason}`);
    this.#parts.refused(about.scope);
  }
}
