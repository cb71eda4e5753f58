/** Copying, measuring, building and showing values. */
import { utf8Bytes } from '../../documents/scalar.ts';
import type { Value } from '../machine.ts';
import type { Program } from '../program.ts';

/** What each number, BOOL or string counts towards the variables' limit, besides a string's text. */
const CELL_BYTES = 8;

/** An item that the compiler has made sure is there. */
export function itemAt<Item>(items: readonly Item[], index: number): Item {
  const item = items[index];
  if (item === undefined) throw new Error(`The ST program or task is damaged: there is no item ${index}`);
  return item;
}

export function copyOf(value: Value): Value {
  return typeof value === 'object' ? value.map(copyOf) : value;
}

export function bytesOf(value: Value | null): number {
  if (value === null || typeof value !== 'object')
    return CELL_BYTES + (typeof value === 'string' ? utf8Bytes(value) : 0);
  let bytes = 0;
  for (const item of value) bytes += bytesOf(item);
  return bytes;
}

/** The fuel that handling a value costs, beyond the instruction itself. */
export function costOf(value: Value): number {
  if (typeof value !== 'object') return typeof value === 'string' ? value.length >> 3 : 0;
  let cost = 1 + (value.length >> 1);
  for (const item of value) if (typeof item === 'object') cost += costOf(item);
  return cost;
}

export function buildList(program: Program, list: number): Value[] {
  const items: Value[] = [];
  for (const [count, item] of itemAt(program.lists, list)) {
    for (let made = 0; made < count; made++)
      items.push(typeof item === 'object' ? buildList(program, item.list) : item);
  }
  return items;
}

function nest(items: unknown[], lengths: readonly number[]): unknown[] {
  return lengths
    .slice(1)
    .reduceRight(
      (rows, length) =>
        Array.from({ length: rows.length / length }, (_, row) => rows.slice(row * length, (row + 1) * length)),
      items,
    );
}

function show(program: Program, shapeIndex: number, value: Value): unknown {
  const shape = itemAt(program.shapes, shapeIndex);
  if (typeof value !== 'object') return shape.kind === 'time' ? Number(value) / 1_000 : value;
  if (shape.kind === 'struct') {
    return Object.fromEntries(shape.fields.map(([name, field], at) => [name, show(program, field, itemAt(value, at))]));
  }
  if (shape.kind !== 'array') return value;
  const items = value.map((item) => show(program, shape.element, item));
  return nest(items, shape.lengths);
}

/** A shared variable as people see it: a `TIME` in seconds, an enum by its member's name, a struct as a map. */
export function showVariable(program: Program, slot: number, value: Value | null): unknown {
  return value === null ? null : show(program, itemAt(program.variables, slot).shape, value);
}
