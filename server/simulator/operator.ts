import type { PhaseStatus, Request, Signature } from '../../engine/phase/index.ts';
import { Failure } from '../failure.ts';
import type { Outcome } from '../host/callers.ts';
import { batchTarget, phaseTarget, type Target } from '../host/targets.ts';
import type { ReceiptRow } from '../store/schema.ts';
import { StoreError } from '../store/store.ts';
import { PROVOKED } from './faults.ts';
import type { Asked, RunRecord } from './oracle/ledger.ts';
import type { Random } from './random.ts';
import type { ServerProcess } from './server-process.ts';
import type { Surroundings } from './surroundings.ts';

type Status = Pick<PhaseStatus, 'state' | 'mode' | 'prompts' | 'awaitedResults' | 'refusals' | 'restartNeeds'>;

const MOST_RUNS = 4;
const ENDED = ['Complete', 'Stopped', 'Aborted'];
const DORMANT = ['Idle', ...ENDED];
const WHIMS = ['Hold', 'Hold', 'Hold', 'Pause', 'Pause', 'Restart', 'Start', 'Reset', 'Stop', 'Abort'] as const;

function targetOf(kind: RunRecord['kind']): (id: string) => Target<{ status: Status }> {
  return kind === 'batch' ? batchTarget : phaseTarget;
}

/** Each request comes from a person of its own and carries a value of its own, so that the oracle can find it again. */
class Person {
  readonly actor: string;
  readonly value: number;
  readonly signature: Signature;

  constructor(number: number) {
    this.actor = `person${number}`;
    this.value = number;
    this.signature = { user: this.actor, fullName: this.actor, at: '', meaning: 'Simulated', hash: '' };
  }

  receipt = (): ReceiptRow => ({ key: this.actor, fingerprint: '', status: 200, body: '', expiresAt: '' });
}

/** Looks at the screens and moves the runs on, without waiting for answers. While the storm lasts it also gets in their way. */
export class Operator {
  /** What the living process has yet to answer. */
  unanswered = new Set<Asked>();
  readonly #around: Surroundings;
  readonly #random: Random;
  readonly #whimsy: number;
  readonly #results: string[];
  /** From this turn on it stops what still runs. Seeing every run through would take most of the time, and meet no fault. */
  readonly #lastTurn: number;
  readonly #stormTurns: number;
  /** By run, the length of its journal when there was last nothing to do. */
  readonly #seen = new Map<RunRecord, number>();
  #people = 0;
  /** Those that it has had at a server that was not in an outage. */
  #turns = 0;

  constructor(around: Surroundings, random: Random) {
    this.#around = around;
    this.#random = random;
    this.#whimsy = random.pick([0.02, 0.06, 0.2]);
    this.#stormTurns = random.between(20, 70);
    this.#lastTurn = random.chance(0.15) ? Infinity : this.#stormTurns + 15;
    const marks = [...around.workload.scripts.values()].flatMap((script) => script.marks);
    this.#results = marks.filter(({ type }) => type === 'await-result').map(({ label }) => label);
  }

  get hasHadEnough(): boolean {
    return this.#turns >= this.#stormTurns;
  }

  get finished(): boolean {
    return this.unanswered.size === 0 && this.#around.ledger.runs.every(({ state }) => DORMANT.includes(state));
  }

  attend(server: ServerProcess): void {
    this.unanswered = new Set();
    this.#awaitTurn(server);
  }

  #awaitTurn(server: ServerProcess): void {
    const random = this.#random;
    server.machine.post(random.between(0, random.pick([10, 400, 400, 800])), () => {
      const { ledger, faults } = this.#around;
      if (server.host.outage === null) this.#turns++;
      const open = ledger.runs.filter(({ state }) => !ENDED.includes(state));
      if (faults.storm && ledger.runs.length < MOST_RUNS && random.chance(open.length < 2 ? 0.5 : 0.02))
        this.#create(server);
      for (const run of ledger.runs) {
        if (!faults.storm && DORMANT.includes(run.state)) continue;
        const news = open.includes(run) && this.#seen.get(run) !== run.journal.length;
        const whim = faults.storm && random.chance(open.includes(run) ? this.#whimsy : 0.02);
        if (whim || random.chance(news ? 0.6 : 0.1)) void this.#tend(server, run, whim);
      }
      this.#awaitTurn(server);
    });
  }

  #create(server: ServerProcess): void {
    const planned = this.#random.pick(this.#around.workload.menu);
    const { actor, value, receipt } = new Person(++this.#people);
    const lot = `lot${value}`;
    const order = { ...planned, lotId: lot, parameters: {}, actor };
    const outcome = server.host.create(order, targetOf(planned.kind), receipt);
    void this.#hear(server, { lot, actor, kind: 'create' }, planned.template, outcome);
  }

  async #tend(server: ServerProcess, run: RunRecord, whim: boolean): Promise<void> {
    const { ledger } = this.#around;
    const target = targetOf(run.kind)(run.id);
    const view = await server.host.view(target).catch((error: unknown) => {
      if (!String(error).includes(PROVOKED)) throw error;
    });
    if (!view || !server.machine.alive) return;
    const { status, journalSeq } = view;
    ledger.shown(run, status, journalSeq);
    const person = new Person(++this.#people);
    const scanned = server.host.headlineOf(run.id) !== undefined;
    const request = whim ? this.#whim(status, person) : this.#duty(status, person, scanned);
    if (!request || status.state === 'Idle') this.#seen.set(run, journalSeq);
    if (!request) return;
    const asked = { lot: run.lot, actor: person.actor, kind: request.kind };
    const what = request.kind === 'command' ? request.command : request.kind;
    await this.#hear(server, asked, what, server.host.request(target, request, person.receipt()));
  }

  #duty(status: Status, { actor, value, signature }: Person, scanned: boolean): Request | undefined {
    const { state, mode, prompts, awaitedResults, refusals, restartNeeds } = status;
    const random = this.#random;
    const { storm } = this.#around.faults;
    const command = { kind: 'command', actor, signature } as const;
    if (ENDED.includes(state)) return storm ? { ...command, command: 'Reset' } : undefined;
    if (this.#turns > this.#lastTurn && refusals.Stop === null) return { ...command, command: 'Stop' };
    if (prompts.length > 0 && random.chance(0.7)) {
      const { number: prompt, answered } = random.pick(prompts);
      return { kind: answered ? 'countersign' : 'answer', prompt, value, actor, signature };
    }
    if (awaitedResults.length > 0 && random.chance(0.7))
      return { kind: 'result', name: random.pick(awaitedResults).name, value, actor, provenance: null };
    if (state === 'Idle') return storm ? { ...command, command: 'Start' } : undefined;
    if (state === 'Paused') return { ...command, command: 'Resume' };
    if (state === 'Held') {
      // At times also where no call is in doubt, which must then not be made again.
      const decides = restartNeeds.unknownCalls.length > 0 || random.chance(0.3);
      return { ...command, command: 'Restart', ...(decides && { resolve: random.pick(['Retry', 'Skip'] as const) }) };
    }
    if (refusals.Advance === null) return { ...command, command: 'Advance' };
    // Any request brings back a run that the server has dropped.
    const nudge = (!scanned || mode !== 'Automatic') && random.chance(0.4);
    return nudge ? { kind: 'mode', mode: 'Automatic', actor } : undefined;
  }

  #whim({ prompts }: Status, { actor, value, signature }: Person): Request {
    const random = this.#random;
    const whim = random.pick(['command', 'command', 'command', 'mode', 'stale', 'out-of-bounds', 'early'] as const);
    if (whim === 'mode') return { kind: 'mode', mode: 'SemiAutomatic', actor };
    if (whim === 'stale') return { kind: 'answer', prompt: random.between(1, 4), value, actor, signature };
    if (whim === 'out-of-bounds')
      return { kind: 'answer', prompt: prompts[0]?.number ?? 1, value: -1, actor, signature };
    if (whim === 'early' && this.#results.length > 0)
      return { kind: 'result', name: random.pick(this.#results), value, actor, provenance: null };
    return { kind: 'command', command: random.pick(WHIMS), actor, signature };
  }

  async #hear(server: ServerProcess, asked: Asked, what: string, outcome: Promise<Outcome<unknown>>): Promise<void> {
    const { ledger, findings } = this.#around;
    const { unanswered } = this;
    findings.note(`${asked.lot} ${asked.actor} asks: ${what}`);
    unanswered.add(asked);
    try {
      const { verdict } = await outcome;
      if (server.machine.alive) ledger.answered(asked, verdict.ok ? 'accepted' : 'refused');
    } catch (error) {
      if (!server.machine.alive) return;
      const code = error instanceof Failure ? error.code : undefined;
      if (code === 'unit-taken' || code === 'unit-unreachable') ledger.answered(asked, 'vetoed');
      else if (code !== 'unavailable' && code !== 'internal' && !(error instanceof StoreError)) throw error;
      else if (!String(error).includes('It is not known')) ledger.answered(asked, 'not done');
    } finally {
      unanswered.delete(asked);
    }
  }
}
