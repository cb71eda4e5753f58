import type { TagReading } from '../../engine/phase/io.ts';
import type { Objection } from '../plant/device.ts';
import type { EdgeAnswer, EdgeRequests, EdgeState } from './protocol.ts';
import type { EdgeRuntime, Handlers } from './runtime.ts';

function same(a: TagReading, b: TagReading | undefined): boolean {
  return a.good ? b?.good === true && a.value === b.value : b?.good === false && a.reason === b.reason;
}

/** One connection's requests, and what it has been told so far. */
export class Conversation {
  readonly #runtime: EdgeRuntime;
  #readings = new Map<string, TagReading>();
  #holds = new Set<string>();
  #ended = false;
  readonly #caller: Objection = () => (this.#ended ? 'the link to the server has ended' : undefined);

  constructor(runtime: EdgeRuntime) {
    this.#runtime = runtime;
  }

  /** Requests begin in the order of asking. The state is taken as the reply leaves, so replies never go back in time. */
  async answer<Name extends keyof EdgeRequests>(
    name: Name,
    request: EdgeRequests[Name][0],
    reply: (answer: EdgeAnswer<Name>) => void,
  ): Promise<void> {
    const handlers: Handlers = this.#runtime;
    this.#runtime.tripOverdue();
    const answer = await handlers[name](request, this.#caller);
    reply({ answer, state: this.#news() });
  }

  /** What it asked for and has not gone out yet never will, since the server has given it up. */
  end(): void {
    this.#ended = true;
    this.#runtime.hungUp(this.#caller);
  }

  #news(): EdgeState {
    const { units, readings, holds } = this.#runtime.state();
    const waiting = new Set(holds.map(({ hold }) => hold.id));
    const news = {
      units,
      readings: readings.filter(([address, reading]) => !same(reading, this.#readings.get(address))),
      holds: holds.filter(({ hold }) => !this.#holds.has(hold.id)),
      joined: [...this.#holds].filter((id) => !waiting.has(id)),
    };
    this.#readings = new Map(readings);
    this.#holds = waiting;
    return news;
  }
}
