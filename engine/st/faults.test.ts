import { describe, expect, it } from 'vitest';
import { Rig, run } from './testing/driver.ts';

describe('a fault never passes silently', () => {
  it.each([
    ['half := 3; small := half * 50;', '150 does not fit small (SINT), which holds -128 to 127'],
    ['VAR u : UINT; END_VAR u := u - 1;', '-1 does not fit u (UINT)'],
    ['VAR p : INT(0..100); END_VAR p := 101;', '101 does not fit p'],
    ["VAR s : STRING[2]; END_VAR s := 'abc';", "'abc' does not fit s (STRING[2])"],
    ['FOR small := 126 TO 200 DO END_FOR', "128 does not fit the loop's counter"],
    ['FOR i := 1 TO 2 BY small DO END_FOR', 'BY 0'],
    ['x := 9007199254740991; x := x + 1;', 'past 2^53'],
    ['x := 2; WHILE TRUE DO x := x * x; END_WHILE', 'past 2^53'],
    ['x := SHL(1, 64);', 'past 2^53'],
    ['x := 1 / small;', 'division by zero'],
    ['x := 1.0 / 0;', 'division by zero'],
    ['x := 1 MOD small;', 'division by zero'],
    ['x := T#1s / peak;', 'division by zero'],
    ['x := 1E308 * target;', 'not a finite number'],
    ['x := SQRT(-target);', 'not a finite number: SQRT(-60)'],
    ['x := LN(peak);', 'not a finite number'],
    ['VAR a : ARRAY[1..3] OF INT; END_VAR x := a[small];', 'index 0 is out of bounds for a[1..3]'],
    ['VAR a : ARRAY[1..2, 1..2] OF INT; END_VAR a[1, 3] := 1;', 'index 3 is out of bounds'],
    ['x := MUX(2, 1, 1);', 'none numbered 2'],
    ["x := MID('abc', 1, 5);", 'position 5 is outside'],
    ["x := LEFT('abc', -1);", 'negative'],
    ['x := REAL_TO_INT(40000.0);', '40000 does not fit'],
    ['x := INT_TO_WORD(-1);', '-1 does not fit'],
    ["x := STRING_TO_REAL('1,5');", "'1,5' is not a number"],
    ["x := STRING_TO_REAL('');", 'is not a number'],
    ["x := STRING_TO_INT('2.5');", 'a whole number is needed'],
    ['y := x; x := 1;', 'undefined variable "x"'],
    ['FOR i := 1 TO 2 DO n := n; END_FOR n := 1;', 'undefined variable "n"'],
    ['FOR i := 1 TO 2 DO IF n > 0 THEN END_IF END_FOR n := 1;', 'undefined variable "n"'],
    ['FOR i := 1 TO 2 DO x := MAX(n MOD 2, 1); END_FOR n := 1;', 'undefined variable "n"'],
    ['n := n + 1;', 'undefined variable "n"'],
    ["small := READ('tank.HALF');", "READ('tank.HALF') is 0.5, but a whole number is needed"],
    ["x := READ('tank.NAME') + 1;", "READ('tank.NAME') is 'T1', but a number is needed"],
    ["x := READ('tank.OPEN') = READ('tank.PV');", 'cannot compare TRUE with 7'],
    ["x := READ('tank.OPEN') AND READ('tank.PV');", 'AND needs two BOOLs or two whole numbers'],
    ["WRITE('typed.CMD', READ('tank.PV'));", 'TRUE or FALSE is needed'],
    ['WAIT(-target);', 'negative time'],
    ["COMMAND(READ('tank.NAME'));", "'T1' is not one of Hold, Pause, Stop, Abort"],
    ["x := PROMPT_VALUE('?', target, peak);", 'the minimum 60 is above the maximum 0'],
    ["s := 'é'; WHILE TRUE DO s := CONCAT(s, s); END_WHILE", 'limit of 64 KB'],
    [
      "VAR a : ARRAY[1..40] OF STRING; END_VAR s := 'x'; FOR i := 1 TO 15 DO s := CONCAT(s, s); END_FOR FOR i := 1 TO 40 DO a[i] := s; END_FOR",
      'limit of 1 MB',
    ],
  ])('%s', (action, message) => {
    const { fault, calls } = run(action);
    expect(fault).toContain(message);
    expect(calls).toEqual([]);
  });

  it('leaves the variable as it was', () => {
    expect(run('small := 100; small := small + 100;').variables).toEqual({ small: 100 });
  });
});

describe('a retry', () => {
  const functions = `
    FUNCTION Share : REAL VAR_INPUT n : REAL; END_VAR Share := 100 / n; END_FUNCTION
    FUNCTION Loud : REAL MESSAGE('in'); Loud := 100 / READ('tank.ZERO'); END_FUNCTION
    FUNCTION Bump : INT VAR_IN_OUT n : INT; END_VAR n := n + 1; END_FUNCTION`;

  it.each<[action: string, x: number | undefined, calls: string[]]>([
    ["MESSAGE('a'); x := 100 / READ('tank.ZERO');", 25, ['MESSAGE(a)']],
    ["x := Share(READ('tank.ZERO'));", 25, []],
    ['x := Loud();', 25, ['MESSAGE(in)']],
    ["x := 0; WHILE x < 100 / READ('tank.ZERO') DO x := x + 1; END_WHILE", 25, []],
    ["x := 100 / READ('tank.ZERO') + PROMPT_VALUE('?', 0, 20);", 37.5, ['PROMPT_VALUE(?, 0, 20)']],
    ["x := PROMPT_VALUE('?', 0, 20) + READ('tank.GONE');", 13.5, ['PROMPT_VALUE(?, 0, 20)']],
    ["x := Bump(small) + READ('tank.GONE') + small;", 2, []],
    ["x := PROMPT_VALUE('?', 0, 20) / READ('tank.ZERO');", undefined, ['PROMPT_VALUE(?, 0, 20)']],
  ])('of %s repeats no wait or effect, and reads again where it can', (action, x, calls) => {
    const rig = new Rig({ functions, action });
    expect([rig.run().kind, rig.run(true).kind]).toEqual(['fault', 'fault']);
    rig.tags.set('tank.ZERO', 4).set('tank.GONE', 1);
    expect(rig.run().kind).toBe(x === undefined ? 'fault' : 'done');
    expect([rig.shown()['x'], rig.calls]).toEqual([x, calls]);
  });
});
