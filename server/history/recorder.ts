import type { Instant } from '../../engine/phase/io.ts';
import type { Plant } from '../plant/plant.ts';
import type { TagPoint } from '../protocol/index.ts';
import type { RecordedSpan, TagPointRow } from '../store/schema.ts';
import { Pen } from './pen.ts';

/** Follows every tag but the strings, for as long as the samples come without a break. */
export class Recorder {
  readonly #plant: Plant;
  readonly #pens = new Map<string, Pen>();
  readonly #fromMs: number;
  #latest: Instant;

  constructor(plant: Plant, now: Instant) {
    this.#plant = plant;
    this.#fromMs = now.wallMs;
    this.#latest = now;
    this.sample(now);
  }

  get span(): RecordedSpan {
    return { fromMs: this.#fromMs, toMs: this.#latest.wallMs };
  }

  /** False after a freeze, and when the clock has been set. */
  reaches(now: Instant, longestMs: number): boolean {
    const wallMs = now.wallMs - this.#latest.wallMs;
    return wallMs >= 0 && Math.max(wallMs, now.monotonicMs - this.#latest.monotonicMs) <= longestMs;
  }

  sample(now: Instant): void {
    this.#latest = now;
    for (const unit of this.#plant.units()) {
      for (const { address, type } of unit.version.plan.tags) {
        if (type !== 'STRING' && !this.#pens.has(address)) this.#pens.set(address, new Pen());
      }
    }
    // A tag that a new version of its unit has dropped keeps its pen, and reads as unknown.
    for (const [address, pen] of this.#pens) {
      const reading = this.#plant.read(address);
      const value = reading.good && typeof reading.value !== 'string' ? Number(reading.value) : NaN;
      pen.sample(now.wallMs, Number.isFinite(value) ? value : null);
    }
  }

  /** The points that have not been taken yet. Undefined for a tag that is not followed. */
  untaken(address: string): readonly TagPoint[] | undefined {
    return this.#pens.get(address)?.changes;
  }

  take(which: 'due' | 'all'): TagPointRow[] {
    return [...this.#pens]
      .filter(([, pen]) => which === 'all' || pen.isDue(this.#latest.wallMs))
      .flatMap(([address, pen]) => pen.take().map(([wallMs, value]) => ({ address, wallMs, value })));
  }
}
