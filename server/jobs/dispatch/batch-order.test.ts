import { expect, test } from 'vitest';
import { variantOf } from '../../../engine/jobs/index.ts';
import { batchOrders } from './batch-order.ts';

test.each([
  ['MPa', 'MPa', true],
  ['KG', 'kg', true],
  ['MIN', 'min', true],
  ['ml', 'mL', true],
  ['g', 'kg', false],
  ['mPa', 'MPa', false],
  ['MW', 'mW', false],
])('a value in %s for a parameter in %s is taken: %s', (text, unit, ok) => {
  const parameters = [{ id: 'amount', value: variantOf(2), engineeringUnits: { displayName: { text } } }];
  const route = { defaults: [], parameters: [{ name: 'amount', type: 'REAL', unit }], ways: [] };
  expect(batchOrders({ id: 'A', parameters }, 'mes', route).ok).toBe(ok);
});
