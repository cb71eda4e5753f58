import fc from 'fast-check';
import { expect, it } from 'vitest';
import { propertyRuns } from '../testing/property-runs.ts';
import { runTask } from './index.ts';
import { KEYWORDS, SYMBOLS } from './syntax/token.ts';
import { check, Rig, run, type Setup } from './testing/driver.ts';
import { grammaticalSt } from './testing/grammar.ts';

const OPTIONS = propertyRuns(1_500);

/** A text has problems, each at a place within it, or else it compiles and runs. */
function expectProblemsOrProgram(setup: Required<Pick<Setup, 'action' | 'condition' | 'functions'>>): void {
  const { problems } = check(setup);
  const texts = { declarations: setup.functions, 0: setup.action, 1: setup.condition };
  const length = (piece: unknown): number => new Map(Object.entries(texts)).get(String(piece))?.length ?? -1;
  expect(
    problems.filter(({ piece, span }) => span.start < 0 || span.end < span.start || span.end > length(piece)),
  ).toEqual([]);
  if (problems.length > 0) return;
  const rig = new Rig(setup);
  runTask(rig.program, rig.task, rig, 1_000);
  rig.evaluate(1_000);
}

it('takes any text', () => {
  const word = fc.oneof(
    {
      weight: 20,
      arbitrary: fc.constantFrom(
        ...KEYWORDS,
        ...SYMBOLS,
        ...`FUNCTION TYPE STRUCT ARRAY CONSTANT INT x F mix.T 1 1.5 'a' T#1s INT# (* ' \n`.split(' '),
      ),
    },
    { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
  );
  const text = fc.array(word, { maxLength: 30, size: 'max' }).map((words) => words.join(' '));
  fc.assert(
    fc.property(fc.record({ action: text, condition: text, functions: text }), expectProblemsOrProgram),
    OPTIONS,
  );
});

it('takes raw characters', () => {
  const unit = fc.oneof(
    fc.constantFrom(...`'"$#.*/()_-+:=;eE1 T\n`.split('')),
    fc.string({ unit: 'binary', maxLength: 1 }),
  );
  const text = fc
    .tuple(fc.constantFrom('', 'x := ', 'x := T#', "x := '"), fc.string({ unit }))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.record({ action: text, condition: text, functions: text }), expectProblemsOrProgram),
    OPTIONS,
  );
});

it('takes whatever the grammar allows, and runs what is well typed', () => {
  let ran = 0;
  const property = fc.property(grammaticalSt, (setup) => {
    expectProblemsOrProgram(setup);
    if (check(setup).problems.length === 0) ran++;
  });
  fc.assert(property, OPTIONS);
  expect(ran).toBeGreaterThan(OPTIONS.numRuns / 10);
});

it('takes a good program with any word lost or replaced', () => {
  const words =
    `TYPE C : ( R , G := 2 ) ; S : STRUCT a : ARRAY [ 1 .. 2 ] OF INT := [ 2 ( 1 ) ] ; c : C ; END_STRUCT END_TYPE
    FUNCTION F : REAL VAR_INPUT n : INT := 1 ; END_VAR VAR_IN_OUT s : S ; END_VAR VAR_OUTPUT o : BOOL ; END_VAR
    s . a [ n ] := 2 ; o := n . 0 ; F := n ** 2 ; END_FUNCTION | VAR CONSTANT k : INT := 2 ; END_VAR VAR s : S := ( c := G ) ; END_VAR
    FOR i := 1 TO k BY 1 DO x := F ( i , s , o => y ) ; END_FOR CASE s . c OF R : WAIT ( 1 ) ; ELSE z := s ; END_CASE
    REPEAT x := x - READ ( 'tank.PV' ) ; UNTIL x < 0 END_REPEAT IF y THEN MESSAGE ( x ) ; END_IF | NOT y OR mix.T > MAX ( x , 1 )`.split(
      /\s+/,
    );
  const setupOf = (edited: string[]) => {
    const [functions = '', action = '', condition = ''] = edited.join(' ').split('|');
    return { functions, action, condition };
  };
  expect(check(setupOf(words)).problems).toEqual([]);
  const edit = fc.tuple(fc.nat(words.length - 1), fc.oneof(fc.constant(''), fc.constantFrom(...words)));
  const edited = fc
    .array(edit, { minLength: 1, maxLength: 2 })
    .map((edits) => edits.reduce((all, [at, word]) => all.with(at, word), words));
  fc.assert(fc.property(edited.map(setupOf), expectProblemsOrProgram), OPTIONS);
});

it('computes with variables what it computes with constants, stored or not', () => {
  const literal = fc.constantFrom(
    ...`0 1 -1 7 -7 2.5 -0.5 1E300 9007199254740991 4294967295 TRUE FALSE T#2s 'a' BYTE#129 INT#-3`.split(' '),
  );
  const operator = fc.constantFrom(...'+ - * / MOD ** = <> < <= > >= AND OR XOR'.split(' '));
  const name = fc.constantFrom('', '-', 'NOT', 'ABS', 'SQRT', 'TRUNC', 'TO_DINT', 'TO_STRING');
  const property = fc.property(literal, operator, literal, name, (a, sign, b, outer) => {
    const folded = `x := ${outer}((${a}) ${sign} (${b}));`;
    const computed = `a := ${a}; b := ${b}; REPEAT x := ${outer}(a ${sign} b); UNTIL TRUE END_REPEAT`;
    // A variable that is declared by assignment is wider than an INT, and a literal takes the width of what it meets.
    fc.pre(check(folded).problems.length === 0 && !(outer === 'NOT' && /#\d|#-/.test(a + b)));
    const [first, second] = [run(folded), run(computed)];
    expect([second.variables['x'], second.fault === undefined]).toEqual([
      first.variables['x'],
      first.fault === undefined,
    ]);
  });
  fc.assert(property, propertyRuns(600));
});
