import { describe, expect, it } from 'vitest';
import { runTask, taskLine } from './index.ts';
import { Rig, run, type Setup } from './testing/driver.ts';

const TYPES = `
  TYPE
    Batch : STRUCT lot : STRING; dose : Dose; colour : Colour; END_STRUCT;
    Colour : (Red, Green := 5, Blue);
    Light : (Off, Red) := Red;
    Percent : INT(0..100) := 50;
    Dose : STRUCT litres : REAL := 1.5; hold : TIME := T#2s; END_STRUCT
  END_TYPE`;

describe('an expression', () => {
  it.each<[string, unknown]>([
    ['1 + 2 * 3 - 4', 3],
    ['7 / 2', 3],
    ['-7 / 2', -3],
    ['7 / 2.0', 3.5],
    ['-7 MOD 2', -1],
    ['-2 ** 2', -4],
    ['2 ** -1', 0.5],
    ['2 ** 3 ** 2', 64],
    ['0 * -1', 0],
    ['16#F0 AND 2#0011_0000', 48],
    ['8#17 + 1_000 + INT#5 + INT#-5 + WORD#16#FF', 1270],
    ['1.5E3', 1500],
    ['TRUE OR FALSE AND FALSE', true],
    ['TRUE XOR TRUE & BOOL#1', false],
    ['NOT FALSE = TRUE', true],
    ["'a' < 'b'", true],
    ['T#1h30m + TIME#1.5s', 5401.5],
    ['T#1s * 1.1 = T#1100ms', true],
    ['2 * T#1m / 4', 30],
    ['T#90s / T#1m', 1.5],
    ['-T#2s', -2],
    ['T#1.1s = 1.1', true],
    ['mix.T >= 30 AND MIX.x AND NOT repeat.X', true],
    [`CONCAT('It$'s ', 3, " °C $"", 0.1 + 0.2, TRUE, T#90s, '$$$41$N')`, `It's 3 °C "0.3TRUET#1m30s$A\n`],
    ['ABS(-3) + SQRT(16) + LN(1) + LOG(1000) + EXP(0)', 11],
    ['SIN(0) + COS(0) + TAN(0) + ASIN(0) + ACOS(1) + ATAN(0) + ATAN2(0, 1)', 1],
    ['ADD(1, 2, 3) + SUB(5, 1) + MUL(2, 3) + DIV(7, 2) + MOD(7, 4) + EXPT(2, 3) + MOVE(1)', 31],
    ['TRUNC(-2.7) + REAL_TRUNC_INT(1.9)', -1],
    ['ADD_TIME(T#1s, MUL_TIME(T#2s, 2))', 5],
    ["SEL(TRUE, 'a', 'b')", 'b'],
    ['MAX(1, 2.5, 2) + MIN(4, 3)', 5.5],
    ['LIMIT(MX := 5, IN := 9, MN := 0)', 5],
    ['MUX(2, T#1s, T#2s, T#3s)', 3],
    ['GT(3, 2, 1) AND GE(2, 2) AND EQ(1, 1, 1.0) AND LE(1, 1, 2) AND NOT LT(1, 2, 2) AND NE(1, 2)', true],
    ['SHL(BYTE#16#81, 1)', 2],
    ['SHL(1, 40)', 2 ** 40],
    ['SHR(INT#-2, 1)', 32_767],
    ['ROL(BYTE#16#81, 1)', 3],
    ['ROR(WORD#1, 17)', 32_768],
    ['NOT BYTE#1', 254],
    ['NOT DWORD#0 AND 16#FFFF_0000', 0xffff_0000],
    ['XOR(1, 2, 7) + OR(8, 1) + AND(16#1_0000_0001, 16#1_0000_0000)', 2 ** 32 + 13],
    ["LEN('a😀é')", 3],
    ["CONCAT(LEFT('😀bc', 2), RIGHT('ab😀', 1), MID('abcde', 2, 2), LEFT('x', 9))", '😀b😀bcx'],
    ["CONCAT(INSERT('ad', 'bc', 1), DELETE('abcd', 2, 2), REPLACE('abcd', 'X', 2, 2))", 'abcdadaXd'],
    ["FIND('😀ab', 'b') * 10 + FIND('a', 'z')", 30],
    ["FIND('aabaabaaab', 'aabaaab') * 10 + FIND('abab', 'abac')", 40],
    ['REAL_TO_INT(2.5) * 100 + REAL_TO_INT(3.5) * 10 + REAL_TO_INT(-0.5) + TO_INT(-1.5)', 238],
    ['TIME_TO_DINT(T#1.5s) + BOOL_TO_INT(TRUE)', 1501],
    ['DINT_TO_TIME(1500)', 1.5],
    ["STRING_TO_REAL(' -1.5e1 ') + STRING_TO_INT('16#10')", 1],
    ["STRING_TO_TIME('T#2m')", 120],
    ["STRING_TO_BOOL('true') AND INT_TO_BOOL(2)", true],
    ['INT_TO_REAL(1) / 2', 0.5],
    ['REAL_TO_STRING(1.5)', '1.5'],
    ["READ('tank.PV') / 2", 3.5],
    ["READ('typed.COUNT') / 2", 3],
    ["READ('tank.PV') MOD 4 + (READ('tank.PV') AND 5) + SHL(READ('tank.PV'), 1)", 22],
    ["READ('tank.PV') AND READ('tank.PV')", 7],
    ["READ('tank.PV').2", true],
    ["READ('tank.SHUT') AND READ('tank.GONE')", false],
    ["READ('tank.OPEN') OR READ('tank.GONE') > 1", true],
    ["NOT READ('tank.SHUT') XOR READ('tank.SHUT')", true],
    ["READ('tank.HALF') + T#1s", 1.5],
    ["READ('typed.DELAY') = T#1500ms AND mix.T > READ('tank.PV')", true],
    ["READ(CONCAT('tank.', LEFT('NAMES', READ('tank.PV') - 3))) = 'T1'", true],
    ["CALL_SERVICE('skid', 'flush') / 4", 10.5],
  ])('%s gives %j', (text, value) => {
    expect(run(`x := ${text};`)).toMatchObject({ variables: { x: value }, fault: undefined });
  });
});

describe('an action', () => {
  it.each<[string, Setup | string, Record<string, unknown>]>([
    ['ignores case and needs no last semicolon', 'Total := 1; if TRUE then TOTAL := total + 1 end_if', { Total: 2 }],
    [
      'skips comments and odd spaces',
      '\uFEFF(* é (* 😀 *) *)\tx\u00A0:= /* a */ 1; // b\r\ny := 2 // c',
      { x: 1, y: 2 },
    ],
    ['widens an integer that is later a real', 'x := 7; y := x / 2; x := 0.5;', { x: 0.5, y: 3.5 }],
    ['widens through a cycle', 'a := 1; b := a; c := b / 2; a := b + 0.5;', { a: 1.5, b: 1, c: 0.5 }],
    ['takes a type from another action', { action: 'x := 7; y := x / 2;', others: ['x := 0.5;'] }, { x: 7, y: 3.5 }],
    ['counts past 32 bits', 'x := INT#30000; x := x * x * x;', { x: 27e12 }],
    ['reads an unassigned output as zero', 'x := peak + small + target;', { x: 60 }],
    [
      'has variables named like functions and steps',
      'max := 2; len := MAX(max, 3); mix := mix.T; time := 1; type := 2;',
      { max: 2, len: 3, mix: 30, time: 1, type: 2 },
    ],
    [
      'has variables named like JavaScript’s',
      'constructor := 1; toString := constructor;',
      { constructor: 1, toString: 1 },
    ],
    [
      'chooses with IF',
      'IF target < 9 THEN x := 1; ELSIF target < 99 AND NOT (peak > 0 OR small <> 0) THEN x := 2; ELSE x := 3; END_IF;',
      { x: 2 },
    ],
    [
      'chooses with CASE',
      "FOR i := -1 TO 6 DO CASE i OF -1, 0: s := ''; 1, 3..4: s := CONCAT(s, 'a'); 2: ; ELSE s := CONCAT(s, 'z'); END_CASE END_FOR",
      { i: 7, s: 'aaazz' },
    ],
    [
      'chooses by string and by tag',
      "CASE 'b' OF 'a': x := 1; 'b': x := 2; END_CASE CASE READ('tank.PV') OF 7: y := 1; END_CASE",
      { x: 2, y: 1 },
    ],
    [
      'counts down',
      'x := 0; FOR i := 9 TO 1 BY -3 DO x := x * 10 + i; END_FOR FOR j := 2 TO 1 DO x := 0; END_FOR',
      { x: 963, i: 0, j: 2 },
    ],
    ['counts to the end of a type', 'x := 0; FOR small := 126 TO 127 DO x := x + 1; END_FOR', { x: 2, small: 127 }],
    [
      'fixes a loop’s end at its start',
      'VAR n : INT := 2; i : INT; END_VAR FOR i := 1 TO n DO n := 9; x := i; END_FOR',
      { x: 2 },
    ],
    [
      'leaves and continues loops',
      'x := 0; WHILE TRUE DO x := x + 1; IF x < 3 THEN CONTINUE; END_IF EXIT; END_WHILE REPEAT x := x * 2; UNTIL x > 20 END_REPEAT RETURN; x := 0;',
      { x: 24 },
    ],
    [
      'sets and reads bits',
      'VAR w : WORD; b : ARRAY[0..1] OF BYTE; END_VAR w.15 := TRUE; b[1] := NOT 16#0F; b[1].7 := FALSE; x := w; y := b[1]; z := w.15;',
      { x: 32_768, y: 112, z: true },
    ],
    [
      'fills arrays',
      'VAR CONSTANT n : INT := 2; END_VAR VAR a : ARRAY[0..n * 2] OF REAL := [2(1.5), 1(), target]; END_VAR x := a;',
      { x: [1.5, 1.5, 0, 60, 0] },
    ],
    [
      'has arrays of two dimensions',
      'VAR m : ARRAY[1..2, -1..1] OF INT := [[1, 2], [4, 5, 6]]; END_VAR m[1, 1] := m[2, -1] * 2; x := m;',
      {
        x: [
          [1, 2, 8],
          [4, 5, 6],
        ],
      },
    ],
    [
      'copies arrays',
      'VAR a, b : ARRAY[1..2] OF INT; END_VAR b := a; x := b; b[1] := 1; x[2] := 2; y := a;',
      { x: [0, 2], y: [0, 0] },
    ],
    [
      'stores and indexes with a whole tag',
      "VAR a : ARRAY[7..7] OF INT; END_VAR n := 0; n := READ('tank.PV'); a[n] := n; small := a[7];",
      { n: 7, small: 7 },
    ],
    [
      'has structs',
      {
        functions: TYPES,
        action:
          "VAR b : Batch := (lot := 'L', dose := (litres := 2)); END_VAR x := b; b.dose.hold := T#0s; x.colour := Blue;",
      },
      { x: { lot: 'L', dose: { litres: 2, hold: 2 }, colour: 'Blue' } },
    ],
    [
      'has enums and subranges',
      {
        functions: TYPES,
        action:
          'VAR c : Colour := Red; l : Light; p : Percent; END_VAR x := l = Red AND c < Colour#Blue; c := Blue; y := TO_INT(c) + p; CASE c OF Red: z := Green; Green..Blue: z := c; END_CASE',
      },
      { x: true, y: 56, z: 'Blue' },
    ],
  ])('%s', (_, setup, variables) => {
    expect(run(setup)).toMatchObject({ fault: undefined });
    expect(run(setup).variables).toEqual(variables);
  });

  it('hands the builtins what they are promised', () => {
    const action = `
      WAIT(1.1); WAIT(T#2m); WAIT(READ('tank.HALF')); MESSAGE(1.5); MESSAGE(mix.T);
      WRITE('tank.DELAY', T#1500ms); WRITE('typed.DELAY', READ('tank.PV')); CALL_SERVICE('skid', 'dose', T#2s, TRUE);
      name := 'HOLD'; COMMAND(name, 'why'); MODE('manual'); MTP_COMMAND('skid', 'dose', 'unhold');
      PROMPT_VALUE('Weight?', 0, target, 'kg');`;
    expect(run(action).calls.join(' ')).toBe(
      'WAIT(1100) WAIT(120000) WAIT(500) MESSAGE(1.5) MESSAGE(T#30s) ' +
        'WRITE(tank.DELAY, 1.5) WRITE(typed.DELAY, 7) CALL_SERVICE(skid, dose, 2, true) ' +
        'COMMAND(Hold, why) MODE(Manual) MTP_COMMAND(skid, dose, Unhold) PROMPT_VALUE(Weight?, 0, 60, kg)',
    );
  });

  it('tells the host whether a result is used and a call is in a loop', () => {
    const rig = new Rig({
      functions: 'FUNCTION Nap WAIT(1); END_FUNCTION',
      action: "x := PROMPT('a'); Nap(); FOR i := 1 TO 1 DO Nap(); END_FOR",
    });
    rig.run();
    expect(rig.sites).toEqual([
      { resultUsed: true, inLoop: false },
      { resultUsed: false, inLoop: false },
      { resultUsed: false, inLoop: true },
    ]);
  });

  it('makes a suspended call again with the same arguments, whatever other actions assign', () => {
    const rig = new Rig("n := 1; FOR i := 1 TO 1 DO x := n + PROMPT_VALUE('?', 0, n); END_FOR");
    runTask(rig.program, rig.task, rig, 100);
    rig.variables[rig.program.variables.findIndex(({ name }) => name === 'n')] = 9;
    rig.run();
    expect([rig.shown()['x'], rig.calls]).toEqual([13.5, ['PROMPT_VALUE(?, 0, 1)']]);
  });

  it('knows its line, also from inside a function', () => {
    const rig = new Rig({
      functions: 'FUNCTION Nap\n\n\n\n\nWAIT(1); END_FUNCTION',
      action: 'x := 1;\r\n\r\nNap();\r\nx := 2;',
    });
    expect(runTask(rig.program, rig.task, rig, 100).kind).toBe('suspended');
    expect(taskLine(rig.program, rig.task)).toBe(3);
  });

  it('yields when its fuel is spent, and pays for large values', () => {
    const passes = (action: string): unknown => {
      const rig = new Rig(action);
      expect(runTask(rig.program, rig.task, rig, 100_000)).toEqual({ kind: 'out-of-fuel', fuelLeft: 0 });
      return rig.shown()['n'];
    };
    expect(passes('n := 0; WHILE TRUE DO n := n + 1; END_WHILE')).toBeGreaterThan(20_000);
    expect(
      passes('VAR a, b : ARRAY[1..9999] OF INT; END_VAR n := 0; WHILE TRUE DO a := b; n := n + 1; END_WHILE'),
    ).toBeLessThan(30);
    expect(passes(`s := '${'x'.repeat(60_000)}'; n := 0; WHILE LEN(s) > 0 DO n := n + 1; END_WHILE`)).toBeLessThan(30);
  });
});

describe('a function', () => {
  const functions = `
    FUNCTION Scale : REAL
      VAR_INPUT value : REAL; factor : REAL := 10; END_VAR
      VAR CONSTANT offset : REAL := 1; END_VAR
      value := value * factor;
      Scale := value + offset;
    END_FUNCTION
    FUNCTION Split
      VAR_INPUT n : INT; END_VAR
      VAR_OUTPUT tens, ones : INT; END_VAR
      tens := n / 10; ones := n MOD 10;
    END_FUNCTION
    FUNCTION Bump : INT
      VAR_IN_OUT n : INT; END_VAR
      n := n + 1; Bump := n;
    END_FUNCTION
    FUNCTION Dose : STRING
      VAR_INPUT times : INT; END_VAR
      VAR i : INT; END_VAR
      FOR i := 1 TO times DO WAIT(Scale(i)); END_FOR
      dosed := target;
      Dose := PROMPT('Done?');
      RETURN;
      Dose := 'never';
    END_FUNCTION
    FUNCTION Spoil : INT
      VAR_INPUT a : ARRAY[1..2] OF INT; END_VAR
      a[1] := 9; Spoil := a[1] + a[2];
    END_FUNCTION
    FUNCTION Sub : INT Sub := 99; END_FUNCTION`;

  it.each<[string, Record<string, unknown>]>([
    [
      'v := 2; x := Scale(v); y := Scale(factor := 2, value := 3); z := Scale(1, factor := 3);',
      { v: 2, x: 21, y: 7, z: 4 },
    ],
    ['Split(42, ones => b); Split(57, c, d); Split(n := 1);', { b: 2, c: 5, d: 7 }],
    ['VAR n : INT := 1; END_VAR x := n + Bump(n) * 10 + n * 100;', { x: 221 }],
    ['VAR a : ARRAY[1..2] OF INT; i : INT; END_VAR Bump(a[Bump(i)]); x := a; y := i;', { x: [1, 0], y: 1 }],
    ['VAR a : ARRAY[1..2] OF INT := [1, 2]; END_VAR x := Spoil(a); y := a;', { x: 11, y: [1, 2] }],
    ['x := Sub();', { x: 99 }],
  ])('runs in %s', (action, variables) => {
    expect(run({ functions, action }).variables).toEqual(variables);
  });

  it('waits inside, and shares the variables', () => {
    expect(run({ functions, action: "x := CONCAT('by ', Dose(2));" })).toEqual({
      variables: { x: 'by operator', dosed: 60 },
      calls: ['WAIT(11000)', 'WAIT(21000)', 'PROMPT(Done?)'],
      fault: undefined,
    });
  });
});

describe('a condition', () => {
  it.each<[string, object]>([
    ['', { kind: 'done', value: true }],
    ["READ('tank.OPEN');", { kind: 'done', value: true }],
    ["READ('tank.PV') >= target OR fill.X", { kind: 'done', value: false }],
    ["STEP_ACTIVE('charge') AND MODE() = 'Automatic' AND MTP_STATE('a', 'b') = 'Idle'", { kind: 'done', value: true }],
    ["READ('tank.PV')", { kind: 'fault', message: "READ('tank.PV') is 7, but TRUE or FALSE is needed" }],
    ["READ('tank.GONE') > 1", { kind: 'fault', message: 'tank.GONE is unreachable' }],
    ['ack', { kind: 'fault', message: 'undefined variable "ack"' }],
    ['Spin()', { kind: 'out-of-fuel' }],
  ])('%s is %j each time', (condition, outcome) => {
    const functions = 'FUNCTION Spin : BOOL WHILE TRUE DO END_WHILE END_FUNCTION';
    const rig = new Rig({ condition, functions, action: 'ack := TRUE;', transitional: true });
    expect([rig.evaluate(), rig.evaluate()]).toMatchObject([outcome, outcome]);
  });
});
