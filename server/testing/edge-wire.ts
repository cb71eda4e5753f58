/** What lies between an edge runtime and one server, with a hand on it. */
import { copyOf } from '../../engine/copy.ts';
import type { Conversation } from '../edge/conversation.ts';
import type { EdgeRequests } from '../edge/protocol.ts';
import type { Edges, EdgeSocket } from '../plant/edge/index.ts';

type Direction = 'requests' | 'answers';

export class EdgeWire {
  /** The names of the requests that reached the runtime, in order. */
  readonly asked: (keyof EdgeRequests)[] = [];
  /** Says which requests to cut the link at. */
  cutsAt: ((name: keyof EdgeRequests) => boolean) | undefined;
  readonly name: string;
  readonly #converse: () => Conversation;
  #blocked: Direction[] = [];
  /** What is on its way while the link is cut. */
  #backlog: (() => void)[] = [];
  #hangUp: (() => void) | undefined;

  constructor(name: string, converse: () => Conversation) {
    this.#converse = converse;
    this.name = name;
  }

  /** Unless it is connected, or cut off. */
  dial(edges: Edges): void {
    if (this.#hangUp || this.#blocked.length > 0) return;
    const conversation = this.#converse();
    const socket: EdgeSocket = {
      instance: this.name,
      ask: (name, request, reply) => {
        if (this.cutsAt?.(name)) this.cut();
        const sent = copyOf(request);
        this.#carry('requests', () => {
          this.asked.push(name);
          void conversation.answer(name, sent, (answer) => this.#carry('answers', () => reply(copyOf(answer))));
        });
      },
      close: () => {
        this.#hangUp = undefined;
        this.#carry('requests', () => conversation.end());
      },
    };
    this.#hangUp = edges.attach(this.name, socket);
  }

  #carry(direction: Direction, arrive: () => void): void {
    if (this.#blocked.includes(direction)) this.#backlog.push(arrive);
    else queueMicrotask(arrive);
  }

  /** Neither side is told. */
  cut(...directions: Direction[]): void {
    this.cutsAt = undefined;
    this.#blocked = directions.length > 0 ? directions : ['requests', 'answers'];
  }

  /** What was on its way arrives late. */
  mend(): void {
    this.mendLater()();
  }

  /** A new connection can be made, and what was on its way over the last arrives when the result is called. */
  mendLater(): () => void {
    const backlog = this.#backlog;
    [this.#blocked, this.#backlog] = [[], []];
    return () => backlog.forEach(queueMicrotask);
  }

  hangUp(): void {
    this.#hangUp?.();
  }
}
