import { randomUUID } from 'node:crypto';
import type { CallOutcome, LocalHold, ServiceCall, TagReading } from '../../../engine/phase/io.ts';
import type { Clock } from '../../clock.ts';
import type { Authority, EdgeAnswer, EdgeRequests, EdgeState, EdgeUnitState } from '../../edge/protocol.ts';
import type { Objection } from '../device.ts';

/** An open socket to a runtime that has signed in. Requests arrive in order, and none is kept for another socket. */
export interface EdgeSocket {
  ask<Name extends keyof EdgeRequests>(
    name: Name,
    request: EdgeRequests[Name][0],
    reply: (answer: EdgeAnswer<Name>) => void,
  ): void;
  close(): void;
  /** Which start of the runtime it is. */
  readonly instance: string;
}

/** A connection to one runtime, and all that it has told over it. Nothing of that outlives the connection. */
export class EdgeLink {
  readonly id = randomUUID();
  readonly readings = new Map<string, TagReading>();
  readonly holds = new Map<string, { run: string; units: string[]; hold: LocalHold }>();
  units = new Map<string, EdgeUnitState>();
  readonly #socket: EdgeSocket;
  readonly #clock: Clock;
  readonly #unanswered = new Set<(answer: undefined) => void>();
  /** The calls that are under way and not withdrawn, by id. */
  readonly #calls = new Map<string, Objection>();
  readonly #openedMs: number;
  /** When the latest request to be answered was sent. An answer can be held up on its way, so its arrival proves less. */
  #askedMs = -Infinity;
  #closed = false;

  constructor(socket: EdgeSocket, clock: Clock) {
    this.#socket = socket;
    this.#clock = clock;
    this.#openedMs = clock.now().monotonicMs;
  }

  get instance(): string {
    return this.#socket.instance;
  }

  /** How old its knowledge may be. Infinite until the first answer. */
  get ageMs(): number {
    return this.#clock.now().monotonicMs - this.#askedMs;
  }

  get silentMs(): number {
    return this.#clock.now().monotonicMs - Math.max(this.#askedMs, this.#openedMs);
  }

  /** Gives undefined if the connection ends first. */
  ask<Name extends keyof EdgeRequests>(
    name: Name,
    request: EdgeRequests[Name][0],
  ): Promise<EdgeRequests[Name][1] | undefined> {
    if (this.#closed) return Promise.resolve(undefined);
    const sentMs = this.#clock.now().monotonicMs;
    return new Promise((resolve) => {
      this.#unanswered.add(resolve);
      this.#socket.ask(name, request, ({ answer, state }) => {
        if (!this.#unanswered.delete(resolve)) return;
        this.#askedMs = Math.max(this.#askedMs, sentMs);
        this.#learn(state);
        resolve(answer);
      });
    });
  }

  call(authority: Authority, call: ServiceCall, objection: Objection): Promise<CallOutcome | undefined> {
    const id = randomUUID();
    this.#calls.set(id, objection);
    return this.ask('call', { authority, id, call }).finally(() => this.#calls.delete(id));
  }

  /** The runtime cannot ask a call's objection, so it is told. */
  withdrawCalls(): void {
    for (const [id, objection] of this.#calls) {
      const reason = objection();
      if (reason === undefined) continue;
      this.#calls.delete(id);
      void this.ask('withdraw', { id, reason });
    }
  }

  #learn({ units, readings, holds, joined }: EdgeState): void {
    this.units = new Map(units.map((unit) => [unit.name, unit]));
    for (const [address, reading] of readings) this.readings.set(address, reading);
    for (const report of holds) this.holds.set(report.hold.id, report);
    for (const id of joined) this.holds.delete(id);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    for (const resolve of this.#unanswered) resolve(undefined);
    this.#unanswered.clear();
    this.#socket.close();
  }
}
