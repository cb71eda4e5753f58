/**
 * Operators, a lab, an MES and screens that keep a server busy. Each sends a request again, under the same key, until
 * it is answered, and never after that. So an input that was acknowledged and then lost leaves its run waiting.
 */
import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { Client, signedBy } from '../support/api-client.ts';
import { commandType, postEvent, wireCall, type Json } from '../support/job-clients.ts';
import type { LoadedPlant } from './plant.ts';

const LOOK_EVERY_MS = 100;
const MOST_LOOKS = 300;
const TOPICS = ['units', 'batches', 'prompts', 'alarms', 'alarm-summary', 'jobs'];

interface Status {
  state: string;
  prompts: unknown[];
  awaitedResults: unknown[];
}

/** What the server has acknowledged or shown of one run. */
export interface Worked {
  path: string;
  cell: string;
  /** What each of its phases was given, as its answer and as its result. */
  values: number[];
  /** The hashes of journal entries, by their number. */
  seen: Map<number, string>;
}

export class Load {
  readonly runs: Worked[] = [];
  readonly orders: string[] = [];
  readonly counts = { acknowledged: 0, sentAgain: 0, callsInDoubt: 0, sockets: 0 };
  readonly #plant: LoadedPlant;
  readonly #lab: Client;
  readonly #lanes: Promise<unknown>;
  #finishing = false;
  #abandoned = false;
  #values = 0;

  constructor(plant: LoadedPlant) {
    this.#plant = plant;
    this.#lab = new Client(plant.url, { authorization: `Bearer ${plant.token}` });
    this.#lanes = Promise.all([
      ...plant.cells.map((cell, n) => this.#repeat(() => (n % 2 === 0 ? this.#phase(cell) : this.#batch(cell)))),
      ...plant.scopes.map((scope) => this.#repeat(() => this.#order(scope))),
      this.#repeat(() => this.#screen()),
    ]);
    this.#lanes.catch(() => this.abandon());
  }

  /** Rejects as soon as the server gives an answer that it should not. */
  async keepUp(ms: number): Promise<void> {
    // A race would leave a reaction on the lanes' promise each time.
    await pause(ms);
    if (this.#abandoned) await this.#lanes;
  }

  /** Resolves when all that was begun is complete. */
  async finish(): Promise<void> {
    this.#finishing = true;
    await this.#lanes;
  }

  abandon(): void {
    this.#finishing = this.#abandoned = true;
  }

  async #repeat(work: () => Promise<void>): Promise<void> {
    while (!this.#finishing) await work();
  }

  /** No answer and 503 are the only failures that are put up with. */
  async #answered<Reply extends { status: number }>(send: () => Promise<Reply>): Promise<Reply> {
    for (;;) {
      if (this.#abandoned) throw new Error('The load was abandoned');
      const reply = await send().catch((error: unknown) => {
        if (!(error instanceof TypeError)) throw error;
      });
      if (reply && reply.status !== 503) return reply;
      await pause(LOOK_EVERY_MS);
    }
  }

  async #acknowledged<Reply extends { status: number; body: unknown }>(what: string, send: () => Promise<Reply>) {
    let sent = 0;
    const reply = await this.#answered(() => (sent++, send()));
    if (reply.status >= 300) throw new Error(`${what} gave ${reply.status}: ${JSON.stringify(reply.body)}`);
    this.counts.acknowledged++;
    this.counts.sentAgain += Number(sent > 1);
    return reply;
  }

  async #post(path: string, body: object, client = this.#plant.admin) {
    const keyed = client.with({ 'idempotency-key': randomUUID() });
    return (await this.#acknowledged(path, () => keyed.post(path, body))).body;
  }

  async #get(path: string) {
    const { status, body } = await this.#answered(() => this.#plant.admin.get(path));
    if (status !== 200) throw new Error(`${path} gave ${status}: ${JSON.stringify(body)}`);
    return body;
  }

  /** Patience is counted in answers, so neither an outage nor a slow machine uses it up. */
  async *#looks(path: string) {
    for (let looks = 0; ; looks++) {
      const view = await this.#get(path);
      if (looks === MOST_LOOKS) throw new Error(`${path} does not go on: ${JSON.stringify(view)}`);
      yield view;
      await pause(LOOK_EVERY_MS);
    }
  }

  async #phase(cell: string): Promise<void> {
    const { id } = await this.#post('/phases', { template: `work-${cell}`, unit: cell });
    await this.#seeThrough(`/phases/${id}`, cell, [id]);
  }

  async #batch(cell: string): Promise<void> {
    const { id } = await this.#post('/batches', { recipe: `twice-${cell}`, unit: cell, lotId: randomUUID() });
    await this.#seeThrough(`/batches/${id}`, cell, [`${id}.first`, `${id}.second`]);
  }

  async #seeThrough(path: string, cell: string, phases: string[]): Promise<void> {
    const run: Worked = { path, cell, values: [], seen: new Map() };
    this.runs.push(run);
    await this.#post(`${path}/commands`, { command: 'Start' });
    for (const phase of phases) {
      const value = ++this.#values;
      const asked = await this.#until(run, phase, ({ prompts }) => prompts.length > 0);
      await this.#post(`/prompts/${phase}-prompt-${asked.prompts[0].number}/answer`, { value, ...signedBy('admin') });
      await this.#until(run, phase, ({ awaitedResults }) => awaitedResults.length > 0);
      await this.#post('/results', { phase, name: 'assay', value }, this.#lab);
      run.values.push(value);
      await this.#until(run, phase, ({ state }) => state === 'Complete');
    }
    for await (const { status } of this.#looks(path)) if (status.state === 'Complete') break;
  }

  /** Meanwhile it reads the journal, and rules on a service call whose outcome was lost. */
  async #until(run: Worked, phase: string, reached: (status: Status) => boolean) {
    for await (const { status } of this.#looks(`/phases/${phase}`)) {
      for (const { seq, hash } of (await this.#get(`${run.path}/journal?after=${run.seen.size}`)).items)
        run.seen.set(seq, hash);
      if (reached(status)) return status;
      if (status.state !== 'Held' || (await this.#get(run.path)).status.state !== 'Held') continue;
      const alarms = (await this.#get(`/alarms?phase=${phase}&open=true`)).items;
      expect(alarms, status.message).toContainEqual(expect.objectContaining({ kind: 'outcome-unknown' }));
      await this.#post(`/phases/${phase}/commands`, { command: 'Restart', resolve: 'Skip', ...signedBy('admin') });
      this.counts.callsInDoubt++;
    }
  }

  async #call(subject: string, method: string, data: Json): Promise<void> {
    const call = wireCall(commandType(method), data, { subject });
    const { body } = await this.#acknowledged(method, async () => {
      const response = await postEvent(this.#plant, this.#plant.token, call);
      return { status: response.status, body: await response.json() };
    });
    expect(body, `${method} ${JSON.stringify(data)}`).toMatchObject({ ReturnStatus: '1' });
  }

  async #order(scope: string): Promise<void> {
    const JobOrderID = randomUUID();
    await this.#call(scope, 'StoreAndStart', { JobOrder: { JobOrderID, WorkMasterID: [{ ID: 'rested' }] } });
    this.orders.push(JobOrderID);
    for await (const { state } of this.#looks(`/jobs/orders/${JobOrderID}`)) if (state === 'Completed') break;
    await this.#call(scope, 'Clear', { JobOrderID });
  }

  async #screen(): Promise<void> {
    const socket = this.#plant.admin.connect().on('connect', () => this.counts.sockets++);
    const latest = this.runs.slice(-4).map(({ path }) => path.replace(/^\/(phase|batch)e?s\//, '$1:'));
    for (const topic of [...TOPICS, ...latest]) socket.emit('watch', topic);
    await pause(400);
    socket.close();
  }
}
