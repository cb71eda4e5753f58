/** Changes one field of text, such as an action, in a document's own text. Comments and layout elsewhere survive. */
import { isScalar } from 'yaml';
import type { FieldPath } from '../documents/model.ts';
import { refuse, type Verdict } from '../verdict.ts';
import { samePath } from './chart-path.ts';
import { parseTree, pathsTo, sourceSlot, unshareOnce, type Tree } from './yaml-sharing.ts';
import { put, spellText } from './yaml-splice.ts';

/** Whether a change reaches the places that share the field through an anchor. */
export type Reach = 'here' | 'everywhere';

export interface TextField {
  /** Empty when the field is absent. White space at the end means nothing, and is neither read nor written. */
  value: string;
  /** The other fields that are this one, by an alias or a merge key. */
  sharedWith: FieldPath[];
  /** The whole document as it was opened, with the field changed. Writing `value` gives it back to the letter. */
  write: (value: string, reach: Reach) => Verdict<string>;
}

function meaning({ document }: Tree): string {
  const sorted = (_: string, value: unknown): unknown =>
    value instanceof Map ? [...value].sort(([a], [b]) => (a < b ? -1 : 1)) : value;
  return JSON.stringify(document.toJS({ mapAsMap: true, maxAliasCount: -1 }), sorted);
}

/** Null if the copying would change what the document says, as it may where an anchor's name is used twice. */
function unshared(original: Tree, path: FieldPath): Tree | null {
  let tree = original;
  for (let text = unshareOnce(tree, path); text !== null; text = unshareOnce(tree, path)) {
    const next = parseTree(text);
    if (!next) return null;
    tree = next;
  }
  return meaning(tree) === meaning(original) ? tree : null;
}

/** Parses once, so that each keystroke after it costs only a splice. `text` has loaded as a document. */
export function openTextField(text: string, path: FieldPath): Verdict<TextField> {
  const tree = parseTree(text);
  const source = tree && sourceSlot(tree, path);
  if (!tree || !source || (source.node ? !isScalar(source.node) : typeof source.key === 'number')) {
    return refuse('invalid-edit', `The document has no text at ${path.join('.')}.`);
  }
  const { node } = source;
  const original = isScalar(node) && node.value !== null ? node.source.trimEnd() : '';
  const sharedWith = tree.aliases.size > 0 ? pathsTo(tree, source).filter((other) => !samePath(other, path)) : [];
  let alone: Tree | null | undefined;

  const write: TextField['write'] = (typed, reach) => {
    const value = typed.trimEnd();
    if (value === original) return { ok: true, value: text };
    const target = reach === 'everywhere' || sharedWith.length === 0 ? tree : (alone ??= unshared(tree, path));
    const slot = target === tree ? source : target && sourceSlot(target, path);
    if (!target || !slot) return refuse('invalid-edit', 'This cannot be parted from the places that share it.');
    return { ok: true, value: put(target.text, slot, spellText(target.text, slot, value)) };
  };
  return { ok: true, value: { value: original, sharedWith, write } };
}
