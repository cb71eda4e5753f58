import { describe, expect, it } from 'vitest';
import { check, Rig, type Setup } from './testing/driver.ts';

function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join('\n');
}

function codes(setup: Setup | string): string[] {
  return check(setup).problems.map(({ code }) => code);
}

function x(setup: Setup | string): unknown {
  const rig = new Rig(setup);
  rig.run();
  return rig.shown()['x'];
}

const nested = (open: string, core: string, close: string) => (depth: number) =>
  open.repeat(depth) + core + close.repeat(depth);
const EVERY_LEVEL = 'fill.X OR fill.X XOR mix.X AND mix.X = 1 < 1 + 1 * 1 ** BOOL_TO_INT(';

describe('nesting', () => {
  it.each<[string, (depth: number) => string, unknown]>([
    ['parentheses', (depth) => `x := ${nested('small + (', '1', ')')(depth)};`, 1],
    ['calls', (depth) => `x := ${nested('ABS(', 'target', ')')(depth)};`, 60],
    ['operators in calls', (depth) => `x := ${nested('small + 1 * 1 ** ABS(', '1', ')')(depth)};`, 1],
    ['signs', (depth) => `x := ${'NOT '.repeat(depth + 1)}TRUE;`, false],
    ['blocks', nested('IF TRUE THEN ', 'x := 1;', ' END_IF'), 1],
  ])('of %s runs at the limit, and is refused past it', (_, text, value) => {
    expect(x(text(200))).toBe(value);
    expect(codes(text(201))).toEqual(['limit-exceeded']);
    expect(codes(text(20_000))).toEqual(['limit-exceeded']);
  });

  it.each<Setup | string>([
    `x := ${nested(EVERY_LEVEL, 'mix.X', ')')(199)};`,
    `x := y${'.a'.repeat(20_000)};`,
    `VAR a : ${'ARRAY[1..1] OF '.repeat(20_000)}INT; END_VAR`,
    `VAR a : ARRAY[1..1] OF INT := ${'['.repeat(20_000)}; END_VAR`,
    { functions: `TYPE T0 : INT; ${lines(5_000, (n) => `T${n + 1} : ARRAY[1..1] OF T${n};`)} END_TYPE` },
    `x := '${'é'.repeat(32_769)}';`,
    'VAR a : ARRAY[1..1000000000] OF REAL; END_VAR a[1] := 1;',
    'VAR a, b : ARRAY[1..100000] OF REAL; END_VAR',
    `VAR a : ARRAY[1..99] OF STRING := [99('${'x'.repeat(60_000)}')]; END_VAR`,
    {
      functions: 'FUNCTION F VAR a : ARRAY[1..100000] OF INT; END_VAR END_FUNCTION',
      action: 'VAR b : ARRAY[1..100000] OF INT; END_VAR F();',
    },
    {
      functions: `FUNCTION F VAR_INPUT ${lines(1_000, (n) => `a${n} : INT := 1;`)} END_VAR END_FUNCTION`,
      action: 'F();'.repeat(1_001),
    },
    {
      functions: `FUNCTION F ${lines(1_000, (n) => `x${n} := 1;`)} END_FUNCTION`,
      others: Array.from({ length: 1_000 }, () => 'F();'),
    },
  ])('and size are limited, case %#', (setup) => {
    expect(codes(setup)).toEqual(['limit-exceeded']);
  });
});

describe('length is not nesting', () => {
  const COUNT = 5_000;
  it.each<[string, Setup | string, unknown]>([
    ['a sum', `y := 1; x := y${' + y'.repeat(COUNT)};`, COUNT + 1],
    [
      'an OR',
      {
        action: `IF ${'fill.X OR '.repeat(COUNT)}mix.X THEN x := 1; END_IF`,
        condition: `${'fill.X OR '.repeat(COUNT)}TRUE`,
      },
      1,
    ],
    [
      'comparisons',
      { action: `x := mix.X${' = TRUE'.repeat(COUNT)};`, condition: `mix.X${' = TRUE'.repeat(COUNT)}` },
      true,
    ],
    ['arguments', `y := 1; x := LEN(CONCAT(y${', y'.repeat(COUNT)})) + MAX(y${', y'.repeat(COUNT)});`, COUNT + 2],
    ['ELSIFs', `IF FALSE THEN ${lines(COUNT, (n) => `ELSIF ${n} = target * 80 THEN x := ${n};`)} END_IF`, 4_800],
    ['labels', `CASE small OF ${lines(COUNT, (n) => `${n + 1},`)} 0: x := 1; END_CASE`, 1],
    [
      'variables',
      {
        action: `v0 := 1; ${lines(COUNT, (n) => `v${n + 1} := v${n};`)} x := v${COUNT} / 2;`,
        others: [`v0 := v${COUNT} * 0.5;`],
      },
      0.5,
    ],
    [
      'functions',
      {
        functions: `FUNCTION F${COUNT} x := 1; END_FUNCTION ${lines(COUNT, (n) => `FUNCTION F${n} F${n + 1}(); END_FUNCTION`)}`,
        action: 'F0();',
      },
      1,
    ],
  ])('%s', (_, setup, value) => {
    expect(x(setup)).toBe(value);
  });

  it('follows calls that double at each level without doubling the work', () => {
    const functions = `FUNCTION F60 WAIT(1); END_FUNCTION ${lines(60, (n) => `FUNCTION F${n} F${n + 1}(); F${n + 1}(); END_FUNCTION`)}`;
    const uses = check({ functions, action: 'F0();' }).facts[0]?.uses ?? [];
    expect(new Set(uses.map(({ builtin }) => builtin))).toEqual(new Set(['WAIT']));
  });
});
