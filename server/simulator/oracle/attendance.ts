import type { Timeline } from '../timeline.ts';

/** A stretch in which no process can have scanned a run. */
export interface Lapse {
  fromMs: number;
  toMs: number;
  /** How far the wall clock moved. */
  wallMs: number;
  /** The run came back from the store. */
  reloaded: boolean;
}

/** The dialect's figure, and on purpose not the engine's constant. */
export const UNSCANNED_MS = 2_000;

interface Sighting {
  atMs: number;
  wallMs: number;
  gone: boolean;
}

/** When each run was in the memory of a process that was running. A scan can have happened at no other time. */
export class Attendance {
  readonly #timeline: Timeline;
  readonly #last = new Map<string, Sighting>();
  readonly #lapses = new Map<string, Lapse[]>();

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
  }

  /** After each turn of a process. */
  observe(run: string, inMemory: boolean): void {
    const last = this.#last.get(run);
    if (!inMemory) return this.#lose(last);
    const [atMs, wallMs] = [this.#timeline.nowMs, this.#timeline.wallMs()];
    this.#last.set(run, { atMs, wallMs, gone: false });
    if (!last) return;
    const lapse = { fromMs: last.atMs, toMs: atMs, wallMs: wallMs - last.wallMs, reloaded: last.gone };
    if (last.gone || Math.max(atMs - last.atMs, lapse.wallMs) > UNSCANNED_MS)
      this.#lapses.set(run, [...this.lapsesOf(run), lapse]);
  }

  newProcess(): void {
    for (const last of this.#last.values()) this.#lose(last);
  }

  #lose(last: Sighting | undefined): void {
    if (last) last.gone = true;
  }

  lapsesOf(run: string): Lapse[] {
    return this.#lapses.get(run) ?? [];
  }
}
