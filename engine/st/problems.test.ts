import { describe, expect, it } from 'vitest';
import { check, type Setup } from './testing/driver.ts';

const FUNCTIONS = `
  TYPE Colour : (Red, Green); Dose : STRUCT litres : REAL; END_STRUCT END_TYPE
  FUNCTION Nap : BOOL Rest(); END_FUNCTION
  FUNCTION Rest WAIT(1); END_FUNCTION
  FUNCTION Count : BOOL counted := 1; END_FUNCTION
  FUNCTION Held : BOOL Held := STEP_ACTIVE('charge'); END_FUNCTION
  FUNCTION Swap VAR_IN_OUT n : REAL; END_VAR VAR_OUTPUT ok : BOOL; END_VAR END_FUNCTION`;

function textOf(setup: Setup, piece: number | 'declarations'): string {
  return (
    (piece === 'declarations' ? setup.functions : [setup.action, setup.condition, ...(setup.others ?? [])][piece]) ?? ''
  );
}

function setupOf(given: Setup | string): Setup {
  return { functions: FUNCTIONS, ...(typeof given === 'string' ? { action: given } : given) };
}

/** Each problem as `code «the text that it marks» message hint`. */
function problems(given: Setup | string): string[] {
  const setup = setupOf(given);
  return check(setup).problems.map(
    ({ code, piece, span, message, hint = '' }) =>
      `${code} «${textOf(setup, piece).slice(span.start, span.end)}» ${message} ${hint}`,
  );
}

describe('one mistake gives one problem', () => {
  it.each<[Setup | string, RegExp]>([
    [{ condition: 'TRUE ANDb' }, /^st-syntax «ANDb»/],
    [{ condition: 'nothing >' }, /^st-syntax «>» Expected a value, but the text ends/],
    [{ condition: 'IF TRUE THEN' }, /^st-syntax «IF»/],
    ['x := 1 +; y := x;', /^st-syntax «;»/],
    ['x := (1 + 2; y := x;', /^st-syntax «;» Expected "\)"/],
    ['x := 1,5; y := x;', /^st-syntax «,».*point/],
    ['x := 1; x += 1;', /^st-syntax «x».*x := x \+ 1/],
    ['x : INT := 1; y := x;', /^st-syntax «x».*VAR/],
    ['x := 1 $ 2;', /^st-syntax «\$»/],
    ['x := 16#FG;', /^st-syntax «16#FG» .* not a number/],
    ['WAIT(T#5);', /^st-syntax «T#5» .* not a duration/],
    ['WAIT(T#1s5m);', /^st-syntax «T#1s5m»/],
    ['x := D#2026-01-01;', /^st-syntax .*no dates/],
    ["MESSAGE('It's hot');", /^st-syntax «s».*\$'/],
    ["IF TRUE THEN MESSAGE('open); END_IF;", /^st-syntax .*never closed/],
    ["MESSAGE('open);\nx := 1;\ny := x;", /^st-syntax .*never closed/],
    ['IF TRUE THEN (* x := 1; END_IF;', /^st-syntax «\(\*» .*never closed/],
    ['IFF target > 1 THEN x := 1; ELSE x := 2; END_IF; y := x;', /^st-syntax «IFF».*Did you mean IF/],
    ['WHILST TRUE DO EXIT; END_WHILE;', /^st-syntax «WHILST»/],
    ['IF target > THEN x := 1; END_IF; y := x;', /^st-syntax «THEN»/],
    ['IF TRUE THEN x := 1; ELSE IF FALSE THEN x := 2; END_IF;', /^st-syntax «IF».*ELSIF/],
    ['IF TRUE THEN x := 1; END_IF; ELSE y := 2; END_IF; x := y;', /^st-syntax «ELSE»/],
    ['IF TRUE THEN ; ELSE ; ELSIF TRUE THEN ; END_IF;', /^st-syntax «ELSIF»/],
    ['x := 1; END_IF;', /^st-syntax «END_IF»/],
    ['FOR i := 9 DOWNTO 1 DO x := i; END_FOR;', /^st-syntax «DOWNTO».*BY -1/],
    ['REPEAT x := 1; END_REPEAT;', /^st-syntax «END_REPEAT» Expected UNTIL/],
    ['CASE 1 OF 1 x := 1; 2: y := x; END_CASE;', /^st-syntax «x»/],
    ['EXIT;', /^st-syntax «EXIT» .*not inside a loop/],
    ['RETURN 1;', /^st-syntax «1»/],
    ['by := 1;', /^st-syntax «by».*keyword/],
    ['x := 1; VAR i : INT; END_VAR i := 2;', /^st-syntax «VAR»/],
    ['VAR i INT; j : INT; END_VAR x := i + j;', /^st-syntax «INT»/],
    ['VAR a : ARRAY[3] OF INT; END_VAR a[1] := 1;', /^st-syntax «\]»/],
    ['VAR_INPUT i : INT; END_VAR x := i;', /^st-syntax «VAR_INPUT»/],
    ['FUNCTION F : INT F := 1; END_FUNCTION x := F();', /^st-syntax «FUNCTION».*functionsST/],
    [
      { functions: 'FUNCTION F(a : INT) : INT F := a; END_FUNCTION', action: 'x := F(1);' },
      /^st-syntax «\(».*VAR_INPUT/,
    ],
    [
      { functions: 'FUNCTION F : INT F := 1;\nFUNCTION G END_FUNCTION', action: 'G(); x := F();' },
      /^st-syntax «FUNCTION» .*no END_FUNCTION/,
    ],
    [
      { functions: 'FUNCTION_BLOCK B VAR i : INT; END_VAR END_FUNCTION_BLOCK', action: 'B();' },
      /^st-syntax .*no function blocks/,
    ],
    [{ functions: 'TYPE C : (A B); END_TYPE', action: 'x := A;' }, /^st-syntax «B»/],

    ["x := 1 + 'two'; y := x;", /^st-type «1 \+ 'two'».*CONCAT/],
    ["x := 1; x := x + 'two';", /^st-type «x \+ 'two'»/],
    ["x := 'a'; x := 1; x := 2; y := x * 2;", /^st-type «x» "x" is assigned an integer here, but a STRING elsewhere/],
    ['small := 1.5;', /^st-type «1.5».*TO_SINT/],
    ['x := T#1s + 1;', /^st-type .*T#5s/],
    ['x := 1 < 2 < 3;', /^st-type .*in pairs/],
    ['x := 1.5 MOD 2;', /^st-type /],
    ['x := 9007199254740993;', /^st-type .*2\^53/],
    ['x := SINT#300;', /^st-type «300» .*does not fit/],
    ['x := WAIT(1); y := x;', /^st-type «WAIT\(1\)» WAIT gives no value/],
    ['IF 1 THEN ; END_IF', /^st-type «1» A condition must be/],
    [{ condition: "READ('typed.PV')" }, /^st-type /],
    ["WRITE('typed.CMD', 1);", /^st-type «1» The tag "typed.CMD" takes a BOOL/],
    ["WRITE('typed.COUNT', 40000);", /^st-type «40000» .*does not fit/],
    ["WRITE('typed.PV', 'x');", /^st-type .*not writable/],
    ["WRITE('tank.SP', Red);", /^st-type «Red»/],
    ["WRITE('tank.SP');", /^st-type .*needs "value" WRITE\(tag: STRING, value: ANY\)/],
    ['WAIT(1, 2);', /^st-type .*takes 1 argument, not 2/],
    ['WAIT(-1);', /^st-type .*negative/],
    ["WAIT('1');", /^st-type /],
    ["COMMAND('Start');", /^st-type .*Hold, Pause, Stop, Abort/],
    ["MTP_COMMAND('u', 's', 'Go');", /^st-type «'Go'»/],
    ["x := PROMPT_VALUE('?', 9, 1);", /^st-type «9» .*above its maximum/],
    ["x := PROMPT_CHOICE('?', 'A');", /^st-type .*needs "option2"/],
    ["x := MAX(1, 'a');", /^st-type /],
    ['x := LIMIT(MN := 1, MN := 2, MX := 3);', /^st-type «MN» .*twice/],
    ["CASE 'a' OF 1: ; 2: ; 3..4: ; END_CASE", /^st-type «'a'»/],
    ["CASE 1 OF 1: ; 'b': ; END_CASE", /^st-type «'b'»/],
    ['CASE 1 OF 1: ; 1: ; END_CASE', /^st-type .*already takes 1/],
    ['CASE 1 OF small: ; END_CASE', /^st-type «small» A constant is needed/],
    ['FOR i := 1 TO target DO x := i; END_FOR', /^st-type «target»/],
    ['VAR a : ARRAY[1..2] OF INT := [1, 2, 3]; END_VAR', /^st-type .*more values/],
    ['VAR a : ARRAY[1..2, 1..2] OF INT := [[1, 2, 3]]; END_VAR', /^st-type .*more values/],
    ['VAR a : ARRAY[1..2] OF INT; END_VAR a[1, 1] := 1;', /^st-type .*one index/],
    ['VAR a : ARRAY[1..target] OF INT; END_VAR', /^st-type «target» A constant/],
    ['VAR CONSTANT n : INT := 1; END_VAR n := 2;', /^st-type «n» .*constant/],
    ['VAR b : BYTE; END_VAR x := b.8;', /^st-type «b.8» .*0 to 7/],
    ['VAR a, b : FLOAT; END_VAR x := a + b;', /^st-type «FLOAT».*Use REAL/],
    ['VAR r : REAL; END_VAR Swap(r, ok := x);', /^st-type «ok» .*=>/],
    ['Swap(small);', /^st-type «small»/],
    ['Swap(1.5);', /^st-type «1.5» .*cannot be assigned/],
    ['mix.T := T#0s;', /^st-type «mix.T»/],
    [{ functions: 'TYPE A : ARRAY[1..2] OF B; B : STRUCT a : A; END_STRUCT END_TYPE' }, /^st-type .*contains itself/],
    [
      { functions: 'FUNCTION A B(); END_FUNCTION FUNCTION B A(); END_FUNCTION', action: 'A();' },
      /^st-type .*recursion/,
    ],
    [{ functions: 'FUNCTION A : INT A := A() + A(); END_FUNCTION' }, /^st-type «A\(\)» A calls itself/],

    [{ condition: "ack <> '' AND ack <> 'x'" }, /^undefined-variable «ack»/],
    ['doses[1] := 2;', /^undefined-variable «doses».*VAR/],
    [{ action: 'VAR i : INT; END_VAR i := 1;', condition: 'i > 0' }, /^undefined-variable «i»/],
    [{ condition: 'tank.PV > 1' }, /^undefined-variable «tank.PV».*READ\('tank.PV'\)/],
    ["x := Unheard(1) + 'a'; y := x.z;", /^unknown-function «Unheard»/],
    ['TON(IN := TRUE, PT := T#5s, Q => done); x := done;', /^unknown-function «TON».*WAIT/],
    ['VAR t : TON; END_VAR t(IN := TRUE); x := t.Q;', /^unknown-function «TON»/],
    [{ condition: 'R_TRIG(TRUE)' }, /^unknown-function .*transition/],
    ["TARGET := 'a';", /^assigns-parameter «TARGET»/],
    ['FOR target := 1 TO 2 DO END_FOR', /^assigns-parameter/],
    ['Swap(target);', /^assigns-parameter/],
    [{ condition: "PROMPT('Go?') <> ''" }, /^effect-in-condition «PROMPT\('Go\?'\)»/],
    [{ condition: "WRITE('tank.CMD', TRUE);" }, /^effect-in-condition/],
    [{ condition: "MODE('Manual') = ''" }, /^effect-in-condition/],
    [{ condition: 'Nap()' }, /^effect-in-condition .*Nap calls WAIT/],
    [{ condition: 'Count()' }, /^effect-in-condition .*shared variable "counted"/],
    [{ condition: 'open-inlet.T >= T#5s' }, /^step-name-not-identifier «open-inlet.T».*open_inlet/],
    [{ condition: 'nope.T > 1' }, /^unknown-step «nope»/],
    [{ functions: 'FUNCTION F : BOOL F := mix.X; END_FUNCTION' }, /^unknown-step «mix».*input/],
    ["x := STEP_ACTIVE('nope');", /^step-active-in-action-chart/],
    [{ condition: 'Held()' }, /^step-active-in-action-chart «Held\(\)»/],
    [{ action: "x := STEP_ACTIVE('mix');", transitional: true }, /^step-active-unknown-step «'mix'».*mix\.X/],
    [{ action: "s := 'charge'; x := STEP_ACTIVE(s);", transitional: true }, /^st-type «s».*literal/],
    ['VAR i : INT; I : REAL; END_VAR', /^duplicate-name «I»/],
    ['VAR peak : REAL; END_VAR', /^duplicate-name «peak»/],
    [{ functions: 'FUNCTION F END_FUNCTION FUNCTION f END_FUNCTION' }, /^duplicate-name «f»/],
    [{ functions: 'FUNCTION Wait END_FUNCTION' }, /^duplicate-name «Wait»/],
  ])('%j', (setup, problem) => {
    expect(problems(setup)).toEqual([expect.stringMatching(problem)]);
  });
});

describe('a fix mends its problem', () => {
  it.each([
    ['x = 1; y := x;', 'x := 1; y := x;'],
    ['FOR i = 1 TO 2 DO END_FOR', 'FOR i := 1 TO 2 DO END_FOR'],
    ['VAR i : INT = 1; END_VAR', 'VAR i : INT := 1; END_VAR'],
    ['IF target := 1 THEN END_IF', 'IF target = 1 THEN END_IF'],
    ['x := target == 1;', 'x := target = 1;'],
    ['x := target != 1;', 'x := target <> 1;'],
    ['x := target => 1;', 'x := target >= 1;'],
    ['x := TRUE&&FALSE;', 'x := TRUE AND FALSE;'],
    ['x := TRUE || FALSE;', 'x := TRUE OR FALSE;'],
    ['x := !TRUE;', 'x := NOT TRUE;'],
    ['x := 1\ny := x', 'x := 1;\ny := x'],
    ['VAR i : INT\nj : INT; END_VAR', 'VAR i : INT;\nj : INT; END_VAR'],
    ['IF TRUE\nx := 1; END_IF', 'IF TRUE THEN\nx := 1; END_IF'],
    ['IF TRUE TEHN x := 1; END_IF', 'IF TRUE THEN x := 1; END_IF'],
    ['WHILE TRUE THEN END_WHILE', 'WHILE TRUE DO END_WHILE'],
    ['IF TRUE THEN x := 1; // why', 'IF TRUE THEN x := 1;\nEND_IF // why'],
    ['WHILE TRUE DO IF TRUE THEN EXIT; END_WHILE', 'WHILE TRUE DO IF TRUE THEN EXIT;\nEND_IF END_WHILE'],
    ['VAR i : INT;\ni := 1;', 'VAR i : INT;\nEND_VAR\ni := 1;'],
    ['IF TRUE THEN END_FOR', 'IF TRUE THEN END_IF'],
    ['IF TRUE THEN END IF;', 'IF TRUE THEN END_IF;'],
    ['IF TRUE THEN ENDIF;', 'IF TRUE THEN END_IF;'],
    ['IF TRUE THEN x := 1; END;', 'IF TRUE THEN x := 1; END_IF;'],
    ['IF TRUE THEN x := 1; END_FI;', 'IF TRUE THEN x := 1; END_IF;'],
    ['IF TRUE THEN ELSEIF FALSE THEN END_IF', 'IF TRUE THEN ELSIF FALSE THEN END_IF'],
    ['MESSAGE(“It’s hot”);', "MESSAGE('It’s hot');"],
    ['MESSAGE(‘hot’);', "MESSAGE('hot');"],
    ["MESSAGE('5 $ each');", "MESSAGE('5 $$ each');"],
    ['WAIT(5s);', 'WAIT(T#5s);'],
    ['x := 0xFF;', 'x := 16#FF;'],
    ['WIAT(5);', 'WAIT(5);'],
    ['x := taregt;', 'x := target;'],
    ['x := mixx.T;', 'x := mix.T;'],
    ['x := Colour#Gren;', 'x := Colour#Green;'],
    ['VAR d : Dose; END_VAR x := d.liters;', 'VAR d : Dose; END_VAR x := d.litres;'],
    ["x := READ('tnak.PV');", "x := READ('tank.PV');"],
    ["MODE('Manuel');", "MODE('Manual');"],
  ])('%j', (text, mended) => {
    const fixed = check(setupOf(text)).problems.map(
      ({ fix }) => fix && text.slice(0, fix.span.start) + fix.text + text.slice(fix.span.end),
    );
    expect(fixed).toEqual([mended]);
    expect(problems(mended)).toEqual([]);
  });
});

it('reports all mistakes in one pass, in order', () => {
  const found = problems({
    functions: 'FUNCTION F : INT F := TRUE; END_FUNCTION',
    action: "a = 1;\nb := ;\nIF c THEN\n  WIAT(d);\nEND_IF;\ntarget := 1;\nWRITE('pump.CMD', a + 'x');",
    condition: 'nope.X',
  });
  expect(found.map((problem) => problem.split('»')[0])).toEqual([
    'st-type «TRUE',
    'st-syntax «=',
    'st-syntax «;',
    'undefined-variable «c',
    'unknown-function «WIAT',
    'undefined-variable «d',
    'assigns-parameter «target',
    "unknown-role «'pump.CMD'",
    "st-type «a + 'x'",
    'unknown-step «nope',
  ]);
});
