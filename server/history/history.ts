import { TIMING } from '../../engine/limits.ts';
import type { Instant } from '../../engine/phase/io.ts';
import { Failure } from '../failure.ts';
import type { HostParts } from '../host/parts.ts';
import type { TagPoint, TagSeries } from '../protocol/index.ts';
import type { RecordedSpan, TagPointRow } from '../store/schema.ts';
import { Turns } from '../turns.ts';
import { RESTATE_MS } from './pen.ts';
import { Recorder } from './recorder.ts';
import { holesAfter, seriesOver, storedPoints, storedSpans, wasRecorded, type Period } from './series.ts';

const STORE_EVERY_MS = 1_000;
/** While no tag moves, how often the store is told that they are still being watched. */
const STILL_HERE_MS = 10_000;
const EXPIRE_EVERY_MS = 3_600_000;
/** A run's commit waits behind one transaction of history at most, and this keeps that short. */
const POINTS_PER_WRITE = 250;
const DAY_MS = 86_400_000;

/**
 * Records every tag, keeps it for the retention time, and reads it back. No run waits for it or depends on it: what
 * it cannot store becomes a hole in the trends.
 */
export class History {
  readonly #parts: HostParts;
  readonly #retentionMs: number;
  readonly #reading = new Turns();
  #recorder: Recorder | undefined;
  /** Taken from recorders, and not known to be stored yet. */
  #unstored: { points: TagPointRow[]; span: RecordedSpan }[] = [];
  #storing: Promise<void> | undefined;
  #expiring: Promise<void> | undefined;
  #cancelTimer: (() => void) | undefined;
  /** Every node follows the tags, for the newest end of a trend, and one of them stores them. */
  #stores = true;
  readonly #lastMs = { taken: -Infinity, stored: -Infinity, expired: -Infinity };

  constructor(parts: HostParts, retentionDays: number) {
    this.#parts = parts;
    this.#retentionMs = retentionDays * DAY_MS;
  }

  start(): void {
    this.#tick();
  }

  stop(): Promise<void> {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
    this.#endSpan();
    return this.settle();
  }

  /** Resolves when nothing waits for the store. */
  async settle(): Promise<void> {
    await Promise.all([this.#storing, this.#expiring]);
  }

  #tick(): void {
    const { clock, plant, thresholds, cluster } = this.#parts;
    const now = clock.now();
    this.#cancelTimer = clock.after(TIMING.scanMs, () => this.#tick());
    const stores = !cluster || (cluster.lead !== undefined && cluster.isMine('history', 'engine'));
    if (stores === this.#stores && this.#recorder?.reaches(now, thresholds.unscannedMs)) this.#recorder.sample(now);
    else this.#endSpan();
    this.#stores = stores;
    this.#recorder ??= new Recorder(plant, now);
    // Behind a slow store the pens gather for longer, so that less is written and nothing piles up.
    if (!this.#storing && now.monotonicMs - this.#lastMs.taken >= STORE_EVERY_MS) this.#takeFrom(this.#recorder, now);
    if (stores && !this.#expiring && now.monotonicMs - this.#lastMs.expired >= EXPIRE_EVERY_MS) {
      this.#lastMs.expired = now.monotonicMs;
      this.#expiring = this.#expire(now.wallMs - this.#retentionMs - RESTATE_MS);
    }
  }

  #takeFrom(recorder: Recorder, { monotonicMs }: Instant): void {
    this.#lastMs.taken = monotonicMs;
    const points = recorder.take('due');
    if (points.length === 0 && monotonicMs - this.#lastMs.stored < STILL_HERE_MS) return;
    this.#lastMs.stored = monotonicMs;
    this.#enqueue(points, recorder.span);
  }

  #endSpan(): void {
    if (this.#recorder) this.#enqueue(this.#recorder.take('all'), this.#recorder.span);
    this.#recorder = undefined;
  }

  #enqueue(points: TagPointRow[], span: RecordedSpan): void {
    if (!this.#stores) return;
    this.#unstored.push({ points, span });
    this.#storing ??= this.#store();
  }

  async #store(): Promise<void> {
    const { store, log } = this.#parts;
    try {
      for (const { points, span } of this.#unstored) {
        // The span goes with each write, or a crash could leave a point past its end that held through the outage.
        let next = 0;
        do {
          await store.write('addTagPoints', points.slice(next, next + POINTS_PER_WRITE), span);
          next += POINTS_PER_WRITE;
        } while (next < points.length);
      }
    } catch (error) {
      log.error({ err: error }, 'Tag history could not be stored, and has a hole here');
      this.#recorder = undefined;
    }
    this.#unstored = [];
    this.#storing = undefined;
  }

  async #expire(beforeMs: number): Promise<void> {
    const { store, log } = this.#parts;
    try {
      let done = false;
      while (!done && this.#cancelTimer) done = await store.write('expireTagPoints', beforeMs, POINTS_PER_WRITE);
    } catch (error) {
      log.error({ err: error }, 'Old tag history could not be removed');
    }
    this.#expiring = undefined;
  }

  /** Up to the latest sample, whether that is stored yet or not. */
  async read(addresses: readonly string[], period: Period): Promise<TagSeries[]> {
    // Memory is looked at before the store, so that what moves from one to the other meanwhile is not missed.
    const recent = addresses.map((address) => ({ address, points: this.#recentPoints(address) }));
    const recentSpans = this.#recentSpans();
    const { reads } = this.#parts.store;
    const holes = holesAfter([...recentSpans, ...(await storedSpans(reads, period))]);
    const series: TagSeries[] = [];
    for (const { address, points } of recent) {
      if (!points && !(await wasRecorded(reads, address))) {
        throw new Failure('not-found', `There is no history of a tag ${address}. An address is unit/module.TAG`);
      }
      // One at a time, so that long trends never take up all of the store's readers.
      const stored = await this.#reading.take('points', () => storedPoints(reads, address, period));
      series.push({ address, points: seriesOver(period, [...holes, ...stored, ...(points ?? [])]) });
    }
    return series;
  }

  /** The latest sample stands for the present, unless the next is overdue. */
  #recentSpans(): RecordedSpan[] {
    const spans = this.#unstored.map(({ span }) => span);
    if (!this.#recorder) return spans;
    const now = this.#parts.clock.now();
    const { span } = this.#recorder;
    const upToDate = this.#recorder.reaches(now, this.#parts.thresholds.unscannedMs);
    // What it has seen before is stored by another node, or by none.
    const fromMs = this.#stores ? span.fromMs : Math.max(span.fromMs, span.toMs - STILL_HERE_MS - 2 * STORE_EVERY_MS);
    return [...spans, { fromMs, toMs: upToDate ? now.wallMs : span.toMs }];
  }

  #recentPoints(address: string): TagPoint[] | undefined {
    const untaken = this.#recorder?.untaken(address);
    const rows = this.#unstored.flatMap(({ points }) => points.filter((point) => point.address === address));
    return untaken && [...rows.map(({ wallMs, value }): TagPoint => [wallMs, value]), ...untaken];
  }
}
