import { isDeepStrictEqual } from 'node:util';
import type { EdgeStore } from './edge-store.ts';

const THIS_MACHINE = /^(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Where to dial a node, going by what was told over a connection to `via`. The token goes there, so not all will do. */
export function addressOf(told: string, via: string): { url: string } | { problem: string } {
  const [url, source] = [URL.parse(told), new URL(via)];
  if (!url || !/^https?:$/.test(url.protocol)) return { problem: 'it is no HTTP address' };
  if (source.protocol === 'https:' && url.protocol !== 'https:') return { problem: 'it is not HTTPS' };
  if (THIS_MACHINE.test(url.hostname) && !THIS_MACHINE.test(source.hostname))
    return { problem: 'it is an address only on its own machine' };
  return { url: url.origin };
}

/** The addresses that the runtime was started with, and those of the nodes that it has last been told of. */
export class Addresses {
  readonly given: string[];
  learnt: string[];
  readonly #store: EdgeStore;

  /** Other addresses may be another site's, and then what was learnt does not count. */
  constructor(store: EdgeStore, given: string[]) {
    this.#store = store;
    this.given = [...new Set(given)].sort();
    const stored = store.load('addresses').get('nodes');
    this.learnt = stored && isDeepStrictEqual(stored.given, this.given) ? stored.learnt : [];
  }

  learn(urls: string[]): void {
    const learnt = [...new Set(urls)].sort();
    if (isDeepStrictEqual(learnt, this.learnt)) return;
    this.learnt = learnt;
    this.#store.record([{ kind: 'addresses', key: 'nodes', value: { given: this.given, learnt } }]);
  }
}
