import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { LIBRARY } from './index.ts';
import { check, run } from './testing/driver.ts';

const manual = readFileSync(new URL('../../docs/structured-text.md', import.meta.url), 'utf8');
const isConversion = (name: string): boolean => /TO_|TRUNC_/.test(name);

it('has every function in the manual', () => {
  const rows = [...LIBRARY.values()]
    .filter(({ name }) => !isConversion(name))
    .map(({ signature, help }) => `| \`${signature}\` | ${help} |`);
  expect(rows.filter((row) => !manual.includes(row))).toEqual([]);
});

it('accepts the examples of the manual', () => {
  const [first = '', functions, action] = manual.split(/^```(?:st)?$/m).filter((_, index) => index % 2 === 1);
  const { problems, facts } = check({ functions, action, others: [first] });
  expect(problems.filter(({ code }) => code !== 'unknown-role')).toEqual([]);
  expect(facts.map(({ empty }) => empty)).toEqual([false, true, false]);
});

it('converts a one between every pair of types', () => {
  const ones: Record<string, [text: string, shown: unknown]> = { BOOL: ['TRUE', true], TIME: ['T#1ms', 0.001] };
  const pairs = [...LIBRARY.values()].filter(({ name }) => isConversion(name) && !name.includes('STRING'));
  const action = pairs.map(
    ({ name, parameters }) => `is_${name} := ${name}(${ones[parameters[0]?.type ?? '']?.[0] ?? 1});`,
  );
  const expected = pairs.map(({ name, result = '' }) => [`is_${name}`, ones[result]?.[1] ?? 1]);
  expect(pairs.length).toBeGreaterThan(15 * 14);
  expect(run(action.join('\n')).variables).toEqual(Object.fromEntries(expected));
});
