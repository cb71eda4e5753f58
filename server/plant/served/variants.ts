/** How the dialect's values travel in OPC UA. */
import { DataType, VariantArrayType, type Variant, type VariantOptions } from 'node-opcua';
import type { Scalar, ScalarType } from '../../../engine/documents/model.ts';

const DATA_TYPES: Record<ScalarType, DataType> = {
  BOOL: DataType.Boolean,
  SINT: DataType.SByte,
  INT: DataType.Int16,
  DINT: DataType.Int32,
  LINT: DataType.Int64,
  USINT: DataType.Byte,
  UINT: DataType.UInt16,
  UDINT: DataType.UInt32,
  ULINT: DataType.UInt64,
  BYTE: DataType.Byte,
  WORD: DataType.UInt16,
  DWORD: DataType.UInt32,
  REAL: DataType.Float,
  LREAL: DataType.Double,
  TIME: DataType.Double,
  STRING: DataType.String,
};
const WORD = 2 ** 32;

/** A `TIME` is a Duration, which is a Double of milliseconds. */
export function dataTypeName(type: ScalarType): string {
  return type === 'TIME' ? 'Duration' : DataType[DATA_TYPES[type]];
}

export function toVariant(type: ScalarType, value: Scalar): VariantOptions {
  const scalar = { dataType: DATA_TYPES[type], arrayType: VariantArrayType.Scalar };
  if (typeof value !== 'number') return { ...scalar, value };
  if (type === 'LINT' || type === 'ULINT') return { ...scalar, value: [Math.floor(value / WORD) >>> 0, value >>> 0] };
  return { ...scalar, value: type === 'TIME' ? value * 1_000 : value };
}

/** Undefined unless it is a single value of that type. */
export function fromVariant(type: ScalarType, { dataType, arrayType, value }: Variant): Scalar | undefined {
  if (dataType !== DATA_TYPES[type] || arrayType !== VariantArrayType.Scalar) return undefined;
  if (type === 'LINT' || type === 'ULINT') {
    const [high, low] = value as [number, number];
    return (type === 'LINT' ? high | 0 : high) * WORD + low;
  }
  return type === 'TIME' ? Number(value) / 1_000 : ((value as Scalar | null) ?? '');
}
