import { randomUUID } from 'node:crypto';
import { timestamp, type Clock } from '../clock.ts';
import { Failure } from '../failure.ts';
import type { ReceiptStub } from '../host/callers.ts';
import { NO_ENGINE } from '../host/vetoes.ts';
import { inChunks } from '../store/chunks.ts';
import { fromJson } from '../store/schema.ts';
import type { Cluster } from './cluster.ts';
import { LETTER_MS, type Answer, type Contents, type Errand } from './errands.ts';

/** The receipt of a letter without an `Idempotency-Key` has only to outlast the letter. */
const RECEIPT_MS = 10 * LETTER_MS;
/** How long a stopping node waits for the answers that are still out. */
const FAREWELL_MS = 1_000;

interface Awaited {
  receipt: string;
  /** With undefined, no answer is waited for any longer. */
  end(answer: Answer | undefined): void;
}

/**
 * Takes a request to the node that owns the run, as a row in the store. The commit that records the request stores a
 * receipt too, so it is carried out once, whichever nodes die meanwhile.
 */
export class Post {
  readonly #cluster: Cluster;
  readonly #clock: Clock;
  readonly #awaited = new Map<string, Awaited>();
  readonly #sending = new Set<Promise<unknown>>();
  #closed = false;

  constructor(cluster: Cluster, clock: Clock) {
    this.#cluster = cluster;
    this.#clock = clock;
    cluster.follow(() =>
      inChunks([...this.#awaited], async (some) => {
        for (const [id, answer] of await this.#answers(some)) this.#awaited.get(id)?.end(answer);
      }),
    );
  }

  async send<Result>(runId: string, errand: Errand, given?: ReceiptStub): Promise<Result> {
    if (this.#closed) throw new Failure('unavailable', 'This node is stopping. Nothing was done');
    if (this.#cluster.membership.serving('engine').length === 0)
      throw new Failure('unavailable', `${NO_ENGINE}. Nothing was done`);
    const id = randomUUID();
    const expiresAt = new Date(this.#clock.now().wallMs + RECEIPT_MS).toISOString();
    const sent = this.#exchange(id, runId, {
      errand,
      stub: given ?? { key: `letter ${id}`, fingerprint: '', expiresAt },
    });
    this.#sending.add(sent);
    const answer = await sent.finally(() => this.#sending.delete(sent));
    if ('result' in answer) return answer.result as Result;
    throw new Failure(answer.code, answer.message, answer.causes);
  }

  async #exchange(id: string, runId: string, contents: Contents): Promise<Answer> {
    const { store, id: sender } = this.#cluster;
    const receipt = contents.stub.key;
    const letter = { id, runId, sender, taker: null, receipt, errand: JSON.stringify(contents), answer: null };
    let untaken = false;
    try {
      await store.write('postLetter', { ...letter, sentAt: timestamp(this.#clock) });
      const answered = await this.#await(id, receipt);
      if (answered) {
        store.write('removeLetter', id).catch(() => {});
        return answered;
      }
      untaken = await store.write('removeLetter', id);
      const late = (await this.#answers([[id, { receipt }]])).get(id);
      if (late) return late;
    } catch {
      untaken = false;
      store.write('removeLetter', id).catch(() => {});
    }
    const fate = untaken ? 'Nothing was done' : 'It is not known whether this was stored';
    throw new Failure('unavailable', `The node that owns the run has not answered. ${fate}`);
  }

  #await(id: string, receipt: string): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      const end: Awaited['end'] = (answer) => {
        cancel();
        this.#awaited.delete(id);
        resolve(answer);
      };
      const cancel = this.#clock.after(this.#closed ? FAREWELL_MS : LETTER_MS, () => end(undefined));
      this.#awaited.set(id, { receipt, end });
      this.#cluster.rounds.soon();
    });
  }

  async #answers(letters: [id: string, Pick<Awaited, 'receipt'>][]): Promise<Map<string, Answer>> {
    const { reads } = this.#cluster.store;
    const [ids, keys] = [letters.map(([id]) => id), letters.map(([, { receipt }]) => receipt)];
    const [receipts, answered] = await Promise.all([
      reads
        .selectFrom('receipts')
        .select(['key', 'body'])
        .where('key', 'in', keys)
        .where('expiresAt', '>', timestamp(this.#clock))
        .execute(),
      reads.selectFrom('letters').select(['id', 'answer']).where('id', 'in', ids).execute(),
    ]);
    const answers = new Map<string, Answer>();
    for (const { id, answer } of answered) if (answer) answers.set(id, fromJson<Answer>(answer));
    for (const { key, body } of receipts) answers.set(ids[keys.indexOf(key)] ?? '', { result: fromJson(body) });
    return answers;
  }

  /** While the rounds still run. */
  async close(): Promise<void> {
    this.#closed = true;
    const cancel = this.#clock.after(FAREWELL_MS, () => this.#awaited.forEach((awaited) => awaited.end(undefined)));
    await Promise.allSettled(this.#sending);
    cancel();
  }
}
