import { timestamp, type Clock } from '../../clock.ts';
import type { EventStep, PublicationStep } from '../../store/publication-writes.ts';
import type { Store } from '../../store/store.ts';
import type { JobChange } from './contract.ts';
import { Gatherer } from './gatherer.ts';
import { readChanges, type ChangeRange } from './reads.ts';

/** Their changes are all worked on in one turn, which the scans wait for. */
const SCOPES_PER_READ = 10;
const SCOPES_PER_WRITE = 100;

/** What those who follow the change streams ask of the store for every busy scope, again and again. */
export class StreamTrips {
  readonly changes: Gatherer<ChangeRange, JobChange[]>;
  readonly events: Gatherer<EventStep, void>;
  readonly publications: Gatherer<PublicationStep, number | null>;

  constructor(store: Store, clock: Clock) {
    this.changes = new Gatherer(SCOPES_PER_READ, async (ranges) => {
      const lists = await readChanges(store.reads, ranges);
      return (_range, place) => lists[place] ?? [];
    });
    this.events = new Gatherer(SCOPES_PER_WRITE, async (steps) => {
      await store.write('advanceJobEvents', steps);
      return () => {};
    });
    this.publications = new Gatherer(SCOPES_PER_WRITE, async (steps) => {
      const sequences = await store.write('advancePublications', steps, timestamp(clock));
      return (_step, place) => sequences[place] ?? null;
    });
  }
}
