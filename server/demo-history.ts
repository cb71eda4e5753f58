/** What the demo opens with to review: two batches that the real host runs and stores, in virtual time. */
import type { Logger } from 'pino';
import type { Scalar } from '../engine/documents/model.ts';
import { TIMING } from '../engine/limits.ts';
import type { Request, Signature } from '../engine/phase/index.ts';
import { DEMO_PASSWORD } from './accounts/accounts.ts';
import { timestamp } from './clock.ts';
import { DEMO_RECIPE, openDemoLab } from './demo-lab.ts';
import { loadDemo } from './demo.ts';
import { batchTarget, phaseTarget, type Target } from './host/targets.ts';
import { DEMO_HISTORY, type PromptItem } from './protocol/index.ts';
import { listAlarms } from './records/alarms.ts';
import { openPrompts } from './records/live.ts';
import { Site } from './site.ts';
import type { Store } from './store/store.ts';
import { VirtualClock } from './virtual-clock.ts';

const MINUTE_MS = 60_000;
const BEGINS_AGO_MS = 120 * MINUTE_MS;
/** The smallest lot that the recipe allows, as every scan of it delays the first start. */
const PARAMETERS = { buffer_volume: 200, concentrate: 10, mix_time: 10, reaction_temperature: 40, reaction_time: 10 };
const LONGEST_BATCH_SECONDS = 600;

class Shift {
  readonly #store: Store;
  readonly #clock: VirtualClock;
  readonly #site: Site;

  constructor(store: Store, log: Logger, wallMs: number) {
    this.#store = store;
    this.#clock = new VirtualClock(wallMs);
    this.#site = new Site({ store, log, clock: this.#clock, thresholds: TIMING });
  }

  async open(): Promise<void> {
    await this.#site.start();
    await loadDemo(this.#site);
    openDemoLab(this.#site);
  }

  close(): Promise<void> {
    return this.#site.stop();
  }

  /** Nothing is scanned meanwhile. */
  freeze(ms: number): void {
    this.#clock.jump(ms);
  }

  async start(lotId: string): Promise<string> {
    const planned = await this.#site.library.planBatch(DEMO_RECIPE, 'mixer-1', PARAMETERS);
    const order = { ...planned, lotId, parameters: PARAMETERS, actor: DEMO_HISTORY };
    const { id } = (await this.#site.host.create(order, batchTarget)).view;
    await this.#request(batchTarget(id), { kind: 'command', command: 'Start', actor: 'operator' });
    return id;
  }

  /** Answers the batch's prompts until `reached` is true of its state and of the step path that it is at. */
  async runUntil(id: string, reached: (state: string, path: string) => boolean): Promise<void> {
    const { host } = this.#site;
    for (let second = 0; second < LONGEST_BATCH_SECONDS; second++) {
      await this.pass(1_000);
      const headline = host.headlineOf(id) ?? (await host.view(batchTarget(id)));
      if (reached(headline.state, headline.progress?.path ?? '')) return;
      for (const prompt of openPrompts(host)) await this.#answer(prompt);
    }
    throw new Error(`The demo's history could not be made: its batch ${id} did not get on`);
  }

  pass(ms: number): Promise<void> {
    return this.#clock.run(ms, () => this.#site.host.settle());
  }

  async restart(batch: string): Promise<void> {
    const { items } = await listAlarms(this.#store.reads, { batch, limit: 10 }, this.#clock.wallMs);
    const act = { at: timestamp(this.#clock), actor: 'operator' };
    await this.#store.write(
      'acknowledgeAlarms',
      items.map(({ id }) => id),
      act,
    );
    const command = { command: 'Restart', reason: 'Power is back, and the line is checked' } as const;
    const signature = await this.#sign('operator', 'Commanded Restart', { batch, ...command });
    await this.#request(batchTarget(batch), { kind: 'command', actor: 'operator', ...command, signature });
  }

  async #answer(open: PromptItem): Promise<void> {
    const { phase, number: prompt, text, answered, lotId } = open;
    if (answered) {
      const signature = await this.#sign('supervisor', 'Countersigned an answer', { phase, prompt, text, ...answered });
      return this.#request(phaseTarget(phase), { kind: 'countersign', actor: 'supervisor', prompt, signature });
    }
    const answers: Record<PromptItem['form'], Scalar> = {
      acknowledge: true,
      text: `${lotId}-S1`,
      value: 100,
      choice: '',
    };
    const value = answers[open.form];
    const signature = await this.#sign('operator', 'Answered a prompt', { phase, prompt, text, value });
    return this.#request(phaseTarget(phase), { kind: 'answer', actor: 'operator', prompt, value, signature });
  }

  #sign(user: string, meaning: string, subject: object): Promise<Signature> {
    const principal = { user, fullName: user, role: 'operator', via: 'session', secretHash: '' } as const;
    const signing = { principal, address: '127.0.0.1', meaning, subject, needs: 'operate' } as const;
    return this.#site.authenticator.sign({ user, password: DEMO_PASSWORD }, signing);
  }

  async #request(target: Target<unknown>, request: Request): Promise<void> {
    const { verdict } = await this.#site.host.request(target, request);
    if (!verdict.ok) throw new Error(`The demo's history could not be made: ${verdict.message}`);
  }
}

async function isUnused({ reads }: Store): Promise<boolean> {
  const document = await reads.selectFrom('documents').select('name').limit(1).executeTakeFirst();
  const account = await reads.selectFrom('accounts').select('name').limit(1).executeTakeFirst();
  return !document && !account;
}

/** Only in a data folder that nobody has used, and before the server itself starts on it. */
export async function makeDemoHistory(store: Store, log: Logger, nowMs: number): Promise<void> {
  if (!(await isUnused(store))) return;
  const isComplete = (state: string): boolean => state === 'Complete';
  const shift = new Shift(store, log, nowMs - BEGINS_AGO_MS);
  try {
    await shift.open();
    await shift.runUntil(await shift.start('DEMO-1'), isComplete);
    const interrupted = await shift.start('DEMO-2');
    await shift.runUntil(interrupted, (_, path) => path.endsWith('/transfer'));
    await shift.pass(3_000);
    shift.freeze(11 * MINUTE_MS);
    await shift.pass(20_000);
    await shift.restart(interrupted);
    await shift.runUntil(interrupted, isComplete);
  } finally {
    await shift.close();
  }
}
