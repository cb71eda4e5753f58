/** Anchors, aliases and merge keys: finding a value through them, and giving one place a copy of its own. */
import { isAlias, isMap, isScalar, isSeq, parseDocument, stringify, type Document, type ParsedNode } from 'yaml';
import type { FieldPath } from '../documents/model.ts';
import {
  columnOf,
  contentEnd,
  put,
  spellText,
  splice,
  type Collection,
  type Slot,
  type Spelling,
} from './yaml-splice.ts';

export interface Tree {
  text: string;
  document: Document.Parsed;
  /** The place of each alias, in the order of the text, with what it stands for. */
  aliases: Map<ParsedNode, { slot: Slot; target: ParsedNode }>;
}

export const MERGE_KEY = '<<';

export function isCollection(node: ParsedNode | null | undefined): node is Collection {
  return isMap(node) || isSeq(node);
}

export function ownSlots(parent: Collection): Slot[] {
  if (isSeq(parent)) return parent.items.map((node, key) => ({ parent, key, node }));
  return parent.items.map(({ key, value }) => ({
    parent,
    key: isScalar(key) ? key.source : '',
    node: value ?? undefined,
  }));
}

/** Null unless the text is one well-formed document. */
export function parseTree(text: string): Tree | null {
  const document = parseDocument(text, { uniqueKeys: false, merge: true, keepSourceTokens: true });
  if (document.errors.length > 0 || !isCollection(document.contents)) return null;
  const anchors = new Map<string, ParsedNode>();
  const aliases: Tree['aliases'] = new Map();
  const collect = (parent: Collection): void => {
    for (const slot of ownSlots(parent)) {
      const { node } = slot;
      const target = isAlias(node) ? anchors.get(node.source) : undefined;
      if (node && target) aliases.set(node, { slot, target });
      if (isCollection(node)) collect(node);
      if (node?.anchor) anchors.set(node.anchor, node);
    }
  };
  collect(document.contents);
  return { text, document, aliases };
}

function resolved(tree: Tree, node: ParsedNode | undefined): ParsedNode | undefined {
  return node && (tree.aliases.get(node)?.target ?? node);
}

/** A collection's own slots, then those that a merge key brings in. */
function slotsOf(tree: Tree, parent: Collection): Slot[] {
  const own = ownSlots(parent);
  const merged = resolved(tree, own.find(({ key }) => key === MERGE_KEY)?.node);
  if (!merged) return own;
  const slots = new Map(own.map((slot) => [slot.key, slot]));
  slots.delete(MERGE_KEY);
  for (const source of isSeq(merged) ? merged.items.map((item) => resolved(tree, item)) : [merged]) {
    for (const slot of isMap(source) ? slotsOf(tree, source) : []) if (!slots.has(slot.key)) slots.set(slot.key, slot);
  }
  return [...slots.values()];
}

function slotIn(tree: Tree, parent: Collection, key: string | number): Slot {
  return slotsOf(tree, parent).find((slot) => slot.key === key) ?? { parent, key, node: undefined };
}

/** The paths, from `node`, of the anchors in it that an alias uses. */
export function anchorsWithin(tree: Tree, node: ParsedNode | undefined): FieldPath[] {
  const targets = new Set([...tree.aliases.values()].map(({ target }) => target));
  const below = (parent: ParsedNode | undefined): FieldPath[] =>
    (isCollection(parent) ? ownSlots(parent) : []).flatMap((slot) => [
      ...(slot.node && targets.has(slot.node) ? [[slot.key]] : []),
      ...below(slot.node).map((path) => [slot.key, ...path]),
    ]);
  return below(node);
}

/** The text of `node`, comments included where the style of `slot` can hold them. */
function copyFor({ text, document }: Tree, slot: Slot, node: ParsedNode): Spelling {
  const [start] = node.range;
  const [first = '', ...rest] = text.slice(start, contentEnd(text, node)).split('\n');
  if (isScalar(node)) return typeof node.value === 'string' ? spellText(text, slot, node.value) : { head: first };
  if (isCollection(node) && node.flow && rest.length === 0) return { head: first };
  if (slot.parent.flow || !isCollection(node) || node.flow) {
    const options = { collectionStyle: 'flow', lineWidth: 0, defaultStringType: 'QUOTE_DOUBLE' } as const;
    return { head: stringify(node.toJS(document), options).trim().replace(/\n\s*/g, ' ') };
  }
  const margin = new RegExp(`^ {0,${columnOf(text, start)}}`);
  return { head: '', lines: [first, ...rest.map((line) => line.replace(margin, ''))] };
}

/** The first alias of `node` becomes a copy and takes the anchor over, so that the later ones follow it. */
function handOver(tree: Tree, node: ParsedNode, heir: Slot): string {
  const anchor = `&${node.anchor}`;
  const { head, lines } = copyFor(tree, heir, node);
  const aliasCount = [...tree.aliases.values()].filter(({ target }) => target === node).length;
  const text = put(tree.text, heir, { head: aliasCount > 1 ? `${anchor} ${head}`.trim() : head, lines });
  const start = text.lastIndexOf(anchor, node.range[0]);
  return splice(text, { start: text[start - 1] === ' ' ? start - 1 : start, end: start + anchor.length }, '');
}

/** The text with the outermost sharing on `path` undone and its meaning unchanged, or null if there is none. */
export function unshareOnce(tree: Tree, path: FieldPath): string | null {
  let parent: ParsedNode | null | undefined = tree.document.contents;
  for (const key of path) {
    if (!isCollection(parent)) return null;
    const slot = slotIn(tree, parent, key);
    const node = resolved(tree, slot.node);
    if (!node) return null;
    if (slot.parent !== parent || node !== slot.node) {
      const own = slot.parent === parent ? slot : { parent, key, node: undefined };
      return put(tree.text, own, copyFor(tree, own, node));
    }
    const heir = [...tree.aliases.values()].find(({ target }) => target === node);
    if (heir) return handOver(tree, node, heir.slot);
    parent = node;
  }
  return null;
}
