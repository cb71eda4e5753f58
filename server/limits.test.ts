import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '../engine/limits.ts';

test('the manual lists every limit', () => {
  const manual = readFileSync(new URL('../docs/limits.md', import.meta.url), 'utf8');
  expect(Object.keys(LIMITS).filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
