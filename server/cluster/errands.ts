/** The receiving end of the letters between nodes. */
import type { Request } from '../../engine/phase/index.ts';
import { timestamp } from '../clock.ts';
import { Failure, type FailureCode } from '../failure.ts';
import type { ReceiptStub } from '../host/callers.ts';
import { Elsewhere, type Desk } from '../host/desk.ts';
import type { HostParts } from '../host/parts.ts';
import { batchTarget, phaseTarget, type Target } from '../host/targets.ts';
import type { JobCommand } from '../jobs/index.ts';
import { inChunks } from '../store/chunks.ts';
import type { LetterRow } from '../store/node-schema.ts';
import type { ReviewFact } from '../store/review-schema.ts';
import { DORMANT_STATES } from '../store/run-writes.ts';
import { fromJson } from '../store/schema.ts';
import { StoreError } from '../store/store.ts';
import type { Cluster } from './cluster.ts';

/** Longer than a failover. An older letter is never taken, or a command could act long after it was given up for lost. */
export const LETTER_MS = 20_000;

export type Errand =
  | { kind: 'request'; noun: Target<unknown>['noun']; id: string; request: Request }
  | { kind: 'job'; ordered: JobCommand }
  | { kind: 'review'; fact: ReviewFact };

export interface Contents {
  errand: Errand;
  stub: ReceiptStub;
}

export type Answer = { result: unknown } | { code: FailureCode; message: string; causes: Failure['causes'] };

type ErrandParts = HostParts & { cluster: Cluster; desk: Desk };

export class Errands {
  readonly #parts: ErrandParts;

  constructor(parts: ErrandParts) {
    this.#parts = parts;
  }

  /** Takes the letters for this node's runs, and sets about them. */
  async take(): Promise<void> {
    const { cluster, store, clock } = this.#parts;
    const waiting = await store.reads
      .selectFrom('letters')
      .innerJoin('runs', 'runs.id', 'runId')
      .select(['letters.id', 'runId', 'owner', 'state'])
      .where('taker', 'is', null)
      .where('sentAt', '>', new Date(clock.now().wallMs - LETTER_MS).toISOString())
      .orderBy('sentAt')
      .execute();
    const own = waiting.filter(
      ({ runId, owner, state }) =>
        owner === cluster.id ||
        (!cluster.membership.has(owner) && DORMANT_STATES.includes(state) && cluster.isMine(runId, 'engine')),
    );
    await inChunks(own, async (some) => {
      const ids = some.map(({ id }) => id);
      const letters = await store.write('takeLetters', ids, cluster.id, timestamp(clock));
      for (const letter of letters.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))) void this.#attend(letter);
    });
  }

  async #attend({ id, runId, errand: json }: LetterRow): Promise<void> {
    const { cluster, store, log, desk } = this.#parts;
    let answer: Answer | null;
    try {
      const { errand, stub } = fromJson<Contents>(json);
      const result = await desk.once(stub, () => this.#carryOut(runId, errand, stub));
      // Objections are the one result that has no receipt.
      if (errand.kind !== 'review') return cluster.rounds.soon();
      answer = { result };
    } catch (error) {
      answer = this.#answerTo(error);
    }
    // The sender then gives up in time, and says that it does not know.
    await store
      .write('answerLetter', id, cluster.id, answer && JSON.stringify(answer))
      .catch((error: unknown) => log.debug({ err: error }, 'A request from another node could not be answered'));
  }

  #carryOut(run: string, errand: Errand, stub: ReceiptStub): Promise<unknown> {
    const { desk } = this.#parts;
    if (errand.kind === 'review') return desk.keepReviewAct(errand.fact, stub);
    if (errand.kind === 'job') return desk.commandJob(run, errand.ordered, stub);
    const target = (errand.noun === 'phase' ? phaseTarget : batchTarget)(errand.id);
    return desk.request<unknown>(target, errand.request, stub);
  }

  /** Null if it is for whoever owns the run next. */
  #answerTo(error: unknown): Answer | null {
    if (error instanceof Elsewhere || error instanceof StoreError) return null;
    if (error instanceof Failure)
      return error.code === 'unavailable' ? null : { code: error.code, message: error.message, causes: error.causes };
    this.#parts.log.error({ err: error }, 'A request from another node failed');
    return { code: 'internal', message: 'The node that owns the run failed; its log says why', causes: {} };
  }
}
