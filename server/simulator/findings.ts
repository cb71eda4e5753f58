import { createHash } from 'node:crypto';
import type { Timeline } from './timeline.ts';

/** All that a campaign must reach at least once. For a check, the count is of the times that it could have failed. */
export const COVERAGE = {
  checks: ['input-lost', 'repeated', 'effect-before-commit', 'dwell-unscanned', 'gap-unrecorded', 'chain-broken'],
  crashes: [
    'before-commit',
    'during-commit',
    'committed-unanswered',
    'answered-unsent',
    'partly-sent',
    'sent-unconfirmed',
    'during-recovery',
    'between-commits',
    'clean-stop',
  ],
  commits: ['stored', 'slow', 'refused', 'epoch-passed', 'answer-lost', 'unknown-stored', 'unknown-unstored'],
  clocks: ['freeze', 'suspend', 'wall-forward', 'wall-back', 'wall-days-back'],
  runs: ['phase', 'batch', 'real-equipment', 'simulated-equipment', 'link-lost', 'engine-throws'],
  journals: [
    'write',
    'message',
    'prompt',
    'countersign',
    'result-kept',
    'call',
    'call-made-again',
    'simultaneous',
    'selective',
    'interlock',
    'queued',
    'Holding',
    'Restarting',
    'Paused',
    'Complete',
    'Stopped',
    'Aborted',
    'Resetting',
    'unscanned',
    'control-gap',
    'gap-of-unknown-length',
    'dwell-across-gap',
  ],
} as const;

export type Occurrence = (typeof COVERAGE)[keyof typeof COVERAGE][number];
export type Counts = Partial<Record<Occurrence, number>>;

/** Beside the six properties: every run must be able to end, and nothing may fail that was not made to. */
export type Check = (typeof COVERAGE.checks)[number] | 'stuck' | 'error';

export interface Violation {
  check: Check;
  text: string;
}

export type Trace = (line: string) => void;

/** What one seed came to. A violation is kept and not thrown, since the host would catch it and go on. */
export class Findings {
  readonly counts: Counts = {};
  violation: Violation | undefined;
  readonly #timeline: Timeline;
  readonly #trace: Trace | undefined;
  readonly #digest = createHash('sha256');

  constructor(timeline: Timeline, trace?: Trace) {
    this.#timeline = timeline;
    this.#trace = trace;
  }

  count(occurrence: Occurrence): void {
    this.counts[occurrence] = (this.counts[occurrence] ?? 0) + 1;
  }

  /** Names a run by its lot, since its id is the one thing that the seed does not decide. */
  note(text: string): void {
    const line = `${(this.#timeline.nowMs / 1_000).toFixed(3).padStart(10)}  ${text}`;
    this.#digest.update(line);
    this.#trace?.(line);
  }

  inject(fault: Occurrence, detail = ''): void {
    this.count(fault);
    this.note(`* ${fault} ${detail}`);
  }

  expect(check: (typeof COVERAGE.checks)[number], holds: boolean, otherwise: () => string): void {
    this.count(check);
    if (!holds) this.fail(check, otherwise());
  }

  fail(check: Check, text: string): void {
    this.violation ??= { check, text };
  }

  /** Of everything that was noted. */
  digest(): string {
    return this.#digest.digest('hex');
  }
}
