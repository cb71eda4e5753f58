import { LIMITS } from '../../../engine/limits.ts';
import { messageOf } from '../../failure.ts';
import type { Remote } from '../../jobs/opcua/remote.ts';
import { within } from './deadline.ts';
import type { ClientThread, Dialled, Dialling, SessionRequests } from './wire.ts';

/** Loading node-opcua and making a key are part of the first attempt. */
const DIAL_MS = 60_000;

type Answer<Name extends keyof SessionRequests> = Awaited<ReturnType<SessionRequests[Name]>>;

/** One attempt to connect, and the session that comes of it. Once it is lost, it is never used again. */
export class Link {
  /** Why it has ended. */
  problem: string | undefined;
  onChanged: ((indexes: number[]) => void) | undefined;
  readonly ended: Promise<void>;
  readonly #id: number;
  readonly #thread: Remote<ClientThread>;
  readonly #waiting = new Set<(error: Error) => void>();
  #announceEnd = (): void => {};

  constructor(id: number, thread: Remote<ClientThread>) {
    this.#id = id;
    this.#thread = thread;
    this.ended = new Promise((resolve) => (this.#announceEnd = resolve));
  }

  async dial(dialling: Dialling): Promise<Dialled> {
    const attempt = this.#thread('dial', this.#id, dialling);
    // It may get through after it was given up.
    void attempt.then(() => (this.problem === undefined ? undefined : this.#thread('hangUp', this.#id, true)));
    try {
      const dialled = await this.#await(DIAL_MS, attempt);
      if (dialled.ok) await this.ask('survey');
      else this.lose(dialled.problem);
      return dialled;
    } catch (error) {
      return { ok: false, problem: `Cannot connect to ${dialling.connection.endpoint}: ${messageOf(error)}` };
    }
  }

  /** A rejection means that the link has ended. */
  ask<Name extends keyof SessionRequests>(
    name: Name,
    ...args: Parameters<SessionRequests[Name]>
  ): Promise<Answer<Name>> {
    return this.askWithin(LIMITS.equipmentReplyMs, name, ...args);
  }

  askWithin<Name extends keyof SessionRequests>(
    limitMs: number,
    name: Name,
    ...args: Parameters<SessionRequests[Name]>
  ): Promise<Answer<Name>> {
    if (this.problem !== undefined) return Promise.reject(new Error(this.problem));
    return this.#await(limitMs, this.#thread('request', this.#id, name, args) as Promise<Answer<Name>>);
  }

  lose(problem: string): void {
    if (this.#end(problem)) void this.#thread('hangUp', this.#id, false);
  }

  async close(): Promise<void> {
    if (!this.#end('the connection was closed')) return;
    await within(LIMITS.equipmentReplyMs, '', this.#thread('hangUp', this.#id, true)).catch(() => {});
  }

  #end(problem: string): boolean {
    if (this.problem !== undefined) return false;
    this.problem = problem;
    for (const reject of this.#waiting) reject(new Error(problem));
    this.#announceEnd();
    return true;
  }

  #await<Result>(limitMs: number, work: Promise<Result>): Promise<Result> {
    const unlessEnded = new Promise<Result>((resolve, reject) => {
      this.#waiting.add(reject);
      work.then(resolve, reject).finally(() => this.#waiting.delete(reject));
    });
    return within(limitMs, `it did not answer within ${limitMs / 1_000} s`, unlessEnded).catch((error: unknown) => {
      this.lose(messageOf(error).replace(/\s+/g, ' ').trim());
      throw new Error(this.problem);
    });
  }
}
