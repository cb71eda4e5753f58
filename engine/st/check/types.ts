import { type Scalar, SCALAR_TYPES, type ScalarType } from '../../documents/model.ts';
import { INTEGER_RANGES } from '../../documents/scalar.ts';
import { bytesOf } from '../run/values.ts';

/** A constant array or struct, as runs of equal items, so that it is no larger than its text. */
export interface ListValue {
  runs: [count: number, item: Initial][];
  bytes: number;
}
export type Initial = Scalar | ListValue;

export interface Field {
  name: string;
  type: StType;
  index: number;
}

/** Members and fields are keyed by lower-case name. An alias shares them with its type, and that makes it the same. */
export type StType = { name: string; /** What a variable starts as. */ initial: Initial } & (
  | { kind: 'bool' | 'real' | 'time' | 'void' }
  /** A scalar whose type is known only when the program runs. */
  | { kind: 'dynamic' }
  /** A dynamic value that is known to be a number: it divides like a REAL, and serves as an integer when whole. */
  | { kind: 'number' }
  /** Of something whose mistake is reported. It fits everywhere, so that no second problem follows. */
  | { kind: 'error' }
  | { kind: 'integer'; min: number; max: number; bits: number; signed: boolean; isBitString: boolean }
  | { kind: 'string'; maxLength?: number }
  /** `isBare` marks a member's name that several enums have, which becomes whichever of them it meets. */
  | { kind: 'enum'; members: Map<string, { name: string; value: number }>; table: ListValue; isBare?: boolean }
  | { kind: 'array'; dimensions: { low: number; high: number }[]; element: StType; length: number; depth: number }
  | { kind: 'struct'; fields: Map<string, Field>; depth: number }
);
export type TypeOf<Kind extends StType['kind']> = StType & { kind: Kind };

function elementary(name: ScalarType): StType {
  const range = INTEGER_RANGES[name];
  if (range) {
    const [min, max] = range;
    const bits = max > 2 ** 32 ? 64 : Math.log2(max - min + 1);
    return { kind: 'integer', name, initial: 0, min, max, bits, signed: min < 0, isBitString: !name.endsWith('INT') };
  }
  if (name === 'BOOL') return { kind: 'bool', name, initial: false };
  if (name === 'STRING') return { kind: 'string', name, initial: '' };
  return { kind: name === 'TIME' ? 'time' : 'real', name, initial: 0 };
}

export const ERROR: StType = { kind: 'error', name: 'unknown', initial: 0 };
export const VOID: StType = { kind: 'void', name: 'nothing', initial: 0 };
export const DYNAMIC: StType = { kind: 'dynamic', name: 'value from the plant', initial: 0 };
export const NUMBER: StType = { kind: 'number', name: 'number', initial: 0 };

/** By lower-case name. */
export const ELEMENTARY: ReadonlyMap<string, StType> = new Map(
  SCALAR_TYPES.map((name) => [name.toLowerCase(), elementary(name)]),
);

export function typeNamed(name: string): StType {
  return ELEMENTARY.get(name.toLowerCase()) ?? ERROR;
}

export const BOOL = typeNamed('BOOL');
export const LINT = typeNamed('LINT');
export const REAL = typeNamed('REAL');
export const TIME = typeNamed('TIME');
export const STRING = typeNamed('STRING');

export function initialBytes(initial: Initial): number {
  return typeof initial === 'object' ? initial.bytes : bytesOf(initial);
}

export function listValue(runs: ListValue['runs']): ListValue {
  return { runs, bytes: runs.reduce((bytes, [count, item]) => bytes + count * initialBytes(item), 0) };
}

export function isNumeric({ kind }: StType): boolean {
  return kind === 'integer' || kind === 'real' || kind === 'number';
}

export function isDynamic({ kind }: StType): boolean {
  return kind === 'dynamic' || kind === 'number';
}

export function isAggregate(type: StType): type is TypeOf<'array' | 'struct'> {
  return type.kind === 'array' || type.kind === 'struct';
}

/** A type as a sentence names it: "a REAL", "an integer". */
export function describe(type: StType): string {
  const name = type === LINT ? 'integer' : type.name;
  return `${/^[aeio]/i.test(name) ? 'an' : 'a'} ${name}`;
}

/** Whether every value of each is a value of the other. */
export function isSame(a: StType, b: StType): boolean {
  if (a.kind === 'integer' && b.kind === 'integer') return a.min === b.min && a.max === b.max;
  if (a.kind === 'string' && b.kind === 'string') return a.maxLength === b.maxLength;
  if (a.kind === 'enum' && b.kind === 'enum') return a.members === b.members;
  if (a.kind === 'struct' && b.kind === 'struct') return a.fields === b.fields;
  if (a.kind !== 'array' || b.kind !== 'array') return a.kind === b.kind;
  return JSON.stringify(a.dimensions) === JSON.stringify(b.dimensions) && isSame(a.element, b.element);
}

/** Whether `bare` is a member's name that `type` has too. */
export function canBecome(bare: StType, type: StType): boolean {
  if (bare.kind !== 'enum' || !bare.isBare || type.kind !== 'enum') return false;
  return type.members.has(bare.name.toLowerCase());
}

/** The type without its bounds, as a variable that is declared by assignment has it. Bit strings keep their width. */
export function widened(type: StType): StType {
  if (type.kind === 'integer') return type.isBitString ? type : LINT;
  return type.kind === 'string' ? STRING : type;
}

/** The kinds that a value of each kind can grow into. */
const WIDER: Partial<Record<StType['kind'], StType['kind'][]>> = {
  integer: ['number', 'real'],
  number: ['real', 'time'],
  dynamic: ['number', 'real', 'time', 'bool', 'string'],
};

/** The type that holds the values of both, if there is one. */
export function agree(first: StType, second: StType): StType | undefined {
  const [a, b] = [widened(first), widened(second)];
  if (isSame(a, b) || canBecome(b, a) || WIDER[b.kind]?.includes(a.kind)) return a;
  if (canBecome(a, b) || WIDER[a.kind]?.includes(b.kind)) return b;
  if (a.kind === 'integer' && b.kind === 'integer') return LINT;
  const kinds = [a.kind, b.kind];
  return kinds.includes('integer') && kinds.includes('dynamic') ? NUMBER : undefined;
}
