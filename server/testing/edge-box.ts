/** The real edge runtime beside a controller in memory, on a clock of its own, with a hand on its link to the server. */
import { setImmediate } from 'node:timers/promises';
import { pino } from 'pino';
import { Conversation } from '../edge/conversation.ts';
import { EdgeStore } from '../edge/edge-store.ts';
import type { EdgeRequests } from '../edge/protocol.ts';
import { EdgeRuntime } from '../edge/runtime.ts';
import type { Edges, EdgeSocket } from '../plant/edge/index.ts';
import { VirtualClock } from '../virtual-clock.ts';
import { Controller } from './controller.ts';

type Direction = 'requests' | 'answers';

function overTheWire<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value)) as Value;
}

export class EdgeBox {
  readonly controller = new Controller();
  /** The names of the requests that reached it, in order. */
  readonly asked: (keyof EdgeRequests)[] = [];
  /** Says which requests to cut the link at. */
  cutsAt: ((name: keyof EdgeRequests) => boolean) | undefined;
  readonly #name: string;
  readonly #folder: string;
  #clock: VirtualClock;
  #store!: EdgeStore;
  #runtime!: EdgeRuntime;
  #blocked: Direction[] = [];
  /** What is on its way while the link is cut. */
  #backlog: (() => void)[] = [];
  #hangUp: (() => void) | undefined;

  constructor(name: string, folder: string, wallMs: number) {
    this.#name = name;
    this.#folder = folder;
    this.#clock = new VirtualClock(wallMs);
    this.#boot();
  }

  get guarded(): string[] {
    return this.#runtime.guarded;
  }

  #boot(): void {
    const log = pino({ level: 'silent' });
    this.#store = new EdgeStore(this.#folder, log);
    this.#runtime = new EdgeRuntime({ store: this.#store, devices: this.controller, clock: this.#clock, log });
  }

  /** Unless it is connected, or cut off. */
  dial(edges: Edges): void {
    if (this.#hangUp || this.#blocked.length > 0) return;
    const conversation = new Conversation(this.#runtime);
    const socket: EdgeSocket = {
      ask: (name, request, reply) => {
        if (this.cutsAt?.(name)) this.cut();
        const sent = overTheWire(request);
        this.#carry('requests', () => {
          this.asked.push(name);
          void conversation.answer(name, sent, (answer) => this.#carry('answers', () => reply(overTheWire(answer))));
        });
      },
      close: () => {
        this.#hangUp = undefined;
        this.#carry('requests', () => conversation.end());
      },
    };
    this.#hangUp = edges.attach(this.#name, socket);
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

  async restart(): Promise<void> {
    this.hangUp();
    await this.stop();
    this.#clock = new VirtualClock(this.#clock.wallMs);
    this.#boot();
  }

  async stop(): Promise<void> {
    await this.#runtime.close();
    this.#store.close();
  }

  pass(ms: number): Promise<void> {
    return this.#clock.run(ms, () => setImmediate());
  }
}
