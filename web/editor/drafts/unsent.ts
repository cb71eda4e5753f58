/** Text that the server has not taken yet waits in the browser's storage. Each page has an entry of its own. */
import { z } from 'zod';
import { documentPath, type DocumentKey } from '../library/kinds.ts';
import { newId } from './draft-requests.ts';

const UNSENT = z.object({ text: z.string(), base: z.int(), supersedes: z.array(z.string()), keptMs: z.number() });
export type Unsent = z.infer<typeof UNSENT>;

export class UnsentShelf {
  readonly #prefix: string;
  readonly #key: string;
  /** The entry of an earlier page that this one carries on from. It goes once its text is safe elsewhere. */
  #inherited: string | undefined;

  constructor(user: string, of: DocumentKey) {
    this.#prefix = `phaseline.unsent/${encodeURIComponent(user)}${documentPath(of)}/`;
    this.#key = `${this.#prefix}${newId()}`;
  }

  /** The newest that an earlier page left. Any other comes up at a later opening. */
  inherit(): Unsent | undefined {
    const entries = Object.keys(localStorage).flatMap((key) => {
      const unsent =
        key.startsWith(this.#prefix) && UNSENT.safeParse(JSON.parse(localStorage.getItem(key) ?? 'null')).data;
      return unsent ? { key, unsent } : [];
    });
    const [newest] = entries.sort((a, b) => b.unsent.keptMs - a.unsent.keptMs);
    this.#inherited = newest?.key;
    return newest?.unsent;
  }

  /** False if the browser has no room for it. */
  keep(unsent: Omit<Unsent, 'keptMs'>): boolean {
    try {
      localStorage.setItem(this.#key, JSON.stringify({ ...unsent, keptMs: Date.now() }));
    } catch {
      return false;
    }
    this.#dropInherited();
    return true;
  }

  clear(): void {
    localStorage.removeItem(this.#key);
    this.#dropInherited();
  }

  #dropInherited(): void {
    if (this.#inherited !== undefined) localStorage.removeItem(this.#inherited);
    this.#inherited = undefined;
  }
}
