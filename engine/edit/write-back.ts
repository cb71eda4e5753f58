/** Writes an edit of a document's data into its text. Whatever the edit did not touch stays to the letter. */
import { isAlias, isMap, isScalar, isSeq, type ParsedNode } from 'yaml';
import type { Document, FieldPath } from '../documents/model.ts';
import { origins, sameData } from './compare.ts';
import { getAt, isList, isRecord } from './edit.ts';
import { writeOptOuts } from './opt-out-comments.ts';
import { writeComments } from './step-comments.ts';
import { cut, type Entry, type Part } from './yaml-entries.ts';
import { anchorsWithin, isCollection, MERGE_KEY, ownSlots, parseTree, unshareOnce, type Tree } from './yaml-sharing.ts';
import { isJson, placed, spellText, spliced, type Collection, type Slot, type Splice } from './yaml-splice.ts';
import {
  blockLines,
  fieldLines,
  fieldsOf,
  flowText,
  inlineText,
  itemLines,
  needsLines,
  rankOf,
} from './yaml-writing.ts';

/** An entry of the map or list after the edit, and the index among the old ones of what it comes from. */
interface Wanted {
  key: string | number;
  before: unknown;
  after: unknown;
  origin: number | undefined;
}

function wantedItems(before: readonly unknown[], after: readonly unknown[]): Wanted[] {
  return origins(before, after).map((origin, key) => ({
    key,
    before: origin === undefined ? undefined : before[origin],
    after: after[key],
    origin,
  }));
}

function wantedFields(
  slots: readonly Slot[],
  before: Record<string, unknown>,
  after: Record<string, unknown>,
): Wanted[] {
  const keys = slots.map(({ key }) => String(key));
  const added = fieldsOf(after).filter(([key, value]) => !keys.includes(key) && !sameData(getAt(before, [key]), value));
  const wanted = keys.flatMap((key, origin): Wanted[] => {
    const [old, value] = [getAt(before, [key]), getAt(after, [key])];
    if (value !== undefined || old === undefined) return [{ key, before: old, after: value, origin }];
    const renamed = added.findIndex(([, each]) => each === old);
    return renamed < 0
      ? []
      : added.splice(renamed, 1).map(([name]) => ({ key: name, before: old, after: old, origin }));
  });
  for (const [key, value] of added) {
    const next = wanted.findIndex((each) => rankOf(String(each.key)) > rankOf(key) && each.key !== MERGE_KEY);
    wanted.splice(next < 0 ? wanted.length : next, 0, { key, before: undefined, after: value, origin: undefined });
  }
  return wanted;
}

class Rewrite {
  /** Places that the edit reaches, and that anchors or aliases may share with places that it does not. */
  readonly touched: FieldPath[] = [];
  readonly #tree: Tree;

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  /** Null when nothing of the old text can serve. `path` is in the old text. */
  collection(node: Collection, before: unknown, after: unknown, path: FieldPath): Splice[] | null {
    const slots = ownSlots(node);
    const wanted = this.#wanted(node, slots, before, after);
    if (!wanted || wanted.length === 0 || slots.length === 0) return null;
    this.touched.push(path);
    const changes = wanted.map((each) => this.#entry(slots, each, path));
    const inPlace =
      wanted.length === slots.length &&
      wanted.every(({ key, origin }, index) => origin === index && key === slots[index]?.key);
    if (inPlace && changes.every((change) => change !== null)) return changes.flat();

    const kept = wanted.flatMap(({ origin }) => origin ?? []);
    const reordered = kept.some((origin, index) => origin < (kept[index - 1] ?? 0));
    const stays = new Set(reordered ? [] : kept);
    slots.forEach((slot, index) => stays.has(index) || this.#displace(slot, path));
    const { entries, join } = cut(this.#tree.text, node);
    const parts = wanted.map((each, index) => {
      const entry = each.origin === undefined ? undefined : entries[each.origin];
      return this.#part(node, each, entry, changes[index] ?? null, String(path.at(-1)));
    });
    return [join(parts)];
  }

  #wanted(node: Collection, slots: readonly Slot[], before: unknown, after: unknown): Wanted[] | null {
    if (isSeq(node))
      return isList(before) && isList(after) && before.length === slots.length ? wantedItems(before, after) : null;
    if (!isRecord(before) || !isRecord(after)) return null;
    // Leaving a field out would only bring the merged one back.
    const merges = slots.some(({ key }) => key === MERGE_KEY);
    return merges && fieldsOf(before).some(([key]) => getAt(after, [key]) === undefined)
      ? null
      : wantedFields(slots, before, after);
  }

  /** Null when the entry is new, or must be written afresh. */
  #entry(slots: readonly Slot[], { before, after, origin }: Wanted, parentPath: FieldPath): Splice[] | null {
    const slot = origin === undefined ? undefined : slots[origin];
    if (!slot) return null;
    if (sameData(before, after)) return [];
    const { text } = this.#tree;
    const { node } = slot;
    const path = [...parentPath, slot.key];
    this.touched.push(path);
    let splices: Splice[] | null = null;
    if (isCollection(node)) {
      if (!this.#outgrowsBraces(slot, node, before, after)) splices = this.collection(node, before, after, path);
    } else if (isScalar(node) && typeof after !== 'object') {
      splices = [
        placed(text, slot, typeof after === 'string' ? spellText(text, slot, after) : { head: flowText(after) }),
      ];
    }
    if (splices === null && !isAlias(node)) this.#displace(slot, parentPath);
    return splices;
  }

  #outgrowsBraces(slot: Slot, node: ParsedNode & Collection, before: unknown, after: unknown): boolean {
    const hasComment = /\s#/.test(this.#tree.text.slice(node.range[0], node.range[2]));
    return node.flow === true && !slot.parent.flow && !hasComment && needsLines(after) && !needsLines(before);
  }

  /** Text that goes, or moves, must take no anchor away from its aliases. */
  #displace({ key, node }: Slot, parentPath: FieldPath): void {
    if (this.#tree.aliases.size === 0 || isAlias(node)) return;
    for (const inner of [[], ...anchorsWithin(this.#tree, node)]) this.touched.push([...parentPath, key, ...inner]);
  }

  #part(
    node: Collection,
    { key, after, origin }: Wanted,
    entry: Entry | undefined,
    splices: Splice[] | null,
    field: string,
  ): Part {
    const { text } = this.#tree;
    const name = isJson(text) ? JSON.stringify(key) : inlineText(String(key), true);
    if (entry && splices) {
      const old = isMap(node) && origin !== undefined ? node.items[origin]?.key : undefined;
      const rename =
        isScalar(old) && old.source !== key ? [{ start: old.range[0], end: old.range[1], text: name }] : [];
      return { entry, text: spliced(text, entry.body, [...rename, ...splices]) };
    }
    if (!node.flow) return { entry, lines: typeof key === 'number' ? itemLines(after, field) : fieldLines(key, after) };
    const value = isJson(text)
      ? JSON.stringify(after, (_, each: unknown) => (isRecord(each) ? Object.fromEntries(fieldsOf(each)) : each))
      : flowText(after);
    return { entry, lines: [typeof key === 'number' ? value : `${name}: ${value}`] };
  }
}

function commented(text: string, before: Document | null, after: Document): string {
  return writeOptOuts(writeComments(text, before, after), before, after);
}

/** A document as new, tidy YAML. */
export function writeDocument(document: Document): string {
  return commented(`${blockLines(document, '').join('\n')}\n`, null, document);
}

/** `text` loads as `before`; the result loads as `after`. A place that shared its text by an anchor gets its own. */
export function writeBack(text: string, before: Document, after: Document): string {
  if (sameData(before, after)) return text;
  for (let current = text; ;) {
    const tree = parseTree(current);
    const root = tree?.document.contents;
    if (!tree || !isCollection(root)) throw new Error('An edit was made to a document whose text does not load');
    const rewrite = new Rewrite(tree);
    const splices = rewrite.collection(root, before, after, []);
    if (!splices) return writeDocument(after);
    const parted =
      tree.aliases.size === 0
        ? null
        : rewrite.touched.reduce<string | null>((found, path) => found ?? unshareOnce(tree, path), null);
    if (parted === null) return commented(spliced(current, { start: 0, end: current.length }, splices), before, after);
    current = parted;
  }
}
