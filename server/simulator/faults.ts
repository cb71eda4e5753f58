import type { Findings } from './findings.ts';
import type { Random } from './random.ts';
import type { Timeline } from './timeline.ts';

const CRASHES = ['before-commit', 'during-commit', 'committed-unanswered'] as const;
const FAILURES = ['slow', 'refused', 'answer-lost', 'unknown-stored', 'unknown-unstored'] as const;
const WALL_MOVES = ['wall-forward', 'wall-back', 'wall-days-back'] as const;
const UPSETS = [
  'between-commits',
  'clean-stop',
  'freeze',
  'suspend',
  'takeover',
  'link-lost',
  'engine-throws',
  ...WALL_MOVES,
] as const;

/** What becomes of one write to the store. */
export type Fate = 'stored' | (typeof CRASHES)[number] | (typeof FAILURES)[number];
/** What can befall a process at any moment. */
export type Upset = (typeof UPSETS)[number];
type WallMove = (typeof WALL_MOVES)[number];

export const PROVOKED = 'the simulator made it throw';
export const DAY_MS = 86_400_000;

/** Most lie on either side of the 2 s from which time is unscanned, and of the 60 s that make a control gap. */
const LENGTHS_MS = [
  [0, 900],
  [0, 900],
  [1_000, 2_500],
  [2_500, 20_000],
  [2_500, 20_000],
  [58_000, 62_000],
  [62_000, 1_200_000],
] as const;

/** Decides what goes wrong. A seed has only some kinds of fault, since all at once would hide what needs a quiet spell. */
export class Faults {
  /** Once it is over, nothing more goes wrong. */
  storm = true;
  readonly random: Random;
  readonly #timeline: Timeline;
  readonly #findings: Findings;
  readonly #rate: number;
  readonly #fates: Fate[];
  readonly #upsets: Upset[];
  #storeDownUntilMs = 0;
  #linkDownUntilMs = 0;

  constructor(random: Random, timeline: Timeline, findings: Findings) {
    this.random = random;
    this.#timeline = timeline;
    this.#findings = findings;
    this.#rate = random.pick([0.01, 0.03, 0.03, 0.08]);
    this.#fates = [random.pick(CRASHES), ...[...CRASHES, ...FAILURES].filter(() => random.chance(0.6))];
    this.#upsets = [random.pick(UPSETS), ...UPSETS.filter(() => random.chance(0.6))];
  }

  /** `weight` says how much more often than to an ordinary commit. */
  strikes(weight = 1): boolean {
    return this.storm && this.random.chance(Math.min(0.4, weight * this.#rate));
  }

  lengthMs(): number {
    const [low, high] = this.random.pick(LENGTHS_MS);
    return this.random.between(low, high);
  }

  fate(recovering: boolean): Fate {
    return this.strikes(recovering ? 5 : 1) ? this.random.pick(this.#fates) : 'stored';
  }

  upset(): Upset | undefined {
    return this.storm ? this.random.pick(this.#upsets) : undefined;
  }

  get storeIsDown(): boolean {
    return this.#timeline.nowMs < this.#storeDownUntilMs;
  }

  /** For long enough, at least, that the next write fails too. */
  takeStoreDown(): void {
    this.#storeDownUntilMs = this.#timeline.nowMs + 100 + Math.min(this.lengthMs(), 65_000);
  }

  /** Names the present connection to real equipment. */
  get link(): string | null {
    return this.#timeline.nowMs < this.#linkDownUntilMs ? null : `since ${this.#linkDownUntilMs}`;
  }

  cutLink(): void {
    this.#linkDownUntilMs = this.#timeline.nowMs + this.random.between(50, 4_000);
    this.#findings.inject('link-lost', `until ${this.#linkDownUntilMs}`);
  }

  moveWall(move: WallMove = this.random.pick(WALL_MOVES)): void {
    const byMs = {
      'wall-forward': 3_000 + this.lengthMs(),
      'wall-back': -this.random.between(200, 30_000),
      'wall-days-back': -this.random.between(2 * DAY_MS, 9 * DAY_MS),
    }[move];
    this.#findings.inject(move, `by ${byMs} ms`);
    this.#timeline.moveWall(byMs);
  }
}
