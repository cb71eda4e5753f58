/** Between node-opcua's values and plain ones. */
import { DataType, Variant, VariantArrayType, type DataValue, type LocalizedText } from 'node-opcua';
import type { Sample, UaValue } from '../wire.ts';

export function fromVariant({ dataType, arrayType, value }: Variant): UaValue {
  const type = DataType[dataType];
  if (arrayType !== VariantArrayType.Scalar) return { type: `${type}[]` };
  if (dataType === DataType.Int64 || dataType === DataType.UInt64) {
    const [high, low] = value as [number, number];
    const bits = (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
    return { type, value: dataType === DataType.Int64 ? BigInt.asIntN(64, bits) : bits };
  }
  if (dataType === DataType.String) return { type, value: (value as string | null) ?? '' };
  if (dataType === DataType.LocalizedText) return { type, value: (value as LocalizedText | null)?.text ?? '' };
  return typeof value === 'number' || typeof value === 'boolean' ? { type, value } : { type };
}

export function toVariant({ type, value }: UaValue): Variant {
  const halves = (whole: bigint): number[] => [whole >> 32n, whole].map((half) => Number(BigInt.asUintN(32, half)));
  return new Variant({
    dataType: type,
    arrayType: VariantArrayType.Scalar,
    value: typeof value === 'bigint' ? halves(value) : value,
  });
}

export function sampleOf({ statusCode, value }: DataValue): Sample {
  if (statusCode.name === 'BadNodeIdUnknown')
    return { problem: 'the server has no such node (BadNodeIdUnknown)', missing: true };
  return statusCode.isGoodish() ? fromVariant(value) : { problem: `its quality is ${statusCode.name}` };
}
