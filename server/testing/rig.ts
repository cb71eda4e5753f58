/** The real host, plant and library on a real store, in virtual time, with a hand on every write. */
import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import type { DocumentKind, StateCommand } from '../../engine/documents/model.ts';
import { TIMING } from '../../engine/limits.ts';
import type { Request } from '../../engine/phase/index.ts';
import { moveSite } from '../audit/move.ts';
import { batchTarget, phaseTarget } from '../host/targets.ts';
import { AdmissionWorkers } from '../library/admission.ts';
import { readVersion } from '../library/versions.ts';
import type { VersionAction } from '../protocol/index.ts';
import { listAlarms } from '../records/alarms.ts';
import { listControlGaps, readJournal } from '../records/runs.ts';
import { verifyChains } from '../records/verify.ts';
import { Site } from '../site.ts';
import { sha256 } from '../store/chain.ts';
import { openStore } from '../store/open.ts';
import type { Place } from '../store/place.ts';
import { databaseFile } from '../store/sqlite.ts';
import type { Store } from '../store/store.ts';
import { VirtualClock } from '../virtual-clock.ts';
import { Controller } from './controller.ts';
import { EdgeBox } from './edge-box.ts';
import { runSql, temporaryFolder, temporaryPlace } from './places.ts';

export { temporaryFolder };

export const RIG_YAML = readFileSync(new URL('rig.yaml', import.meta.url), 'utf8');
export const RECIPES_YAML = readFileSync(new URL('recipes.yaml', import.meta.url), 'utf8');
export const SIGNATURE = { user: 'operator', fullName: 'Demo Operator', at: '', meaning: 'Tested', hash: '' };

/** They keep nothing between tasks, and starting them anew at every boot took much of each test's time. */
export const WORKERS = new AdmissionWorkers();
const ALL = { limit: 1_000 };
export const NEVER = new Promise<never>(() => {});

/** Stands between the host and the store for one commit. */
type Meddler = (commit: () => Promise<unknown>) => Promise<unknown>;

export class Rig {
  site!: Site;
  clock = new VirtualClock(Date.UTC(2026, 0, 1));
  /** The commits that were asked of the store. */
  commits = 0;
  /** What every unit with a connection is connected to. */
  readonly controller = new Controller();
  readonly place: Place;
  readonly #store: Store;
  readonly #meddlers: Meddler[] = [];
  readonly #boxes: EdgeBox[] = [];
  #lots = 0;
  #powered = { on: true };

  private constructor(place: Place, store: Store) {
    this.place = place;
    this.#store = store;
  }

  static async open(): Promise<Rig> {
    const rig = await Rig.on(await temporaryPlace());
    await rig.save(RIG_YAML);
    return rig;
  }

  /** On a database that these statements make on SQLite. */
  static async restore(dump: string): Promise<Rig> {
    const place = await temporaryPlace();
    const { data, databaseUrl } = place;
    new Sqlite(databaseFile(data)).exec(dump).close();
    if (databaseUrl && dump) await moveSite({ data, databaseUrl }, { at: '', actor: 'command line' });
    return Rig.on(place);
  }

  static async on(place: Place): Promise<Rig> {
    const rig = new Rig(place, await openStore(place));
    onTestFinished(async () => {
      rig.#cutPower();
      await rig.#store.close();
    });
    await rig.#boot();
    return rig;
  }

  static async withRecipes(): Promise<Rig> {
    const rig = await Rig.open();
    await rig.save(RECIPES_YAML);
    return rig;
  }

  #boot(): Promise<void> {
    const powered = (this.#powered = { on: true });
    const write = ((name, ...args) => {
      if (!powered.on) return NEVER;
      if (name !== 'commit') return this.#store.write(name, ...args);
      this.commits++;
      const commit = () => this.#store.write(name, ...args);
      return this.#meddlers.shift()?.(commit) ?? commit();
    }) as Store['write'];
    const store = { ...this.#store, write };
    const log = pino({ level: 'silent' });
    this.site = new Site({
      store,
      clock: this.clock,
      log,
      workers: WORKERS,
      thresholds: TIMING,
      driver: this.controller,
    });
    return this.site.start();
  }

  #cutPower(): void {
    this.#powered.on = false;
    for (const box of this.#boxes) box.hangUp();
    void this.site.stop();
  }

  /** Nothing more is stored, and a new process starts `downMs` later. Resolves once it has recovered. */
  async crash(downMs: number): Promise<void> {
    this.#cutPower();
    // A dead process cannot commit later, so what the writer already has must land before the next one reads.
    await this.#store.write('commitsUnder', '');
    for (const box of this.#boxes) await box.pass(downMs);
    this.clock = new VirtualClock(this.clock.wallMs + downMs);
    return this.#boot();
  }

  /** Scans for up to `ms`, and cuts the power at the commit that follows the spared ones. Says whether there was one. */
  async crashAtCommit(spared: number, stored: boolean, ms: number, downMs = 0): Promise<boolean> {
    for (let count = 0; count < spared; count++) this.onNextCommit((commit) => commit());
    const cut = new Promise<boolean>((resolve) => {
      this.onNextCommit(async (commit) => {
        if (stored) await commit();
        resolve(true);
        return NEVER;
      });
    });
    const crashed = await Promise.race([cut, this.pass(ms).then(() => false)]);
    this.#meddlers.length = 0;
    if (crashed) await this.crash(downMs);
    return crashed;
  }

  async shutDownFor(downMs: number): Promise<void> {
    await this.site.stop();
    await this.crash(downMs);
  }

  /** Scanned time, in which every commit lands before the next timer fires. */
  async pass(ms: number): Promise<void> {
    const { jobs, host } = this.site;
    const settle = () => jobs.settle().then(() => host.settle());
    await settle();
    await this.#run(ms, settle);
  }

  /** Scanned time, in which the store is not waited for. */
  passUnsettled(ms: number): Promise<void> {
    return this.#run(ms, () => Promise.resolve());
  }

  /** The edge runtimes keep step with the server, a scan at a time. */
  async #run(ms: number, settle: () => Promise<void>): Promise<void> {
    const [{ clock, site }, powered] = [this, this.#powered];
    if (this.#boxes.length === 0) return clock.run(ms, settle);
    const exchange = async (): Promise<void> => {
      for (let commits = -1; commits !== this.commits; await settle()) {
        await settle();
        commits = this.commits;
        await setImmediate();
      }
    };
    for (let leftMs = ms; leftMs > 0 && powered.on; leftMs -= TIMING.scanMs) {
      const sliceMs = Math.min(leftMs, TIMING.scanMs);
      for (const box of this.#boxes) box.dial(site.edges);
      for (const box of this.#boxes) await box.pass(sliceMs);
      await clock.run(sliceMs, exchange);
    }
  }

  /** It dials the server whenever time passes. */
  addEdge(name: string): EdgeBox {
    const box = new EdgeBox(name, temporaryFolder(), this.clock.wallMs);
    onTestFinished(() => box.stop());
    this.#boxes.push(box);
    return box;
  }

  onNextCommit(meddler: Meddler): void {
    this.#meddlers.push(meddler);
  }

  /** Keeps the next commit from the store until it is released. */
  stallNextCommit(): { reached: Promise<void>; release: () => void } {
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    const reached = new Promise<void>((resolve) => {
      this.onNextCommit((commit) => {
        resolve();
        return released.then(commit);
      });
    });
    return { reached, release };
  }

  /** Reaches into the database behind the server's back. */
  sql(statement: string, ...parameters: unknown[]): unknown[] {
    return runSql(this.place, statement, ...parameters);
  }

  save(text: string) {
    return this.site.library.save([{ file: 'rig.yaml', text }], 'author');
  }

  /** On the latest version, unless another is given. */
  async decide(action: VersionAction, kind: DocumentKind, name: string, number?: number) {
    const { version } = await readVersion(this.#store.reads, kind, name, number);
    return this.site.library.decide({
      action,
      version: { kind, name, version },
      actor: 'supervisor',
      comment: 'Tested',
      sign: (meaning, subject) => Promise.resolve({ ...SIGNATURE, meaning, hash: sha256(JSON.stringify(subject)) }),
    });
  }

  async create(template: string, unit: string, parameters: Record<string, unknown> = {}): Promise<string> {
    const planned = await this.site.library.planPhase(template, unit);
    return (await this.site.host.create({ ...planned, lotId: null, parameters, actor: 'operator' }, phaseTarget)).view
      .id;
  }

  command(id: string, command: StateCommand) {
    return this.site.host.request(phaseTarget(id), {
      kind: 'command',
      command,
      actor: 'operator',
      signature: SIGNATURE,
    });
  }

  answer(id: string, value: number, prompt = 1) {
    return this.site.host.request(phaseTarget(id), {
      kind: 'answer',
      prompt,
      value,
      actor: 'operator',
      signature: SIGNATURE,
    });
  }

  async start(template: string, unit: string, parameters: Record<string, unknown> = {}): Promise<string> {
    const id = await this.create(template, unit, parameters);
    await this.command(id, 'Start');
    await this.site.host.settle();
    return id;
  }

  async createBatch(recipe: string, unit: string | null, parameters: Record<string, unknown> = {}): Promise<string> {
    const planned = await this.site.library.planBatch(recipe, unit, parameters);
    const order = { ...planned, lotId: `L${++this.#lots}`, parameters, actor: 'operator' };
    return (await this.site.host.create(order, batchTarget)).view.id;
  }

  requestOfBatch(id: string, request: Request) {
    return this.site.host.request(batchTarget(id), request);
  }

  commandBatch(id: string, command: StateCommand) {
    return this.requestOfBatch(id, { kind: 'command', command, actor: 'operator', signature: SIGNATURE });
  }

  async startBatch(recipe: string, unit: string | null, parameters: Record<string, unknown> = {}): Promise<string> {
    const id = await this.createBatch(recipe, unit, parameters);
    await this.commandBatch(id, 'Start');
    await this.site.host.settle();
    return id;
  }

  deliver(batch: string, value: number) {
    return this.requestOfBatch(batch, { kind: 'result', name: 'ph', value, actor: 'token:lab', provenance: null });
  }

  batch(id: string) {
    return this.site.host.view(batchTarget(id));
  }

  phase(id: string) {
    return this.site.host.view(phaseTarget(id));
  }

  async status(id: string) {
    return (await this.phase(id)).status;
  }

  async state(id: string) {
    return (await this.status(id)).state;
  }

  async elapsedSeconds(id: string) {
    return (await this.status(id)).sfcStatus.activeSteps[0]?.elapsedSeconds;
  }

  queue(unit: string) {
    return this.site.host.ownership.queueFor(unit).map(({ id }) => id);
  }

  owner(unit: string) {
    return this.site.host.ownership.ownerOf(unit)?.id;
  }

  tag(address: string) {
    const reading = this.site.plant.read(address);
    return reading.good ? reading.value : undefined;
  }

  async journal(id: string, type: string) {
    return (await readJournal(this.#store.reads, id, ALL)).items.filter((entry) => entry.type === type);
  }

  async messages(id: string) {
    return (await this.journal(id, 'message')).map(({ text }) => text);
  }

  async gaps() {
    return (await listControlGaps(this.#store.reads, ALL)).items;
  }

  async alarms() {
    return (await listAlarms(this.#store.reads, ALL, this.clock.wallMs)).items;
  }

  verify(anchor?: string) {
    return verifyChains(this.#store.reads, anchor);
  }
}
