import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { TagPoint } from '../protocol/index.ts';
import { Pen } from './pen.ts';
import { thin } from './thinning.ts';

/** What a pen keeps of samples that come ten a second, each with the number of its sample. */
function kept(samples: (number | null)[]): string {
  const pen = new Pen('tank/lt.PV');
  const points = samples.flatMap((value, n) => {
    pen.sample(n * 100, value);
    return n % 10 === 0 && pen.isDue(n * 100) ? pen.take() : [];
  });
  return points.map(([wallMs, value]) => `${wallMs / 100}:${value}`).join(' ');
}

const times = (count: number, value: number | null) => Array.from({ length: count }, () => value);

test.each([
  ['a steady value once', times(100, 5), '0:5'],
  ['a step at its own time', [...times(4, 0), ...times(20, 9)], '0:0 4:9'],
  ['a pulse of one sample', [0, 0, 1, ...times(9, 0)], '0:0 2:1 3:0'],
  ['a ramp once a second', Array.from({ length: 21 }, (_, n) => n), '0:0 10:10 20:20'],
  ['both peaks of noise', [5, 6, 9, 4, 1, 6, 4, 6, 4, 6, 5], '0:5 2:9 4:1 10:5'],
  ['a moment of bad quality', [5, 5, null, ...times(9, 5)], '0:5 2:null 3:5'],
  ['nothing within the deadband at first', [1_000, ...times(99, 1_000.5)], '0:1000'],
  ['even that in the end, at its own time', [1_000, ...times(110, 1_000.5)], '0:1000 1:1000.5'],
])('a pen keeps %s', (_what, samples, points) => {
  expect(kept(samples)).toBe(points);
});

test('thinning keeps the ends, the extremes and a hole, within the limit', () => {
  const shape = (points: TagPoint[]) => {
    const values = points.flatMap(([, value]) => value ?? []);
    return [points[0], points.at(-1), Math.min(...values), Math.max(...values), values.length < points.length];
  };
  fc.assert(
    fc.property(fc.array(fc.option(fc.integer()), { maxLength: 300, size: 'max' }), (values) => {
      const points = values.map((value, n): TagPoint => [n * n, value]);
      const thinned = thin(points, 20);
      expect(thinned.length).toBeLessThanOrEqual(20);
      expect(shape(thinned)).toEqual(shape(points));
    }),
  );
});
