import { LIMITS } from '../../engine/limits.ts';
import { Failure } from '../failure.ts';
import { batchTarget, phaseTarget } from '../host/targets.ts';
import type { Topic, Topics } from '../protocol/index.ts';
import { alarmSummary, listAlarms } from '../records/alarms.ts';
import { liveBatches, openPrompts, unitViews } from '../records/live.ts';
import { reviewRevision } from '../review/reviews.ts';
import type { Site } from '../site.ts';

/** Tags and elapsed times move without a commit, so topics are also looked at this often. */
const REFRESH_MS = 250;
/** However many commits come, they are looked at no more often than this. */
const COALESCE_MS = 40;
/** A large value, such as the tree of a long batch, is worked out less often, so that it cannot slow the scans. */
const CHARACTERS_PER_MS = 2_000;
/** For a small value that takes a whole table to work out. */
const LEAST_REST_MS: Partial<Record<Topic, number>> = { review: 1_000 };

type TopicValue = Topics[Topic];

/** All who watch the topic are given the same object. */
export interface Update {
  topic: Topic;
  value: TopicValue;
}

export type Subscriber = (update: Update) => void;

interface Watched {
  subscribers: Set<Subscriber>;
  /** Those who have not been given a value yet. */
  newcomers: Set<Subscriber>;
  json?: string;
  /** On the monotonic clock. */
  restsUntilMs: number;
}

type Reader = (site: Site, jobsRevision: number) => TopicValue | Promise<TopicValue>;

const READERS = new Map<string, Reader>([
  ['units', ({ host, plant }) => unitViews(host, plant)],
  ['batches', ({ host }) => liveBatches(host)],
  ['prompts', ({ host }) => openPrompts(host)],
  ['jobs', (_site, revision) => ({ revision })],
  ['review', async ({ store }) => ({ revision: await reviewRevision(store.reads) })],
  ['alarm-summary', ({ store, clock }) => alarmSummary(store.reads, clock.now().wallMs)],
  [
    'alarms',
    async ({ store, clock }) =>
      (await listAlarms(store.reads, { open: true, limit: LIMITS.itemsPerPage }, clock.now().wallMs)).items,
  ],
]);

function readerOf(topic: string): Reader | undefined {
  const [, noun, id = ''] = /^(phase|batch):(.*)$/.exec(topic) ?? [];
  if (noun === 'phase') return ({ host }) => host.view(phaseTarget(id));
  if (noun === 'batch') return ({ host }) => host.view(batchTarget(id));
  return READERS.get(topic);
}

export function isTopic(name: unknown): name is Topic {
  return typeof name === 'string' && name.length <= LIMITS.idCharacters && readerOf(name) !== undefined;
}

/** Works out each watched topic once, however many watch it, and passes it on when it has changed. */
export class TopicFeed {
  readonly #site: Site;
  readonly #watched = new Map<Topic, Watched>();
  readonly #timer = setInterval(() => this.#tick(), REFRESH_MS);
  #busy = false;
  #stale = false;
  #jobsRevision = 0;
  #jobsChanged = false;

  constructor(site: Site) {
    this.#site = site;
    site.host.on('committed', () => this.#refreshSoon());
    for (const event of ['changed', 'noted'] as const) site.jobs.on(event, () => (this.#jobsChanged = true));
  }

  watch(topic: Topic, subscriber: Subscriber): void {
    const watched = this.#watched.get(topic) ?? { subscribers: new Set(), newcomers: new Set(), restsUntilMs: 0 };
    this.#watched.set(topic, watched);
    watched.subscribers.add(subscriber);
    watched.newcomers.add(subscriber);
    this.#refreshSoon();
  }

  unwatch(topic: Topic, subscriber: Subscriber): void {
    const watched = this.#watched.get(topic);
    watched?.subscribers.delete(subscriber);
    watched?.newcomers.delete(subscriber);
    if (watched?.subscribers.size === 0) this.#watched.delete(topic);
  }

  close(): void {
    clearInterval(this.#timer);
    this.#watched.clear();
  }

  /** Each revision makes every jobs page fetch, so a flood of orders gives only one a tick. */
  #tick(): void {
    if (this.#jobsChanged) this.#jobsRevision++;
    this.#jobsChanged = false;
    this.#refreshSoon();
  }

  #refreshSoon(): void {
    this.#stale = true;
    if (!this.#busy && this.#watched.size > 0) void this.#refresh();
  }

  async #refresh(): Promise<void> {
    [this.#busy, this.#stale] = [true, false];
    await Promise.all([...this.#watched].map(([topic, watched]) => this.#publish(topic, watched)));
    setTimeout(() => {
      this.#busy = false;
      if (this.#stale) this.#refreshSoon();
    }, COALESCE_MS);
  }

  async #publish(topic: Topic, watched: Watched): Promise<void> {
    const nowMs = this.#site.clock.now().monotonicMs;
    const read = readerOf(topic);
    if (!read || (nowMs < watched.restsUntilMs && watched.newcomers.size === 0)) return;
    try {
      const value = await read(this.#site, this.#jobsRevision);
      const json = JSON.stringify(value);
      const update = { topic, value };
      for (const subscriber of json === watched.json ? watched.newcomers : watched.subscribers) subscriber(update);
      watched.json = json;
      watched.restsUntilMs = nowMs + Math.max(json.length / CHARACTERS_PER_MS, LEAST_REST_MS[topic] ?? 0);
      watched.newcomers.clear();
    } catch (error) {
      // A run that does not exist, or a host that is down, simply has no value to send.
      if (!(error instanceof Failure)) this.#site.log.error({ err: error, topic }, 'A topic could not be read');
    }
  }
}
