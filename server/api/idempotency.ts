import { LIMITS } from '../../engine/limits.ts';
import { actorOf, type Principal } from '../accounts/authenticator.ts';
import { timestamp } from '../clock.ts';
import { Failure } from '../failure.ts';
import { OUTCOME, type Outcome } from '../host/callers.ts';
import type { Site } from '../site.ts';
import { sha256 } from '../store/chain.ts';
import { findReceipt } from '../store/receipts.ts';
import { fromJson, type ReceiptRow } from '../store/schema.ts';
import { Turns } from '../turns.ts';
import { replyTo, type Reply } from './problems.ts';
import type { RawCall } from './route.ts';

const RECEIPT_MS = 24 * 3_600_000;
const PASSWORD_FIELDS = new Set(['password', 'newPassword']);

export interface KeyedRequest {
  key: string;
  principal: Principal;
  url: string;
  body: unknown;
}

/** A quick hash of a password would be a way to guess it, so that is left out. */
function fingerprintOf({ url, body }: KeyedRequest): string {
  try {
    return sha256(
      JSON.stringify([url, body], (field, value: unknown) => (PASSWORD_FIELDS.has(field) ? undefined : value)),
    );
  } catch {
    throw new Failure('invalid-request', 'The body is nested too deeply');
  }
}

function replyFrom({ status, body }: ReceiptRow): Reply {
  return status === OUTCOME ? replyTo(fromJson<Outcome<unknown>>(body)) : { status, body: fromJson(body) };
}

/**
 * Answers a repeated `Idempotency-Key` as it was answered before. A request that throws has changed nothing, or has
 * stored its receipt along with the change, so it may safely be tried again.
 */
export class Idempotency {
  readonly #site: Site;
  readonly #turns: Turns;

  constructor(site: Site) {
    this.#site = site;
    this.#turns = site.cluster?.turns ?? new Turns();
  }

  once(request: KeyedRequest, handle: (receipt: RawCall['receipt']) => Promise<Reply>): Promise<Reply> {
    if (request.key.length > LIMITS.nameCharacters) {
      throw new Failure('invalid-request', `Idempotency-Key is over the limit of ${LIMITS.nameCharacters} characters`);
    }
    const { store, clock } = this.#site;
    const key = `${actorOf(request.principal)} ${request.key}`;
    const fingerprint = fingerprintOf(request);
    return this.#turns.take(`key ${key}`, async () => {
      const earlier = await findReceipt(store.reads, { key, fingerprint }, timestamp(clock));
      if (earlier) return replyFrom(earlier);

      let taken = false;
      const receipt = ({ status, body = null }: Reply): ReceiptRow => {
        taken = true;
        const expiresAt = new Date(clock.now().wallMs + RECEIPT_MS).toISOString();
        return { key, fingerprint, status, body: JSON.stringify(body), expiresAt };
      };
      const reply = await handle(receipt);
      if (!taken) await store.write('keepReceipt', receipt(reply));
      return reply;
    });
  }
}
