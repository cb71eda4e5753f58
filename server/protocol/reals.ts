import type { Scalar } from '../../engine/documents/model.ts';

/** A computed real without the last digits that arithmetic leaves, such as those of 0.30000000000000004. */
export function withoutNoise(value: Scalar): Scalar {
  return typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(10)) : value;
}
