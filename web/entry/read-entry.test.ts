import { describe, expect, test } from 'vitest';
import { readEntry, type Wanted } from './read-entry.ts';

const MASS: Wanted = { type: 'REAL', unit: 'kg' };
const TIME: Wanted = { type: 'TIME' };

describe('a number', () => {
  test.each([
    ['12.5', 12.5],
    ['12,5', 12.5],
    [' 12,50 kg ', 12.5],
    ['0,250', 0.25],
    [',5', 0.5],
    ['−3', -3],
    ['7.125', 7.125],
    ['1250,125', 1250.125],
    ['1,250.5', 1250.5],
    ['1.250,5', 1250.5],
    ['1\u202f250', 1250],
    ['1,250,000', 1_250_000],
    ['1e3', 1000],
  ])('%s means %d', (typed, value) => {
    expect(readEntry(typed, MASS)).toEqual({ kind: 'value', value });
  });

  test('whose comma could be either is asked about', () => {
    expect(readEntry('1,250', MASS)).toEqual({ kind: 'ambiguous', meanings: [1.25, 1250] });
    expect(readEntry('-12,500 kg', MASS)).toEqual({ kind: 'ambiguous', meanings: [-12.5, -12_500] });
  });

  test.each(['12 5', '1,2,3', '1.250.5', '12 g', 'kg', '0x10', 'Infinity', '1e999', '-'])('is not %s', (typed) => {
    expect(readEntry(typed, MASS).kind).toBe('invalid');
  });

  test('may lie on its bounds and not past them', () => {
    const bounded = { ...MASS, min: 5, max: 90 };
    expect(readEntry('5', bounded)).toEqual({ kind: 'value', value: 5 });
    expect(readEntry('90', bounded)).toEqual({ kind: 'value', value: 90 });
    expect(readEntry('90,01', bounded)).toEqual({
      kind: 'invalid',
      message: '90.01 kg is out of range. It must be 5 to 90 kg.',
    });
  });

  test('must fit an integer type', () => {
    expect(readEntry('2,5', { type: 'INT' })).toMatchObject({ message: expect.stringContaining('whole number') });
  });
});

describe('a duration', () => {
  test.each([
    ['90', 90],
    ['1m30s', 90],
    ['1m 30s', 90],
    ['T#2h', 7200],
    ['1,5m', 90],
  ])('%s means %d seconds', (typed, value) => {
    expect(readEntry(typed, TIME)).toEqual({ kind: 'value', value });
  });

  test.each(['1 30', '1:30', '1,250s', 'soon'])('is not %s', (typed) => {
    expect(readEntry(typed, TIME).kind).toBe('invalid');
  });
});
