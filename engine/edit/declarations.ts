/** Edits to the lists and typed values that a phase or a unit declares. */
import { formatDuration } from '../documents/duration.ts';
import type {
  Composite,
  Document,
  FieldPath,
  PhaseSpec,
  PhaseTemplate,
  Scalar,
  ScalarType,
} from '../documents/model.ts';
import { showValue, toStored } from '../documents/scalar.ts';
import { unquoted } from '../documents/spelling.ts';
import { getAt, isList, isRecord, setAt } from './edit.ts';

/** `stem`, or else `stem_2`, `stem_3` and so on, whatever the letter case of those taken. */
export function freshName(stem: string, taken: Iterable<string>): string {
  const used = new Set([...taken].map((name) => name.toLowerCase()));
  let name = stem;
  for (let count = 2; used.has(name.toLowerCase()); count++) name = `${stem}_${count}`;
  return name;
}

export function append<Root>(root: Root, listPath: FieldPath, item: unknown): Root {
  const list = getAt(root, listPath);
  return setAt(root, [...listPath, isList(list) ? list.length : 0], item);
}

/** Removes an entry of an optional list or map, which goes too if nothing is left in it. */
export function removeEntry<Root>(root: Root, path: FieldPath): Root {
  const without = setAt(root, path, undefined);
  const rest = getAt(without, path.slice(0, -1));
  const isEmpty = (isList(rest) || isRecord(rest)) && Object.keys(rest).length === 0;
  return isEmpty ? setAt(without, path.slice(0, -1), undefined) : without;
}

/** As `setAt`, but a step's `parameters` go with the last of their values. */
export function setField(document: Document, path: FieldPath, value: unknown): Document {
  return value === undefined && path.at(-2) === 'parameters'
    ? removeEntry(document, path)
    : setAt(document, path, value);
}

export function moveItem<Root>(root: Root, listPath: FieldPath, from: number, to: number): Root {
  const list = getAt(root, listPath);
  if (!isList(list) || !(from in list) || !(to in list)) return root;
  return setAt(root, listPath, list.toSpliced(from, 1).toSpliced(to, 0, list[from]));
}

export function addVariable<Owner extends PhaseTemplate | Composite>(
  owner: Owner,
  list: 'parameters' | 'outputs',
): Owner {
  const { parameters = [], outputs = [] }: Pick<PhaseSpec, typeof list> = owner.spec;
  const taken = [...parameters, ...outputs].map(({ name }) => name);
  const name = freshName(list === 'parameters' ? 'new_parameter' : 'new_output', taken);
  return append(owner, ['spec', list], { name, type: 'REAL' });
}

/** A `TIME` as a document writes it. Text cannot hold a part of a millisecond. */
export function writtenDuration(ms: number): Scalar {
  return Number.isInteger(ms) ? formatDuration(ms) : ms / 1_000;
}

/** The same value in another type, where there is one: nothing is rounded. A number and a `TIME` meet in seconds. */
function converted(value: Scalar, from: ScalarType, to: ScalarType): Scalar | undefined {
  if (to === 'STRING') return typeof value === 'string' ? value : showValue(value);
  const time = from === 'TIME' ? toStored(from, value) : undefined;
  const stored = toStored(to, time?.ok ? Number(time.value) / 1_000 : unquoted(value));
  if (!stored.ok) return undefined;
  return to === 'TIME' ? writtenDuration(Number(stored.value)) : stored.value;
}

export function hasBounds(type: ScalarType): boolean {
  return type !== 'BOOL' && type !== 'STRING';
}

export function isScalar(value: unknown): value is Scalar {
  return typeof value === 'boolean' || typeof value === 'number' || typeof value === 'string';
}

/** Changes the type of the parameter, output or tag at `path`. Its values are converted, or dropped if they do not fit. */
export function retype(document: Document, path: FieldPath, to: ScalarType): Document {
  const from = getAt(document, [...path, 'type']) as ScalarType;
  if (from === to) return document;
  let changed = setAt(document, [...path, 'type'], to);
  for (const field of ['default', 'initial', 'minValue', 'maxValue']) {
    const value = getAt(document, [...path, field]);
    const fits = isScalar(value) && (hasBounds(to) || !field.endsWith('Value'));
    changed = setAt(changed, [...path, field], fits ? converted(value, from, to) : undefined);
  }
  return changed;
}

/** An interlock must be tried before the normal flow, and an ordinary transition should not keep that place unasked. */
export function setInterlock(document: Document, path: FieldPath, on: boolean): Document {
  const priority = Number(getAt(document, [...path, 'priority']) ?? 0);
  const marked = setAt(document, [...path, 'interlock'], on || undefined);
  if (on ? priority < 0 : priority >= 0) return marked;
  return setAt(marked, [...path, 'priority'], on ? -1 : undefined);
}
