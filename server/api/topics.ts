import { LIMITS } from '../../engine/limits.ts';
import { Failure } from '../failure.ts';
import type { Topic, Topics } from '../protocol/index.ts';
import { listAlarms } from '../records/alarms.ts';
import { openPrompts, unitViews } from '../records/live.ts';
import type { Site } from '../site.ts';

/** Tags and elapsed times move without a commit, so topics are also looked at this often. */
const REFRESH_MS = 250;
/** However many commits come, they are looked at no more often than this. */
const COALESCE_MS = 40;
const PHASE = 'phase:';

export type TopicValue = Topics[Topic];
export type Subscriber = (topic: Topic, value: TopicValue) => void;

interface Watched {
  subscribers: Set<Subscriber>;
  /** Those who have not been given a value yet. */
  newcomers: Set<Subscriber>;
  json?: string;
}

export function isTopic(name: unknown): name is Topic {
  if (typeof name !== 'string' || name.length > LIMITS.nameCharacters) return false;
  return name === 'units' || name === 'prompts' || name === 'alarms' || name.startsWith(PHASE);
}

async function valueOf({ host, plant, store }: Site, topic: Topic): Promise<TopicValue> {
  if (topic === 'units') return unitViews(host, plant);
  if (topic === 'prompts') return openPrompts(host);
  if (topic === 'alarms') return (await listAlarms(store.reads, { open: true, limit: LIMITS.itemsPerPage })).items;
  return host.view(topic.slice(PHASE.length));
}

/** Works out each watched topic once, however many watch it, and passes it on when it has changed. */
export class TopicFeed {
  readonly #site: Site;
  readonly #watched = new Map<Topic, Watched>();
  readonly #timer = setInterval(() => this.#refreshSoon(), REFRESH_MS);
  #busy = false;
  #stale = false;

  constructor(site: Site) {
    this.#site = site;
    site.host.on('committed', () => this.#refreshSoon());
  }

  watch(topic: Topic, subscriber: Subscriber): void {
    const watched = this.#watched.get(topic) ?? { subscribers: new Set(), newcomers: new Set() };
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
    try {
      const value = await valueOf(this.#site, topic);
      const json = JSON.stringify(value);
      for (const subscriber of json === watched.json ? watched.newcomers : watched.subscribers)
        subscriber(topic, value);
      watched.json = json;
      watched.newcomers.clear();
    } catch (error) {
      // A phase that does not exist, or a host that is down, simply has no value to send.
      if (!(error instanceof Failure)) this.#site.log.error({ err: error, topic }, 'A topic could not be read');
    }
  }
}
