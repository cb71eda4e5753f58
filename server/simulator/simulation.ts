/** One seed: a storm of faults, then a calm in which every run must come to its end, then the oracle's review. */
import { pino } from 'pino';
import { Disk } from './disk.ts';
import { Faults, PROVOKED } from './faults.ts';
import { Findings, type Counts, type Trace, type Violation } from './findings.ts';
import { Operator } from './operator.ts';
import { Attendance } from './oracle/attendance.ts';
import { Ledger } from './oracle/ledger.ts';
import { review } from './oracle/review.ts';
import { Random } from './random.ts';
import { ServerProcess } from './server-process.ts';
import type { Surroundings } from './surroundings.ts';
import { Timeline } from './timeline.ts';
import { generateWorkload } from './workload.ts';

export interface SeedResult {
  violation: Violation | undefined;
  counts: Counts;
  /** Of all that happened, and when. */
  digest: string;
}

/** A storm that keeps the server from ever coming up ends after this many events. */
const MOST_STORM_EVENTS = 20_000;
/** Many times what the longest calm has needed. */
const MOST_CALM_EVENTS = 100_000;

class Simulation {
  readonly #around: Surroundings;
  readonly #attendance: Attendance;
  readonly #operator: Operator;
  #server: ServerProcess;

  constructor(around: Surroundings, seed: number) {
    this.#around = around;
    this.#attendance = new Attendance(around.timeline);
    this.#operator = new Operator(around, new Random(seed, 'operator'));
    this.#server = this.#boot();
  }

  #boot(): ServerProcess {
    const { timeline, faults, findings } = this.#around;
    findings.note('the server starts');
    this.#attendance.newProcess();
    const server = new ServerProcess(this.#around, () => {
      const upMs = timeline.nowMs + 2 + faults.lengthMs();
      if (faults.random.chance(0.15)) timeline.at(timeline.nowMs, () => faults.moveWall());
      timeline.at(upMs, () => (this.#server = this.#boot()));
    });
    this.#operator.attend(server);
    return server;
  }

  /** Says whether it came about within so many events. */
  async #until(done: () => boolean, events: number): Promise<boolean> {
    const { timeline, ledger, findings } = this.#around;
    for (let left = events; left > 0 && !findings.violation && !done(); left--) {
      await timeline.step();
      const { machine, host } = this.#server;
      if (!machine.ran) continue;
      machine.ran = false;
      for (const { id } of ledger.runs) this.#attendance.observe(id, host.headlineOf(id) !== undefined);
    }
    return done();
  }

  async run(): Promise<void> {
    const { faults, findings, ledger } = this.#around;
    const operator = this.#operator;
    await this.#until(() => operator.hasHadEnough, MOST_STORM_EVENTS);
    faults.storm = false;
    findings.note('the storm is over');
    const ended = await this.#until(() => operator.finished, MOST_CALM_EVENTS);
    if (findings.violation) return;
    if (ended) return review(this.#around, this.#attendance);
    const states = ledger.runs.map(({ lot, state }) => `${lot} is ${state}`);
    const waiting = [...operator.unanswered].map(({ actor }) => `${actor} has no answer`);
    findings.fail('stuck', `Long after the last fault, ${[...states, ...waiting].join(', ')}`);
  }
}

/** One at a time in a thread, since it takes any promise that is rejected unheard for its own. */
export async function simulate(seed: number, trace?: Trace): Promise<SeedResult> {
  const timeline = new Timeline();
  const findings = new Findings(timeline, trace);
  const disk = new Disk();
  const onError = (error: unknown): void =>
    findings.fail('error', (error instanceof Error && error.stack) || String(error));
  // The host survives a throw in the engine, and only its log then has the error.
  const log = pino(
    { level: 'error' },
    { write: (line) => line.includes('The engine failed') && !line.includes(PROVOKED) && onError(line) },
  );
  process.on('unhandledRejection', onError);
  try {
    const workload = generateWorkload(new Random(seed, 'workload'));
    trace?.(workload.text);
    await disk.write('migrate', []);
    const faults = new Faults(new Random(seed, 'faults'), timeline, findings);
    const ledger = new Ledger(disk, timeline, findings);
    await new Simulation({ timeline, disk, outputs: new Map(), workload, faults, findings, ledger, log }, seed).run();
  } catch (error) {
    onError(error);
  } finally {
    process.off('unhandledRejection', onError);
    disk.close();
  }
  return { violation: findings.violation, counts: findings.counts, digest: findings.digest() };
}
