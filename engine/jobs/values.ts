/** Between a recipe's plain values and OPC UA's typed ones. */
import { BUILT_IN_TYPES } from './codec/built-ins.ts';
import type { JobUnits, Variant } from './records.ts';

const uaType = (name: (typeof BUILT_IN_TYPES)[number]): number => BUILT_IN_TYPES.indexOf(name);

export function variantOf(value: boolean | number | string): Variant {
  if (typeof value === 'number')
    return { UaType: uaType('Double'), Value: Number.isFinite(value) ? value : String(value) };
  return { UaType: uaType(typeof value === 'boolean' ? 'Boolean' : 'String'), Value: value };
}

/** Undefined for no value, an array, a structure, and a 64-bit integer that a number would round. */
export function scalarOf(variant: Variant | null): boolean | number | string | undefined {
  const value = variant?.Value;
  if (variant === null || value === undefined || typeof value === 'object') return undefined;
  switch (BUILT_IN_TYPES[variant.UaType]) {
    case 'Int64':
    case 'UInt64':
      return Number.isSafeInteger(Number(value)) ? Number(value) : undefined;
    case 'Float':
    case 'Double':
      return Number(value);
    default:
      return value;
  }
}

/** A unit that is known by its name alone. OPC UA writes -1 where there is no id. */
export function unitsNamed(name: string): JobUnits {
  return { namespaceUri: '', unitId: -1, displayName: { text: name }, description: {} };
}
