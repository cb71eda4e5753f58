import type { FieldPath } from './model.ts';
import type { SourceNode } from './source-tree.ts';

interface Branch {
  lost: boolean;
  below: Map<string | number, Branch>;
}

/** What could not be read of a document. Later checks ask, so as not to report the consequences of a known mistake. */
export class Damage {
  readonly #root: Branch = { lost: false, below: new Map() };
  readonly #words = new Set<string>();

  /** The data has nothing, or a stand-in, at `path`, where the author wrote `node`. */
  add(path: FieldPath, node?: SourceNode): void {
    let branch = this.#root;
    for (const part of path) {
      const next = branch.below.get(part) ?? { lost: false, below: new Map() };
      branch.below.set(part, next);
      branch = next;
    }
    branch.lost = true;
    if (node) this.#collect(node);
  }

  /** The field, or something that it is in, is lost. */
  at(path: FieldPath): boolean {
    return this.#follow(path)?.lost ?? false;
  }

  /** As `at`, or something inside the field is lost. */
  within(path: FieldPath): boolean {
    const branch = this.#follow(path);
    return branch !== undefined && (branch.lost || branch.below.size > 0);
  }

  /** As `at`, or one of the field's own fields is lost. */
  directlyIn(path: FieldPath): boolean {
    const branch = this.#follow(path);
    return branch !== undefined && (branch.lost || [...branch.below.values()].some(({ lost }) => lost));
  }

  /** The name occurs in what was lost, which may have declared it or led to it. */
  mentions(name: string): boolean {
    return this.#words.has(name.toLowerCase());
  }

  #follow(path: FieldPath): Branch | undefined {
    let branch: Branch | undefined = this.#root;
    for (const part of path) if (branch && !branch.lost) branch = branch.below.get(part);
    return branch;
  }

  #collect(node: SourceNode): void {
    if (node.kind === 'list') for (const item of node.items) this.#collect(item);
    else if (node.kind === 'scalar') this.addWords(node.written);
    else {
      for (const [key, entry] of node.entries) {
        this.addWords(key);
        this.#collect(entry.value);
      }
    }
  }

  addWords(text: string): void {
    const lower = text.toLowerCase();
    this.#words.add(lower);
    for (const word of lower.split(/[^\p{L}\p{N}_-]+/u)) this.#words.add(word);
  }
}
