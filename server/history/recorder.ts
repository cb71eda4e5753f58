import type { Instant } from '../../engine/phase/io.ts';
import type { PlantUnit } from '../plant/plant-unit.ts';
import type { Plant } from '../plant/plant.ts';
import type { TagPoint } from '../protocol/index.ts';
import type { RecordedSpan, TagPointRow } from '../store/schema.ts';
import { Pen, RESTATE_MS } from './pen.ts';

/** Follows every tag but the strings, for as long as the samples come without a break. */
export class Recorder {
  readonly #plant: Plant;
  readonly #pens = new Map<string, Pen>();
  readonly #pensByUnit = new Map<string, Pen[]>();
  /** Those with points that have not been taken. */
  readonly #inked = new Set<Pen>();
  readonly #fromMs: number;
  #restateAtMs = -Infinity;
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

  /** Only the units that may have changed, unless a steady tag is due to be stated again. */
  sample(now: Instant): void {
    this.#latest = now;
    const changed = this.#plant.takeChanged();
    const all = now.wallMs >= this.#restateAtMs;
    for (const unit of all ? this.#plant.units() : changed) this.#sampleUnit(unit, now.wallMs);
    if (!all) return;
    this.#restateAtMs = now.wallMs + RESTATE_MS;
    for (const pen of this.#pens.values()) this.#restateAtMs = Math.min(this.#restateAtMs, pen.restateAtMs);
  }

  #sampleUnit({ version: { plan } }: PlantUnit, wallMs: number): void {
    const pens = this.#pensByUnit.get(plan.name) ?? [];
    this.#pensByUnit.set(plan.name, pens);
    for (const { address, type } of plan.tags) {
      if (type === 'STRING' || this.#pens.has(address)) continue;
      const pen = new Pen(address);
      this.#pens.set(address, pen);
      pens.push(pen);
    }
    // A tag that a new version of its unit has dropped keeps its pen, and reads as unknown.
    for (const pen of pens) {
      const reading = this.#plant.read(pen.address);
      const value = reading.good && typeof reading.value !== 'string' ? Number(reading.value) : NaN;
      pen.sample(wallMs, Number.isFinite(value) ? value : null);
      if (pen.changes.length > 0) this.#inked.add(pen);
    }
  }

  /** The points that have not been taken yet. Undefined for a tag that is not followed. */
  untaken(address: string): readonly TagPoint[] | undefined {
    return this.#pens.get(address)?.changes;
  }

  take(which: 'due' | 'all'): TagPointRow[] {
    const due = [...this.#inked].filter((pen) => which === 'all' || pen.isDue(this.#latest.wallMs));
    for (const pen of due) this.#inked.delete(pen);
    return due.flatMap((pen) => pen.take().map(([wallMs, value]) => ({ address: pen.address, wallMs, value })));
  }
}
