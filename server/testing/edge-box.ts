/** The real edge runtime beside a controller in memory, on a clock of its own, with a hand on its link to the server. */
import { setImmediate } from 'node:timers/promises';
import { pino } from 'pino';
import { Conversation } from '../edge/conversation.ts';
import { EdgeStore } from '../edge/edge-store.ts';
import { EdgeRuntime } from '../edge/runtime.ts';
import { VirtualClock } from '../virtual-clock.ts';
import { Controller } from './controller.ts';
import { EdgeWire } from './edge-wire.ts';

export class EdgeBox extends EdgeWire {
  readonly controller = new Controller();
  readonly #folder: string;
  #clock: VirtualClock;
  #store!: EdgeStore;
  #runtime!: EdgeRuntime;

  constructor(name: string, folder: string, wallMs: number) {
    super(name, () => this.#converse());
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

  #converse(): Conversation {
    return new Conversation(this.#runtime);
  }

  /** For a link to one more node. */
  addWire(): EdgeWire {
    return new EdgeWire(this.name, () => this.#converse());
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
