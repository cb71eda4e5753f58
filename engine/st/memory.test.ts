import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkSt, recheckSt, StMemory, type StPiece, type StSource } from './index.ts';

/** Texts whose meaning hangs on one another, on the steps, on the tags and on the declarations. */
const TEXTS = [
  ['', 'x := 1;', 'x := 2.5;', "x := 'a';", 'y := x;', 'x := ;', 'VAR x : BOOL; END_VAR', 'x > 1', 'y', 'z ANDy'],
  ['a.T > 5', 'b-c.X', "READ('v.PV') > x", "WRITE('v.PV', x);", 'y := F();', 'F() > 0', 'WAIT(p);', 'x := Red;'],
  [
    "y := STEP_ACTIVE('a');",
    "IF y THEN WRITE('v.PV', 1); END_IF",
    'VAR c : (Red, Blue); END_VAR',
    'WAIT(TO_INT(Red));',
  ],
  ['VAR c : (Blue, Red); END_VAR', 'VAR r : ARRAY[1..2] OF INT; END_VAR x := r;', 'y := x[2];', 'IF THEN z := 1'],
].flat();
const DECLARATIONS = ['', 'FUNCTION F : REAL F := x; END_FUNCTION', 'FUNCTION F : INT WAIT(1); END_FUNCTION'];
const STEPS = [['a'], ['b-c', 'a'], []];
const TAGS = [undefined, 'REAL', 'BOOL', 'missing'] as const;

/** Each number picks from a list: the declarations, the steps, the tag, the parameter, and then each piece. */
function sourceOf([declarations = 0, steps = 0, tag = 0, parameter = 0, ...texts]: number[]): StSource {
  const ids = new Map(STEPS[steps % STEPS.length]?.map((name, id) => [name, id]));
  const [own, transitional] = [
    { steps: ids, actionSteps: null },
    { steps: new Map([['a', 9]]), actionSteps: ids },
  ];
  const type = TAGS[tag % TAGS.length];
  return {
    declarations: DECLARATIONS[declarations % DECLARATIONS.length] ?? '',
    variables: [{ name: 'p', type: parameter % 2 ? 'STRING' : 'TIME', role: 'parameter' }],
    pieces: texts.map((pick, at): StPiece => {
      return {
        kind: at % 3 === 2 ? 'condition' : 'action',
        text: TEXTS[pick] ?? '',
        scope: at < 3 ? own : transitional,
      };
    }),
    tag: () => (type === 'missing' ? { ok: false, message: 'No such tag' } : { ok: true, type }),
  };
}

test('after any run of changes, a check with memory finds just what a cold one does', () => {
  const pick = fc.nat(TEXTS.length - 1);
  const changes = fc.array(fc.tuple(fc.nat(9), pick), { minLength: 30, maxLength: 30 });
  fc.assert(
    fc.property(fc.array(pick, { minLength: 10, maxLength: 10 }), changes, (start, steps) => {
      const memory = new StMemory();
      let picks = start;
      for (const [at, value] of steps) {
        picks = picks.with(at, value);
        const { problems, facts } = checkSt(sourceOf(picks));
        expect(recheckSt(sourceOf(picks), memory)).toEqual({ problems, facts });
      }
    }),
    { seed: 7, numRuns: 100 },
  );
});

test('a piece that did not change is not checked again, and one that is gone is forgotten', () => {
  const memory = new StMemory();
  const firstFacts = (...texts: number[]) => recheckSt(sourceOf([0, 0, 0, 0, ...texts]), memory).facts[0];
  const first = firstFacts(1, 0);
  expect(firstFacts(1, 16)).toBe(first);
  firstFacts(0, 0);
  expect(firstFacts(1, 0)).not.toBe(first);
});
