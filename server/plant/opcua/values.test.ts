import { describe, expect, it } from 'vitest';
import { Image } from './image.ts';
import { readSecret } from './secrets.ts';
import { bad } from './testing/skid.ts';
import { readingOf, uaValueOf } from './values.ts';

describe("a node's value", () => {
  it.each([
    [{ type: 'Float', value: NaN }, 'REAL', /Float/],
    [{ type: 'Double', value: Infinity }, 'LREAL', /Double/],
    [{ type: 'Double', value: 1.5 }, 'INT', /not a whole number/],
    [{ type: 'Int16', value: 1 }, 'BOOL', /Int16/],
    [{ type: 'Int64', value: 2n ** 53n + 1n }, 'LINT', /too large/],
    [{ type: 'Float[]' }, 'REAL', /no tag can hold/],
    [{ type: 'Null' }, 'REAL', /no value/],
  ] as const)('is not good as %o for a %s', (sample, tagType, reason) => {
    expect(readingOf(sample, tagType)).toEqual(bad(reason));
  });

  it.each([
    [-1, 'UInt16', 'INT', /from 0 to 65535/],
    [1.5, 'Int32', 'REAL', /not a whole number/],
    [true, 'Byte', 'BOOL', /wants the type Byte/],
    [1e39, 'Float', 'LREAL', /Float/],
    [16_777_217, 'Float', 'DINT', /does not fit/],
    [1, 'DateTime', 'DINT', /no chart can give/],
  ] as const)('is not written as %s to a %s', (value, type, tagType, problem) => {
    expect(uaValueOf(value, type, tagType)).toEqual({ problem: expect.stringMatching(problem) });
  });

  it('ages from when it was asked for, and a late answer undoes no later one', () => {
    const image = new Image(2_000);
    image.enter('valve', { good: true, value: false }, 1_000);
    image.enter('valve', { good: true, value: true }, 999);
    expect(image.read('valve', 3_000)).toEqual({ good: true, value: false });
    expect(image.read('valve', 3_001)).toEqual(bad(/stale/));
  });
});

describe('a secret', () => {
  it('is found by its name alone', async () => {
    const env = { PHASELINE_SECRET_LINE_2: 'word', HOME: 'other' };
    expect(await readSecret(import.meta.dirname, 'line-2', env)).toBe('word');
    await expect(readSecret(import.meta.dirname, 'HOME', env)).rejects.toThrow('PHASELINE_SECRET_HOME');
    await expect(readSecret(import.meta.dirname, '../values.ts', env)).rejects.toThrow('not the name of a secret');
  });
});
