/** Several nodes in one process, on one real store. Each has its own virtual clocks, and can die, freeze or lose the store. */
import { setImmediate } from 'node:timers/promises';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import type { StateCommand } from '../../engine/documents/model.ts';
import { TIMING } from '../../engine/limits.ts';
import type { Request } from '../../engine/phase/index.ts';
import { Cluster, type Bell } from '../cluster/cluster.ts';
import { batchTarget, phaseTarget } from '../host/targets.ts';
import { readJournal } from '../records/runs.ts';
import { Site } from '../site.ts';
import { NODE_ROLES, type NodeRole } from '../store/node-schema.ts';
import { openStore } from '../store/open.ts';
import type { Place } from '../store/place.ts';
import { StoreError, type Store } from '../store/store.ts';
import type { WriteName } from '../store/writes.ts';
import { VirtualClock } from '../virtual-clock.ts';
import { Controller } from './controller.ts';
import { temporaryPlace } from './places.ts';
import { NEVER, RECIPES_YAML, RIG_YAML, SIGNATURE, WORKERS } from './rig.ts';

const SLICE_MS = TIMING.scanMs;
const STEP_MS = 20;

export class TestNode {
  readonly site: Site;
  readonly cluster: Cluster;
  readonly clock: VirtualClock;
  /** Dead or frozen: no timer fires, and no answer of the store arrives. */
  still = false;
  cutOff = false;
  /** It freezes when this says so of a write that the store has just made. */
  freezesAfter: ((name: WriteName, args: unknown[]) => boolean) | undefined;
  #thaw: (() => void)[] = [];

  constructor(nodes: Nodes, roles: readonly NodeRole[], wallMs: number) {
    const write = (async (name, ...args) => {
      if (this.cutOff) throw new StoreError('connection refused');
      if (this.still) await this.#thawed();
      const result = await nodes.store.write(name, ...args);
      if (this.freezesAfter?.(name, args)) [this.still, this.freezesAfter] = [true, undefined];
      if (this.still) await this.#thawed();
      return result;
    }) as Store['write'];
    const parts = { clock: (this.clock = new VirtualClock(wallMs)), log: pino({ level: 'silent' }) };
    const cluster = new Cluster({ ...parts, store: { ...nodes.store, write }, roles, bell: nodes.bell });
    this.cluster = cluster;
    const driver = nodes.controller;
    this.site = new Site({ ...parts, store: cluster.store, cluster, driver, workers: WORKERS, thresholds: TIMING });
  }

  #thawed(): Promise<void> {
    for (const notice of this.#onFreeze.splice(0)) notice();
    return new Promise((resolve) => this.#thaw.push(resolve));
  }

  readonly #onFreeze: (() => void)[] = [];

  thaw(): void {
    this.still = false;
    for (const resume of this.#thaw.splice(0)) resume();
  }

  async settle(): Promise<void> {
    const { cluster, site } = this;
    const settled = async () => {
      await cluster.membership.renewing;
      await site.jobs.settle();
      await site.host.settle();
      await cluster.rounds.settle();
      await site.host.settle();
    };
    if (!this.still) await Promise.race([settled(), new Promise<void>((resolve) => this.#onFreeze.push(resolve))]);
    this.#onFreeze.length = 0;
  }

  async create(template: string, unit: string, parameters: Record<string, unknown> = {}): Promise<string> {
    const planned = await this.site.library.planPhase(template, unit);
    const order = { ...planned, lotId: null, parameters, actor: 'operator' };
    return (await this.site.host.create(order, phaseTarget)).view.id;
  }

  async createBatch(recipe: string, unit: string | null, parameters: Record<string, unknown> = {}): Promise<string> {
    const planned = await this.site.library.planBatch(recipe, unit, parameters);
    const order = { ...planned, lotId: 'lot', parameters, actor: 'operator' };
    return (await this.site.host.create(order, batchTarget)).view.id;
  }

  request(id: string, request: Request) {
    return this.site.host.request(phaseTarget(id), request);
  }

  command(id: string, command: StateCommand) {
    return this.request(id, { kind: 'command', command, actor: 'operator', signature: SIGNATURE });
  }

  commandBatch(id: string, command: StateCommand) {
    return this.site.host.request(batchTarget(id), { kind: 'command', command, actor: 'operator' });
  }

  answer(id: string, value: number) {
    return this.request(id, { kind: 'answer', prompt: 1, value, actor: 'operator', signature: SIGNATURE });
  }

  async status(id: string) {
    return (await this.site.host.view(phaseTarget(id))).status;
  }

  tag(address: string) {
    const reading = this.site.plant.read(address);
    return reading.good ? reading.value : undefined;
  }
}

export class Nodes {
  readonly all: TestNode[] = [];
  readonly place: Place;
  readonly store: Store;
  readonly controller = new Controller();
  readonly #listeners: ((node: string) => void)[] = [];
  readonly bell = {
    works: true,
    listen: (heard) => void this.#listeners.push(heard),
    ring: (node) => this.#listeners.forEach((heard) => this.bell.works && heard(node)),
  } as Bell & { works: boolean };
  #wallMs = Date.UTC(2026, 0, 1);

  private constructor(place: Place, store: Store) {
    this.place = place;
    this.store = store;
  }

  static async open(count = 3): Promise<Nodes> {
    const place = await temporaryPlace();
    const nodes = new Nodes(place, await openStore(place));
    onTestFinished(async () => {
      for (const node of nodes.all) node.still = true;
      // A round that is under way then stops at its next query, and nothing is asked of a closed store.
      nodes.store.reads.getExecutor().executeQuery = () => NEVER;
      await nodes.store.close();
    });
    while (nodes.all.length < count) await nodes.add();
    await nodes.save(`${RIG_YAML}\n---\n${RECIPES_YAML}`);
    await nodes.pass(200);
    return nodes;
  }

  async add(roles: readonly NodeRole[] = NODE_ROLES, skewMs = 0): Promise<TestNode> {
    const node = new TestNode(this, roles, this.#wallMs + skewMs);
    await node.site.start();
    this.all.push(node);
    return node;
  }

  get awake(): TestNode[] {
    return this.all.filter(({ still }) => !still);
  }

  node(index: number): TestNode {
    return this.all[index] as TestNode;
  }

  save(text: string, node = this.awake[0] as TestNode) {
    return node.site.library.save([{ file: 'nodes.yaml', text }], 'author');
  }

  async pass(ms: number): Promise<void> {
    for (let leftMs = ms; leftMs > 0; leftMs -= SLICE_MS) {
      const sliceMs = Math.min(leftMs, SLICE_MS);
      this.#wallMs += sliceMs;
      await Promise.all(
        this.all.map(async (node) => {
          await node.settle();
          const endMs = node.clock.now().monotonicMs + sliceMs;
          while (!node.still && node.clock.now().monotonicMs < endMs)
            await node.clock.run(Math.min(STEP_MS, endMs - node.clock.now().monotonicMs), () => node.settle());
          node.clock.jump(endMs - node.clock.now().monotonicMs);
        }),
      );
    }
  }

  /** Lets time pass until the promise has settled. */
  async until<Result>(promise: Promise<Result>): Promise<Result> {
    let settled = false;
    const watched = promise.finally(() => (settled = true));
    watched.catch(() => {});
    for (await setImmediate(); !settled; await setImmediate()) {
      // Time must not run away from a request that is only waiting for a query.
      await this.store.reads.selectFrom('nodes').select('id').execute();
      await this.pass(10);
    }
    return watched;
  }

  async ownerOf(run: string): Promise<TestNode> {
    const row = await this.store.reads.selectFrom('runs').select('owner').where('id', '=', run).executeTakeFirst();
    return this.all.find(({ cluster }) => cluster.id === row?.owner) as TestNode;
  }

  /** Some node that is awake and does not own the run. */
  async beside(run: string): Promise<TestNode> {
    const owner = await this.ownerOf(run);
    return this.awake.find((node) => node !== owner) as TestNode;
  }

  async start(template: string, unit: string, parameters: Record<string, unknown> = {}): Promise<string> {
    const node = this.awake[0] as TestNode;
    const id = await node.create(template, unit, parameters);
    await this.until(node.command(id, 'Start'));
    await this.pass(100);
    return id;
  }

  async journal(id: string, type: string) {
    return (await readJournal(this.store.reads, id, { limit: 1_000 })).items.filter((entry) => entry.type === type);
  }

  async messages(id: string) {
    return (await this.journal(id, 'message')).map(({ text }) => text);
  }
}
