/** Where a plan waits for its token. */
import { timestamp } from '../../clock.ts';
import type { Site } from '../../site.ts';
import { sha256 } from '../../store/chain.ts';
import { fromJson } from '../../store/schema.ts';

export interface Offers<Content> {
  keep(token: string, content: Content, lifetimeMs: number): Promise<void>;
  /** Once, and within its lifetime. */
  take(token: string): Promise<Content | undefined>;
}

function inMemory<Content>({ clock }: Site): Offers<Content> {
  const offers = new Map<string, { content: Content; untilMs: number }>();
  const forgetExpired = (): void => {
    const { monotonicMs } = clock.now();
    for (const [token, { untilMs }] of offers) if (untilMs <= monotonicMs) offers.delete(token);
  };
  return {
    async keep(token, content, lifetimeMs) {
      forgetExpired();
      offers.set(token, { content, untilMs: clock.now().monotonicMs + lifetimeMs });
    },
    async take(token) {
      forgetExpired();
      const offer = offers.get(token);
      offers.delete(token);
      return offer?.content;
    },
  };
}

function inStore<Content>({ store, clock }: Site): Offers<Content> {
  return {
    keep(token, content, lifetimeMs) {
      const expiresAt = new Date(clock.now().wallMs + lifetimeMs).toISOString();
      const note = { kind: 'plan', key: sha256(token), node: null, json: JSON.stringify(content), expiresAt } as const;
      return store.write('leaveJobNote', note, timestamp(clock));
    },
    async take(token) {
      const json = await store.write('takeJobNote', 'plan', sha256(token), timestamp(clock));
      return json === undefined ? undefined : fromJson<Content>(json);
    },
  };
}

export function offersOf<Content>(site: Site): Offers<Content> {
  return site.cluster ? inStore(site) : inMemory(site);
}
