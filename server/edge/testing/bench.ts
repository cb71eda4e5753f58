/** An edge runtime in virtual time, on a real database, with a server's voice and equipment in memory. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { admitted } from '../../../engine/admission/testing/documents.ts';
import { armingOf } from '../../../engine/edge/index.ts';
import { createRun, planPhase, planUnit, type Scalar, type TagReading, type Verdict } from '../../../engine/index.ts';
import type { Device, Objection } from '../../plant/device.ts';
import { VirtualClock } from '../../virtual-clock.ts';
import { Conversation } from '../conversation.ts';
import { EdgeStore } from '../edge-store.ts';
import type { ArmOrder, Authority, EdgeAnswer, EdgeRequests, EdgeState, EdgeUnit } from '../protocol.ts';
import { EdgeRuntime } from '../runtime.ts';

export const HEARTBEAT_MS = 3_000;
export const VALVE = 'tank/xv.CMD';

const DOCUMENTS = admitted(readFileSync(new URL('line.yaml', import.meta.url), 'utf8'));
const PHASES = DOCUMENTS.filter((document) => document.kind === 'PhaseTemplate');
const UNITS = DOCUMENTS.filter((document) => document.kind === 'Unit');

function valueOf<Value>(verdict: Verdict<Value>): Value {
  if (!verdict.ok) throw new Error(JSON.stringify(verdict));
  return verdict.value;
}

export function edgeUnit(name: string, version = 1): EdgeUnit {
  const connection = { endpoint: 'opc.tcp://plc', edge: { name: 'line' } };
  return { version, plan: { ...planUnit({ ...UNITS[0]!, metadata: { name } }), connection } };
}

/** For a phase that runs on the tank. */
export function orderFor(template: string, parameters: Record<string, Scalar> = {}): ArmOrder {
  const phase = PHASES.find(({ metadata }) => metadata.name === template)!;
  const plan = valueOf(planPhase(phase, { unit: UNITS[0]!, units: [] }));
  const { run } = valueOf(createRun(plan, parameters, 'operator', { wallMs: 0, monotonicMs: 0 }));
  const arming = armingOf(plan, { ...run, state: 'Running' }, ['tank']);
  return { id: template, path: null, units: ['tank'], arming, heartbeatMs: HEARTBEAT_MS };
}

export class Bench {
  readonly folder = mkdtempSync(join(tmpdir(), 'phaseline-edge-'));
  /** As `address=value`, or a service's name, in the order of landing. */
  readonly landed: string[] = [];
  clock = new VirtualClock(Date.UTC(2030, 0, 1));
  conversation!: Conversation;
  state!: EdgeState;
  readonly #values = new Map<string, Scalar>();
  #queue: (() => void)[] | undefined;
  #stop!: () => Promise<void>;
  #runtime!: EdgeRuntime;

  static async start(...units: string[]): Promise<Bench> {
    const bench = new Bench();
    bench.#boot();
    onTestFinished(() => bench.#stop().then(() => rmSync(bench.folder, { recursive: true })));
    await bench.ask(
      'units',
      ['tank', ...units].map((name) => edgeUnit(name)),
    );
    return bench;
  }

  #boot(): void {
    const log = pino({ level: 'silent' });
    const store = new EdgeStore(this.folder, log);
    const devices = { open: () => this.#device(), probe: () => Promise.reject(new Error('There is no server')) };
    const runtime = (this.#runtime = new EdgeRuntime({ store, devices, clock: this.clock, log }));
    this.#stop = () => runtime.close().then(() => store.close());
    this.connect();
  }

  #device(): Device {
    const read = (address: string): TagReading => ({ good: true, value: this.#values.get(address) ?? 0 });
    const send = (what: string, objection: Objection, land = (): unknown => null): Promise<string | undefined> =>
      new Promise((resolve) => {
        const go = (): void => {
          const objected = objection();
          if (!objected) this.landed.push(what);
          if (!objected) land();
          resolve(objected);
        };
        if (this.#queue) this.#queue.push(go);
        else go();
      });
    return {
      session: 'session',
      problem: null,
      read,
      readBack: (addresses) => Promise.resolve(addresses.map(read)),
      write: (address, value, objection) =>
        send(`${address}=${value}`, objection, () => this.#values.set(address, value)),
      call: ({ service }, objection) => send(service, objection).then((failure) => ({ failure })),
      close: () => Promise.resolve(),
    };
  }

  connect(): void {
    this.conversation = new Conversation(this.#runtime);
  }

  /** What was queued for the equipment is lost, and the monotonic clock starts anew. */
  async restart(): Promise<void> {
    await this.#stop();
    this.#queue = undefined;
    this.clock = new VirtualClock(this.clock.wallMs + 10_000);
    this.#boot();
  }

  async ask<Name extends keyof EdgeRequests>(name: Name, request: EdgeRequests[Name][0]) {
    const { answer, state } = await new Promise<EdgeAnswer<Name>>((resolve, reject) => {
      this.conversation.answer(name, structuredClone(request), resolve).catch(reject);
    });
    this.state = state;
    return answer;
  }

  async look(): Promise<EdgeState> {
    await this.ask('beat', []);
    return this.state;
  }

  /** With the terms that it was last told. */
  authority(lease: Partial<Authority> = {}, units = ['tank']): Authority {
    const known = this.state.units.filter(({ name }) => units.includes(name));
    return { run: 'run', epoch: 1, terms: known.map(({ name, term }) => [name, term ?? '']), ...lease };
  }

  arm(order: ArmOrder, authority = this.authority({}, order.units)) {
    return this.ask('arm', { authority, order });
  }

  open(armed: string | null, authority = this.authority()) {
    return this.ask('write', { authority, armed, address: VALVE, value: true });
  }

  pass(ms: number): Promise<void> {
    return this.clock.run(ms, () => setImmediate());
  }

  /** The equipment takes nothing until the returned function is called. */
  stall(): () => void {
    const queue: (() => void)[] = (this.#queue = []);
    return () => {
      this.#queue = undefined;
      for (const go of queue) go();
    };
  }

  /** Every commit fails until the returned function is called. */
  fillDisk(): () => void {
    const execute = (sql: string): void => void new Sqlite(join(this.folder, 'edge.db')).exec(sql).close();
    execute("create trigger no_room before insert on rows begin select raise(abort, 'the disk is full'); end");
    return () => execute('drop trigger no_room');
  }
}
