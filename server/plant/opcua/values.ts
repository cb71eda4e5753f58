/** Between a tag's values and those of a node, whose data type need not be the same. */
import type { Scalar, ScalarType } from '../../../engine/documents/model.ts';
import { INTEGER_RANGES, showValue, toStored } from '../../../engine/documents/scalar.ts';
import type { TagReading } from '../../../engine/phase/io.ts';
import type { Sample, Setback, UaValue } from './wire.ts';

const TAG_TYPES = new Map<string, ScalarType>([
  ['Boolean', 'BOOL'],
  ['SByte', 'SINT'],
  ['Int16', 'INT'],
  ['Int32', 'DINT'],
  ['Int64', 'LINT'],
  ['Byte', 'USINT'],
  ['UInt16', 'UINT'],
  ['UInt32', 'UDINT'],
  ['UInt64', 'ULINT'],
  ['Float', 'REAL'],
  ['Double', 'LREAL'],
  ['String', 'STRING'],
  ['LocalizedText', 'STRING'],
]);

export function tagTypeOf(uaType: string): ScalarType | undefined {
  return TAG_TYPES.get(uaType);
}

/** So that a `Float` that was set to 0.1 reads as 0.1, and not as 0.10000000149. */
function shortestDecimal(single: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const decimal = Number(single.toPrecision(digits));
    if (Math.fround(decimal) === single) return decimal;
  }
  return Number(single.toPrecision(9));
}

/** With `tagType`, as a tag of that type holds it. Equipment counts a `TIME` in milliseconds, and a reading in seconds. */
export function readingOf(sample: Sample, tagType?: ScalarType): TagReading {
  const bad = (reason: string): TagReading => ({ good: false, reason });
  if ('problem' in sample) return bad(sample.problem);
  const { type, value: sent } = sample;
  if (type === 'Null') return bad('the node has no value');
  const ownType = tagTypeOf(type);
  if (sent === undefined || !ownType) return bad(`the node's type is ${type}, which no tag can hold`);
  if (typeof sent === 'bigint' && !Number.isSafeInteger(Number(sent)))
    return bad(`${sent} is too large to hold exactly`);
  let value = typeof sent === 'bigint' ? Number(sent) : sent;
  if (type === 'Float') value = shortestDecimal(Number(value));
  const checked = toStored(tagType === 'TIME' ? 'LREAL' : (tagType ?? ownType), value);
  if (!checked.ok) return bad(`the node's type is ${type}, and ${checked.message}`);
  return { good: true, value: tagType === 'TIME' ? Number(value) / 1_000 : value };
}

function naturalType(value: Scalar): string {
  if (typeof value === 'number') return 'Double';
  return typeof value === 'boolean' ? 'Boolean' : 'String';
}

/** Nothing is wrapped, truncated or turned into another kind of value to make it fit. */
export function uaValueOf(given: Scalar, declared: string, tagType?: ScalarType): UaValue | Setback {
  const type = declared === 'Variant' ? naturalType(given) : declared;
  const ownType = tagTypeOf(type);
  if (!ownType) return { problem: `the server wants the type ${type}, which no chart can give` };
  // Seconds are not exact in binary: 1.001 * 1000 is 1000.9999999999999.
  const value = tagType === 'TIME' ? Number((Number(given) * 1_000).toPrecision(15)) : given;
  const checked = toStored(ownType, value);
  if (!checked.ok) return { problem: `the server wants the type ${type}, and ${checked.message}` };
  if (type === 'Float') {
    const single = Math.fround(Number(value));
    const rounded = tagType !== undefined && tagType in INTEGER_RANGES && shortestDecimal(single) !== value;
    if (rounded || !Number.isFinite(single)) return { problem: `${showValue(value)} does not fit the server's Float` };
    return { type, value: single };
  }
  return { type, value: type.endsWith('Int64') ? BigInt(value) : value };
}
