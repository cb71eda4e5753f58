import type { TagPoint } from '../protocol/index.ts';
import { outline } from './thinning.ts';

/** Changes within this share of the stored value are gathered for longer. They are late, never lost. */
const DEADBAND = 0.001;
const DEADBAND_HOLD_MS = 10_000;
/** Even a steady tag is stored this often, so that removing old points leaves no value unknown for longer. */
export const RESTATE_MS = 3_600_000;

/** Follows one tag, and decides which of its samples are worth storing. */
export class Pen {
  readonly address: string;
  #stored: TagPoint | undefined;
  #changes: TagPoint[] = [];

  constructor(address: string) {
    this.address = address;
  }

  /** Until then, a sample of the same value adds nothing. */
  get restateAtMs(): number {
    return ((this.#changes.at(-1) ?? this.#stored)?.[0] ?? -Infinity) + RESTATE_MS;
  }

  /** What has been seen and not yet taken. */
  get changes(): readonly TagPoint[] {
    return this.#changes;
  }

  sample(wallMs: number, value: number | null): void {
    const latest = this.#changes.at(-1) ?? this.#stored;
    if (latest?.[1] !== value || wallMs - latest[0] >= RESTATE_MS) this.#changes.push([wallMs, value]);
  }

  isDue(nowMs: number): boolean {
    const stored = this.#stored?.[1] ?? null;
    return this.#changes.some(
      ([wallMs, value]) =>
        value === null ||
        stored === null ||
        Math.abs(value - stored) > Math.abs(stored) * DEADBAND ||
        nowMs - wallMs >= DEADBAND_HOLD_MS,
    );
  }

  take(): TagPoint[] {
    const changes = this.#changes.splice(0);
    const first = this.#stored ? [] : changes.splice(0, 1);
    const points = [...first, ...outline((this.#stored ?? first[0])?.[1] ?? null, changes)];
    this.#stored = points.at(-1) ?? this.#stored;
    return points;
  }
}
