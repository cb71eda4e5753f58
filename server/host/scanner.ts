import type { BatchInput } from '../../engine/batch/index.ts';
import { LIMITS, TIMING } from '../../engine/limits.ts';
import type { World } from '../../engine/phase/index.ts';
import type { Progress } from './execution.ts';
import type { HostedRun } from './hosted-run.ts';

const ASSURED = LIMITS.assuredInstructions;
const SCAN = { kind: 'scan' } as const;
/** Reading the clock for each run would cost much of a scan. */
const RUNS_PER_REPORT = 100;
/** A store that is this far behind must catch up before a flood may add to its work. */
const SLOW_COMMIT_MS = 2 * TIMING.scanMs;

/** What the scanner needs of its tenure. */
export interface ScannedRuns {
  readonly runs: Map<string, HostedRun>;
  keep(hosted: HostedRun, progress: Progress): void;
  fault(hosted: HostedRun, error: unknown): void;
}

function isGreedy({ work, wantsMore }: Progress): boolean {
  return work > ASSURED || wantsMore;
}

/**
 * Scans every run, and shares one scan's instructions between them, so that it takes about as long however many of
 * them loop. A run is greedy while it wants more than is assured. The greedy come last, share what the others leave,
 * and take turns when that is too little to go round.
 */
export class Scanner {
  readonly #tenure: ScannedRuns;
  /** The one that has gone longest without a share comes first. */
  readonly #greedy = new Set<HostedRun>();
  #spare: number = LIMITS.instructionsPerServerScan;

  constructor(tenure: ScannedRuns) {
    this.#tenure = tenure;
  }

  /** Every input of a kept run goes through here, so that it is paid for. */
  advance(hosted: HostedRun, input: BatchInput, world: World, allowance = Math.max(ASSURED, this.#spare)): Progress {
    world.allowance = allowance;
    const progress = hosted.execution.advance(input, world);
    if (isGreedy(progress)) {
      this.#spare -= progress.work;
      this.#greedy.add(hosted);
    } else if (input === SCAN && this.#greedy.size > 0) this.#greedy.delete(hosted);
    return progress;
  }

  apply(hosted: HostedRun, input: BatchInput, world: World, allowance?: number): void {
    try {
      const progress = this.advance(hosted, input, world, allowance);
      if (progress.changed) this.#tenure.keep(hosted, progress);
    } catch (error) {
      this.#tenure.fault(hosted, error);
    }
  }

  /** Lets go of the runs that are over, and gives the number of those that had a scan. `report` is told as it goes. */
  scanAll(world: World, commitAgeMs: number, report: (runs: number) => void): number {
    const { runs } = this.#tenure;
    for (const hosted of this.#greedy)
      if (runs.get(hosted.id) !== hosted || !hosted.execution.needsScans) this.#greedy.delete(hosted);
    const last = new Set(this.#greedy);
    this.#spare = LIMITS.instructionsPerServerScan;
    let scanned = 0;
    for (const hosted of runs.values()) {
      if (!hosted.execution.needsScans) {
        if (hosted.dormant && hosted.settled && hosted.awaitedReplies === 0) runs.delete(hosted.id);
      } else if (last.size === 0 || !last.has(hosted)) {
        this.apply(hosted, SCAN, world);
        if (++scanned % RUNS_PER_REPORT === 0) report(RUNS_PER_REPORT);
      }
    }
    if (scanned % RUNS_PER_REPORT > 0) report(scanned % RUNS_PER_REPORT);
    this.#scanGreedy(last, world, commitAgeMs > SLOW_COMMIT_MS, report);
    return scanned + last.size;
  }

  /** One that gets no share is scanned all the same, for its clocks and guards, and keeps its place in the queue. */
  #scanGreedy(queue: Set<HostedRun>, world: World, storeIsBehind: boolean, report: (runs: number) => void): void {
    let left = queue.size;
    for (const hosted of queue) {
      const share = storeIsBehind || this.#spare <= 0 ? 0 : Math.max(ASSURED, Math.floor(this.#spare / left));
      left--;
      if (share > 0) this.#greedy.delete(hosted);
      this.apply(hosted, SCAN, world, share);
      report(1);
    }
  }
}
