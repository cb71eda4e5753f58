import { expect, test } from 'vitest';
import { entryText } from './entry-text.ts';

const STAMP = { seq: 1, at: '2026-03-01T08:00:00.000Z' };

test('computed reals are rounded, and a text that looks like one is not', () => {
  const outputs = { volume: 210.06791460000008, drift: -0.30000000000000004, label: '1.23456789012345' };
  const text = 'Outputs: volume = 210.06791460000008, drift = -0.30000000000000004, label = "1.23456789012345"';
  expect(entryText({ ...STAMP, type: 'outputs', outputs, text })).toBe(
    'Outputs: volume = 210.0679146, drift = -0.3, label = "1.23456789012345"',
  );
});

test('a result keeps every digit that the laboratory sent', () => {
  const text = 'assay = 99.123456789012';
  const result = { name: 'assay', value: 99.123456789012, actor: 'lab', provenance: null };
  expect(entryText({ ...STAMP, type: 'result', ...result, text })).toBe(text);
});
