/**
 * Every pure operation of the machine. The checker folds constants with the same functions.
 * Stored programs name an operation by its id: an id is never changed or given to another, and neither is its meaning.
 */
import { secondsToMs } from '../../documents/duration.ts';
import type { Scalar } from '../../documents/model.ts';
import { showValue } from '../../documents/scalar.ts';
import type { Value } from '../machine.ts';
import * as bits from './bits.ts';
import { fault } from './fault.ts';
import * as text from './text.ts';

function divisor(value: number): number {
  return value === 0 ? fault('division by zero') : value;
}

function roundToEven(value: number): number {
  const rounded = Math.round(value);
  return Math.abs(value % 1) === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** `what` is the ST that gave the value. */
function mismatch(value: Scalar, what: string, needed: string): never {
  return fault(`${what} is ${showValue(value)}, but ${needed} is needed`);
}

function comparable(a: Scalar, b: Scalar): Scalar {
  return typeof a === typeof b ? a : fault(`cannot compare ${showValue(a)} with ${showValue(b)}`);
}

/** AND, OR or XOR of values whose type is known only now. */
function logical(name: string, combine: (a: number, b: number) => number): (a: Scalar, b: Scalar) => Scalar {
  return (a, b) => {
    if (typeof a === 'boolean' && typeof b === 'boolean') return combine(Number(a), Number(b)) === 1;
    if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return combine(Number(a), Number(b));
    return fault(`${name} needs two BOOLs or two whole numbers, not ${showValue(a)} and ${showValue(b)}`);
  };
}

function invert(value: Scalar): Scalar {
  if (typeof value === 'boolean') return !value;
  if (Number.isSafeInteger(value)) return bits.not(Number(value), 64, true);
  return fault(`NOT needs a BOOL or a whole number, not ${showValue(value)}`);
}

function select(index: number, ...choices: Value[]): Value {
  return choices[index] ?? fault(`MUX has inputs 0 to ${choices.length - 1}, and none numbered ${index}`);
}

function fit(value: number, min: number, max: number, what: string): number {
  return value >= min && value <= max ? value : fault(`${value} does not fit ${what}, which holds ${min} to ${max}`);
}

function offset(index: number, low: number, high: number, what: string): number {
  return index >= low && index <= high
    ? index - low
    : fault(`index ${index} is out of bounds for ${what}[${low}..${high}]`);
}

function lowerBound(min: Scalar, max: Scalar): Scalar {
  return comparable(min, max) <= max
    ? min
    : fault(`the minimum ${showValue(min)} is above the maximum ${showValue(max)}`);
}

export const OPERATIONS = {
  addInteger: [1, (a: number, b: number) => bits.exact(a + b)],
  subtractInteger: [2, (a: number, b: number) => bits.exact(a - b)],
  multiplyInteger: [3, (a: number, b: number) => bits.exact(a * b)],
  divideInteger: [4, (a: number, b: number) => (a - (a % divisor(b))) / b],
  modulo: [5, (a: number, b: number) => a % divisor(b)],
  add: [6, (a: number, b: number) => a + b],
  subtract: [7, (a: number, b: number) => a - b],
  multiply: [8, (a: number, b: number) => a * b],
  divide: [9, (a: number, b: number) => a / divisor(b)],
  power: [10, (a: number, b: number) => a ** b],
  negate: [11, (a: number) => -a],
  equal: [12, (a: Scalar, b: Scalar) => comparable(a, b) === b],
  unequal: [13, (a: Scalar, b: Scalar) => comparable(a, b) !== b],
  less: [14, (a: Scalar, b: Scalar) => comparable(a, b) < b],
  atMost: [15, (a: Scalar, b: Scalar) => comparable(a, b) <= b],
  greater: [16, (a: Scalar, b: Scalar) => comparable(a, b) > b],
  atLeast: [17, (a: Scalar, b: Scalar) => comparable(a, b) >= b],
  not: [18, invert],
  and: [19, logical('AND', bits.and)],
  or: [20, logical('OR', bits.or)],
  xor: [21, logical('XOR', bits.xor)],
  complement: [22, bits.not],
  shiftLeft: [23, bits.shiftLeft],
  shiftRight: [24, bits.shiftRight],
  rotateLeft: [25, bits.rotateLeft],
  rotateRight: [26, bits.rotateRight],
  getBit: [27, bits.getBit],
  setBit: [28, bits.setBit],
  abs: [29, Math.abs],
  sqrt: [30, Math.sqrt],
  ln: [31, Math.log],
  log: [32, Math.log10],
  exp: [33, Math.exp],
  sin: [34, Math.sin],
  cos: [35, Math.cos],
  tan: [36, Math.tan],
  asin: [37, Math.asin],
  acos: [38, Math.acos],
  atan: [39, Math.atan],
  atan2: [40, Math.atan2],
  truncate: [41, (a: number) => bits.exact(Math.trunc(a))],
  round: [42, (a: number) => bits.exact(roundToEven(a))],
  min: [43, (a: Scalar, b: Scalar) => (comparable(a, b) <= b ? a : b)],
  max: [44, (a: Scalar, b: Scalar) => (comparable(a, b) >= b ? a : b)],
  select: [45, select],
  length: [46, text.length],
  left: [47, text.left],
  right: [48, text.right],
  mid: [49, text.mid],
  concat: [50, text.concat],
  insert: [51, text.insert],
  delete: [52, (whole: string, count: number, position: number) => text.replace(whole, '', count, position)],
  replace: [53, text.replace],
  find: [54, text.find],
  format: [55, text.format],
  formatTime: [56, text.formatTime],
  toNumber: [57, (a: Scalar) => (typeof a === 'string' ? text.parseNumber(a) : Number(a))],
  toBool: [58, (a: Scalar) => (typeof a === 'string' ? text.parseBool(a) : Boolean(a))],
  toTime: [59, (a: Scalar) => (typeof a === 'string' ? text.parseTime(a) : Number(a))],
  secondsToMs: [60, secondsToMs],
  /** As `secondsToMs` does, so that a computed duration equals the literal that it should. */
  roundToNanosecond: [61, (ms: number) => (Number.isInteger(ms) ? ms : Math.round(ms * 1e6) / 1e6)],
  /** `table` alternates an enum's names and their numbers. */
  ordinal: [62, (name: string, table: Scalar[]) => Number(table[table.indexOf(name) + 1])],
  needBool: [63, (a: Scalar, what: string) => (typeof a === 'boolean' ? a : mismatch(a, what, 'TRUE or FALSE'))],
  needNumber: [64, (a: Scalar, what: string) => (typeof a === 'number' ? a : mismatch(a, what, 'a number'))],
  needWhole: [65, (a: Scalar, what: string) => (Number.isSafeInteger(a) ? a : mismatch(a, what, 'a whole number'))],
  needString: [66, (a: Scalar, what: string) => (typeof a === 'string' ? a : mismatch(a, what, 'a string'))],
  fit: [67, fit],
  fitLength: [
    68,
    (a: string, most: number, what: string) =>
      text.length(a) <= most ? a : fault(`${showValue(a)} does not fit ${what}`),
  ],
  offset: [69, offset],
  canonical: [70, text.canonical],
  lowerBound: [71, lowerBound],
  dwell: [72, (ms: number) => (ms >= 0 ? ms : fault(`cannot wait for a negative time, ${text.formatTime(ms)}`))],
  stride: [73, (by: number) => (by === 0 ? fault('a FOR loop with BY 0 would never end') : by)],
  isPast: [74, (counter: number, end: number, by: number) => (by > 0 ? counter > end : counter < end)],
  /** Of a comparison function with many inputs, each of which is evaluated once. */
  inOrder: [75, inOrder],
} as const satisfies Record<string, readonly [id: number, run: (...args: never[]) => Value]>;

export type Operation = keyof typeof OPERATIONS;

function inOrder(comparison: number, ...values: Scalar[]): boolean {
  return values.every((value, index) => index === 0 || operate(comparison, [values[index - 1] ?? value, value]));
}

const BY_ID: ({ name: string; run: (...args: never[]) => Value } | undefined)[] = [];
for (const [name, [id, run]] of Object.entries(OPERATIONS)) BY_ID[id] = { name, run };

/** The checker has made sure that the arguments are of the types that the operation takes. */
export function operate(id: number, args: Value[]): Value {
  const operation = BY_ID[id];
  if (!operation) throw new Error(`This release has no ST operation ${id}`);
  const result = operation.run(...(args as never[]));
  if (typeof result !== 'number') return result;
  // JSON has no -0, and adding 0 removes it.
  if (Number.isFinite(result)) return result + 0;
  return fault(`the result is not a finite number: ${operation.name.toUpperCase()}(${args.map(showValue).join(', ')})`);
}
