import { messageOf } from '../failure.ts';
import type { Database } from '../store/schema.ts';
import { StoreError, type Store } from '../store/store.ts';
import type { WriteArguments, WriteName, WriteResult } from '../store/writes.ts';
import { Interrupted } from './disk.ts';
import type { Occurrence } from './findings.ts';
import type { Fate } from './faults.ts';
import type { Machine } from './machine.ts';
import type { Surroundings } from './surroundings.ts';

export interface StoreOwner {
  readonly machine: Machine;
  readonly recovering: boolean;
  crash(point: Occurrence): void;
  /** The process is about to learn how a write went. */
  answering(): void;
}

type Answer = { result: unknown } | { failure: string };

const MOST_STATEMENTS = 8;

/** One process's way to the disk. A write is asked for, carried out and answered at three times, with a fault between any two. */
export class FaultyStore implements Store {
  readonly reads: Database;
  readonly #around: Surroundings;
  readonly #owner: StoreOwner;
  #busyUntilMs = 0;

  constructor(around: Surroundings, owner: StoreOwner) {
    this.reads = around.disk.db;
    this.#around = around;
    this.#owner = owner;
  }

  write<Name extends WriteName>(name: Name, ...args: WriteArguments<Name>): Promise<WriteResult<Name>> {
    const { timeline, faults } = this.#around;
    const { machine, recovering } = this.#owner;
    return new Promise((resolve, reject) => {
      if (!machine.alive) return;
      const fate = faults.fate(recovering);
      if (fate === 'before-commit') return this.#crash(name, fate);
      const { random } = faults;
      const tookMs = fate === 'slow' ? random.between(100, 7_000) : random.between(1, random.pick([3, 3, 60]));
      this.#busyUntilMs = Math.max(this.#busyUntilMs, timeline.nowMs) + tookMs;
      // The real writer is another thread, and gets a copy.
      const copy = structuredClone(args);
      timeline.at(this.#busyUntilMs, async () => {
        if (!machine.alive) return;
        const answer = await this.#carryOut(name, copy, fate);
        if (fate === 'during-commit' || fate === 'committed-unanswered') return this.#crash(name, fate);
        machine.post(0, () => {
          this.#owner.answering();
          if ('result' in answer) resolve(answer.result as WriteResult<Name>);
          else reject(new StoreError(answer.failure));
        });
      });
    });
  }

  #crash(name: WriteName, point: Occurrence): void {
    this.#owner.crash(name === 'commit' ? point : 'between-commits');
  }

  async #carryOut(name: WriteName, args: unknown[], fate: Fate): Promise<Answer> {
    const { disk, faults, findings, ledger } = this.#around;
    const powerCut = fate === 'during-commit';
    const survives = !powerCut && fate !== 'committed-unanswered';
    if (faults.storeIsDown && survives) return { failure: 'the store is down' };
    const cutShort = powerCut || fate === 'refused' || fate === 'unknown-unstored';
    const interruption = cutShort ? { statement: faults.random.between(0, MOST_STATEMENTS), powerCut } : undefined;
    if (name === 'commit' && fate === 'stored') findings.count(fate);
    else if (name === 'commit' && survives) findings.inject(fate);
    else if (fate !== 'stored' && survives) findings.note(`* ${fate}, for ${name}`);
    if (fate === 'unknown-stored' || fate === 'unknown-unstored') faults.takeStoreDown();
    try {
      const result = await disk.write(name, args, interruption);
      if (name === 'commit' && Array.isArray(result) && result.length > 0) findings.inject('epoch-passed');
      return fate === 'answer-lost' || fate === 'unknown-stored' ? { failure: 'the answer was lost' } : { result };
    } catch (error) {
      if (!(error instanceof Interrupted)) findings.fail('error', `The store's ${name} failed: ${messageOf(error)}`);
      return { failure: messageOf(error) };
    } finally {
      ledger.catchUp();
    }
  }

  close(): Promise<void> {
    return Promise.resolve();
  }
}
