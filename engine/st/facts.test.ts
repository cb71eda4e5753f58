import { describe, expect, it } from 'vitest';
import type { ConditionShape } from './index.ts';
import { check } from './testing/driver.ts';

const functions = `
  FUNCTION Valve VAR_INPUT open : BOOL; seconds : REAL := 2; END_VAR WRITE('tank.CMD', open); WAIT(seconds); last := level; END_FUNCTION
  FUNCTION Full : BOOL Full := READ('tank.PV') > 1; END_FUNCTION
  FUNCTION Held : BOOL Held := STEP_ACTIVE('charge'); END_FUNCTION`;

function facts(action: string, condition = ''): ReturnType<typeof check>['facts'] {
  const analysis = check({ functions, action, condition, others: ['level := 1;'], transitional: true });
  expect(analysis.problems).toEqual([]);
  return analysis.facts;
}

describe('the facts of an action', () => {
  it.each([
    ['MESSAGE(1);', ''],
    ['IF Full() THEN RETURN; END_IF MESSAGE(1);', 'conditional'],
    ['CASE small OF 1: MESSAGE(1); END_CASE', 'conditional'],
    ['IF Full() THEN END_IF MESSAGE(1);', ''],
    ['FOR i := 1 TO 3 DO MESSAGE(1); END_FOR', 'inLoop'],
    ['WHILE Full() DO MESSAGE(1); END_WHILE', 'conditional inLoop'],
    ['REPEAT IF Full() THEN EXIT; END_IF MESSAGE(1); UNTIL TRUE END_REPEAT', 'conditional inLoop'],
    ['REPEAT IF Full() THEN EXIT; END_IF UNTIL TRUE END_REPEAT MESSAGE(1);', ''],
    ['IF Held() THEN ELSE MESSAGE(1); END_IF', 'conditional underStepActive'],
    ["was := STEP_ACTIVE('charge'); IF NOT was THEN RETURN; END_IF MESSAGE(1);", 'conditional underStepActive'],
  ])('tell when the message of %s is given', (action, flags) => {
    const use = facts(action)[0]?.uses.find(({ builtin }) => builtin === 'MESSAGE') ?? { missing: true };
    expect(
      Object.entries(use)
        .flatMap(([flag, value]) => (value === true ? [flag] : []))
        .join(' '),
    ).toBe(flags);
  });

  it('carry arguments into functions', () => {
    const span = { start: 0, end: 12 };
    expect(facts('Valve(FALSE); WRITE("tank.SP", Target (* % *) * 2); Valve(Full(), 0.5);')[0]).toMatchObject({
      uses: [
        { builtin: 'WRITE', span, constants: ['tank.CMD', false], texts: ["'tank.CMD'", 'false'] },
        { builtin: 'WAIT', span, constants: [2_000] },
        { builtin: 'WRITE', constants: ['tank.SP', undefined], texts: ["'tank.SP'", 'target*2'] },
        { builtin: 'READ' },
        { builtin: 'WRITE', constants: ['tank.CMD', undefined], texts: ["'tank.CMD'", 'full()'] },
        { builtin: 'WAIT', constants: [500] },
      ],
      reads: new Map([['level', span]]),
      assigns: new Set(['last']),
    });
  });

  it('tell whether it is empty', () => {
    expect(facts(' (* a *) // b', 'TRUE').map(({ empty }) => empty)).toEqual([true, false, false]);
  });
});

function sketch(shape: ConditionShape): string {
  switch (shape.kind) {
    case 'constant':
      return String(shape.value);
    case 'dwell':
      return `dwell ${shape.step} ${shape.ms ?? '?'}`;
    case 'term':
      return `${shape.negated ? 'not ' : ''}${shape.key}${shape.readsPlant ? ' plant' : ''}`;
    default:
      return `${shape.kind}(${shape.terms.map(sketch).join('; ')})`;
  }
}

it.each([
  ['', 'true'],
  ['NOT TRUE', 'false'],
  ['mix.T >= 30', 'dwell 1 30000'],
  ['T#1s < mix.T', 'dwell 1 1000'],
  ['NOT (mix.T < target)', 'dwell 1 ?'],
  ['mix.T < 30', 'not mix.t>=30'],
  ["mix.T >= READ('tank.PV')", "mix.t>=read('tank.PV') plant"],
  ['Level > 5', 'not 5>=level'],
  ['level <= 5', '5>=level'],
  ["READ('tank.OPEN') = FALSE", "not read('tank.OPEN') plant"],
  ['NOT (Full() AND (level <> 1 AND fill.X))', 'or(not full() plant; level=1; not fill.x)'],
  ["READ('tank.A') OR READ('tank.B') OR mix.T > 1", "or(read('tank.A') plant; read('tank.B') plant; dwell 1 1000)"],
])('the shape of "%s" is %s', (condition, expected) => {
  const shape = facts('', condition)[1]?.shape;
  expect(shape && sketch(shape)).toBe(expected);
});
