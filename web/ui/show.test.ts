import { expect, test } from 'vitest';
import { showOutcome } from './show.ts';

test.each([
  [39.865241061, '≈ 39.8652 L'],
  [30.00000873, '≈ 30 L'],
  [-1234567.891, '≈ -1234567.89 L'],
  [0.1 + 0.2, '0.3 L'],
  [12345.678, '12345.678 L'],
  [123456789012, '123456789012 L'],
])('the outcome %d reads %s', (value, shown) => expect(showOutcome(value, { unit: 'L' })).toBe(shown));
