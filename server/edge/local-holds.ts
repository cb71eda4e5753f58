/** Runs each local hold on the engine: commit, then act. It keeps the hold until the server has stored it. */
import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { unitAt } from '../../engine/address.ts';
import {
  advanceLocalHold,
  chartsOf,
  startLocalHold,
  type LocalHoldAdvance,
  type LocalHoldInput,
  type LocalHoldState,
} from '../../engine/edge/index.ts';
import type { World } from '../../engine/phase/io.ts';
import { timestamp, type Clock } from '../clock.ts';
import type { Change, EdgeStore } from './edge-store.ts';
import { notOwned, type OwnedUnits } from './owned-units.ts';
import type { EdgeState } from './protocol.ts';
import type { StandingOrder, StoredHold } from './stored.ts';

interface Parts {
  store: EdgeStore;
  units: OwnedUnits;
  clock: Clock;
  log: Logger;
}

export class LocalHolds {
  readonly #parts: Parts;
  readonly #holds: Map<string, StoredHold>;
  /** Of those that have not ended. */
  readonly #progress: Map<string, LocalHoldState>;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#holds = parts.store.load('hold');
    this.#progress = parts.store.load('progress');
    for (const hold of this.#holds.values()) this.#advance(hold, { kind: 'recover' });
  }

  runsOn(unit: string): boolean {
    return [...this.#holds.values()].some(({ units, endedAt }) => endedAt === null && units.includes(unit));
  }

  ended(): EdgeState['holds'] {
    return [...this.#holds.values()].flatMap(({ run, units, endedAt, ...hold }) =>
      endedAt === null ? [] : [{ run, units, hold: { ...hold, endedAt } }],
    );
  }

  /** `together` are stored in its first commit, so that after a crash there is the order or its hold, and never both. */
  begin({ run, path, units, arming, heartbeatMs }: StandingOrder, together: Change[]): void {
    const { clock, log } = this.#parts;
    const plans = units.flatMap((name) => this.#parts.units.get(name)?.plan ?? []);
    const edge = plans[0]?.connection?.edge?.name ?? '';
    const startedAt = timestamp(clock);
    const hold: StoredHold = { id: randomUUID(), edge, run, path, units, startedAt, endedAt: null, charts: [] };
    log.warn({ run, units }, `No heartbeat for ${heartbeatMs / 1_000} s: a local hold begins`);
    const started = startLocalHold(arming, plans, this.#world());
    this.#holds.set(hold.id, hold);
    this.#progress.set(hold.id, started.hold);
    this.#carryOut(hold, started.hold, started, together);
  }

  scan(): void {
    for (const hold of this.#holds.values()) this.#advance(hold, { kind: 'scan' });
  }

  retire(id: string, reopen: (unit: string) => Change): void {
    const hold = this.#holds.get(id);
    if (!hold?.endedAt) return;
    this.#holds.delete(id);
    this.#parts.store.record([
      { kind: 'hold', key: id, value: null },
      { kind: 'joined', key: id, value: hold },
      ...hold.units.map(reopen),
    ]);
    this.#parts.log.info({ run: hold.run, units: hold.units }, 'The local hold has joined the record');
  }

  /** A hold that is under way goes on from its last commit at the next start. */
  close(): void {
    this.#progress.clear();
  }

  #world(): World {
    return { ...this.#parts.clock.now(), tags: this.#parts.units };
  }

  #advance(hold: StoredHold, input: LocalHoldInput): void {
    const progress = this.#progress.get(hold.id);
    if (progress) this.#carryOut(hold, progress, advanceLocalHold(progress, input, this.#world()));
  }

  #carryOut(hold: StoredHold, progress: LocalHoldState, advance: LocalHoldAdvance, together: Change[] = []): void {
    const { store, clock, log } = this.#parts;
    const { changed, done, effects, journal } = advance;
    if (done) {
      hold.endedAt = timestamp(clock);
      this.#progress.delete(hold.id);
    }
    if (changed || done) {
      hold.charts = chartsOf(progress);
      store.record([
        ...together,
        { kind: 'hold', key: hold.id, value: hold },
        { kind: 'progress', key: hold.id, value: done ? null : progress },
      ]);
    }
    for (const effect of effects) void this.#write(hold, effect);
    for (const { unit, text } of journal) log.info({ unit }, '%s', text);
    if (done) log.warn({ run: hold.run, units: hold.units }, 'The local hold has ended');
  }

  async #write(hold: StoredHold, { seq, address, value }: LocalHoldAdvance['effects'][number]): Promise<void> {
    const unit = unitAt(address);
    // Another order may have taken a unit that the staged chart names.
    const objection = (): string | undefined =>
      hold.units.includes(unit) ? undefined : `${unit} is armed for another phase`;
    const device = this.#parts.units.get(unit)?.device;
    const failure = await (device?.write(address, value, objection) ?? Promise.resolve(notOwned(unit)));
    this.#advance(hold, { kind: 'write-done', seq, ...(failure !== undefined && { failure }) });
  }
}
