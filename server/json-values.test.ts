import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../engine/limits.ts';
import { hasTooManyValues } from './json-values.ts';

test('values are counted exactly, whatever signs and escapes the strings hold', () => {
  const text = fc.string({ unit: fc.constantFrom('"', '\\', ',', '[', '{', 'a') });
  const property = fc.property(text, text, (key, value) => {
    const json = (values: number) => `[${JSON.stringify({ [key]: value })}${',0'.repeat(values - 3)}]`;
    expect([LIMITS.jsonValues, LIMITS.jsonValues + 1].map(json).map(hasTooManyValues)).toEqual([false, true]);
  });
  fc.assert(property, { seed: 8_259, numRuns: 30 });
});
