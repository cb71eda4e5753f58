import { describe, expect, test } from 'vitest';
import { CHART_NAMES, type Document, type FieldPath } from '../documents/model.ts';
import { getAt, setAt } from './edit.ts';
import { accepted, ACTION, cursorIn, FILL, FUNCTIONS, GUARD, MIXER } from './language/testing/fields.ts';
import { phaseWith, refusalOf, RESTART } from './language/testing/fields.ts';
import { renameRole, renameStep, renameVariable } from './rename.ts';

const HOLD = ['spec', 'holdWhen', 0, 'conditionST'];

/** Each text has `«name»` where the rename must reach, and must otherwise stay as it is. */
function expectRenamed(rename: (document: Document) => Document, to: string, fields: [FieldPath, string][]): void {
  const spelt = (by: string) => fields.map(([path, text]): [FieldPath, string] => [path, text.replace(/«(.*?)»/g, by)]);
  const renamed = rename(phaseWith(...spelt('$1')));
  expect(fields.map(([path]) => [path, getAt(renamed, path)])).toEqual(spelt(to));
}

function renameAt(path: FieldPath, marked: string, name: string, base?: Document) {
  const { service, at } = cursorIn(path, marked, base);
  return service.rename(at, name);
}

describe('a step', () => {
  const toCharge = (document: Document) => accepted(renameStep(document, FILL, 'charge'));

  test('is followed in every link, and what is not touched keeps its identity', () => {
    const chart = (name: string) => ({
      initialStep: name,
      steps: [{ name }, { name: 'shut' }],
      transitions: [{ from: name, to: name }],
      divergences: [
        { name: 'fill', type: 'Selective', from: name, branches: [{ to: 'shut' }, { to: name }], convergeAt: name },
      ],
    });
    const before = phaseWith([['spec', 'actionChart'], chart('fill')]);
    const after = toCharge(before);
    expect(getAt(after, ['spec', 'actionChart'])).toEqual(chart('charge'));
    expect(getAt(after, ['spec', 'restartingChart'])).toBe(getAt(before, ['spec', 'restartingChart']));
  });

  test('is followed in T and X, in any letter case and past a mistake, but not in comments, strings or variables', () => {
    expectRenamed(toCharge, 'charge', [
      [ACTION, "fill := 1; IF «FILL».x THEN MESSAGE('fill.T'); (* fill.T *) := ; y := «fill».T; END_IF"],
      [GUARD, 'a ANDb OR «Fill».t > T#5s OR refill.T > 1'],
      [HOLD, '«fill».T > 60'],
    ]);
  });

  test('is followed into and out of a sub-chart', () => {
    const subChart = ['spec', 'actionChart', 'steps', 1, 'subChart'];
    const inner = { initialStep: 'rinse', steps: [{ name: 'rinse', actionST: 'x := fill.T;' }] };
    const before = phaseWith([subChart, inner], [GUARD, 'rinse.X']);
    const after = accepted(renameStep(toCharge(before), [...subChart, 'steps', 0], 'wash'));
    expect(getAt(after, subChart)).toEqual({
      initialStep: 'wash',
      steps: [{ name: 'wash', actionST: 'x := charge.T;' }],
    });
    expect(getAt(after, GUARD)).toBe('wash.X');
    expect(refusalOf(renameStep(before, FILL, 'RINSE'))).toMatch(/already a step named "rinse"/);
  });

  test.each(CHART_NAMES.slice(1))('is told from a step of the same name in the %s', (name) => {
    const chart = (own: string, asked: string) => ({
      initialStep: own,
      steps: [{ name: own, actionST: `x := ${own}.X AND STEP_ACTIVE("${asked}");` }],
    });
    const before = phaseWith([['spec', name], chart('fill', 'fill')]);
    expect(getAt(toCharge(before), ['spec', name])).toEqual(chart('fill', 'charge'));
    expect(getAt(accepted(renameStep(before, ['spec', name, 'steps', 0], 'own')), ['spec', name])).toEqual(
      chart('own', 'fill'),
    );
  });

  test('is followed in STEP_ACTIVE in a function, and through a constant', () => {
    expectRenamed(toCharge, 'charge', [
      [FUNCTIONS, "FUNCTION Was : BOOL Was := step_active(step := '«fill»') OR STEP_ACTIVE('Fill'); END_FUNCTION"],
      [RESTART, "VAR CONSTANT s : STRING := '«fill»'; t : STRING := 'fill'; END_VAR x := STEP_ACTIVE(s);"],
    ]);
  });

  test('leaves a struct with a field T alone', () => {
    expectRenamed(toCharge, 'charge', [
      [ACTION, 'VAR fill : STRUCT T : REAL; END_STRUCT; END_VAR fill.T := 1; y := «fill».X;'],
    ]);
  });

  test('that has a twin leaves the references to the first', () => {
    const twin = ['spec', 'actionChart', 'steps', 2];
    const before = phaseWith([twin, { name: 'fill' }], [GUARD, 'fill.X']);
    expect(accepted(renameStep(before, twin, 'other'))).toEqual(setAt(before, [...twin, 'name'], 'other'));
  });

  test('may take a dash or a quote only while ST does not read its T or X', () => {
    expect(refusalOf(renameStep(phaseWith([GUARD, 'fill.T > 5']), FILL, 'fill-up'))).toMatch(/ST reads this step/);
    const renamed = accepted(renameStep(phaseWith([RESTART, "x := STEP_ACTIVE('fill');"]), FILL, "it's-full"));
    expect(getAt(renamed, RESTART)).toBe("x := STEP_ACTIVE('it$'s-full');");
  });

  test.each([
    ['', /needs a name/],
    ['two words', /no spaces/],
    ['Shut', /already a step named "shut"/],
    ['FILL', /accepted/],
  ])('named "%s"', (name, outcome) => expect(refusalOf(renameStep(phaseWith(), FILL, name))).toMatch(outcome));
});

describe('a variable', () => {
  test('is followed everywhere but where a local, a field or an argument has its name', () => {
    expectRenamed((document) => accepted(renameVariable(document, 'target', 'goal')), 'goal', [
      [['spec', 'parameters', 0, 'name'], '«target»'],
      [ACTION, 'VAR p : Point := (target := 1); END_VAR p.target := Own(target := «TARGET»); // target'],
      [GUARD, '(«target» >= '],
      [HOLD, '«target» > 1'],
      [RESTART, "MESSAGE(CONCAT('target', «target»));"],
      [
        FUNCTIONS,
        `TYPE Point : STRUCT target : REAL; END_STRUCT END_TYPE
         FUNCTION Own : REAL VAR_INPUT target : REAL; END_VAR Own := target; END_FUNCTION
         FUNCTION Other : REAL Other := «target»; END_FUNCTION`,
      ],
    ]);
  });

  test('may be an output, or declared by assignment', () => {
    const both = (document: Document) =>
      accepted(renameVariable(accepted(renameVariable(document, 'actual', 'z')), 'z', 'got'));
    expectRenamed(both, 'got', [
      [['spec', 'outputs', 0, 'name'], '«actual»'],
      [ACTION, '«actual» := 1;'],
    ]);
    expectRenamed((document) => accepted(renameVariable(document, 'n', 'count')), 'count', [
      [ACTION, 'FOR «n» := 1 TO 3 DO x := «n»; END_FOR'],
      [RESTART, 'VAR n : INT; END_VAR n := 2;'],
    ]);
  });

  test('that is local is followed only in its own action, and not into the name of its type', () => {
    const base = phaseWith(
      [GUARD, 'mode = Fast'],
      [RESTART, 'mode := Fast;'],
      [FUNCTIONS, 'TYPE Mode : (Slow, Fast); END_TYPE'],
    );
    const renamed = accepted(renameAt(ACTION, 'VAR mode : Mode; END_VAR mo|de := Mode#Slow;', 'm', base));
    expect(renamed).toEqual(setAt(base, ACTION, 'VAR m : Mode; END_VAR m := Mode#Slow;'));
  });

  test('that is an input is followed to the calls that name it, and so is its function', () => {
    const text = 'FUNCTION Twice : REAL VAR_INPUT x : REAL; END_VAR twice := x * 2; END_FUNCTION';
    const base = phaseWith([FUNCTIONS, text], [ACTION, 'x := Twice(x := x);']);
    expect(getAt(accepted(renameAt(FUNCTIONS, text.replace('x *', '|x *'), 'v', base)), ACTION)).toBe(
      'x := Twice(v := x);',
    );
    const renamed = accepted(renameAt(ACTION, 'x := Tw|ice(1);', 'Double', base));
    expect([getAt(renamed, ACTION), getAt(renamed, FUNCTIONS)]).toEqual([
      'x := Double(1);',
      text.replace(/twice/gi, 'Double'),
    ]);
    expect(refusalOf(renameAt(ACTION, 'x := Tw|ice(1);', 'abs', base))).toMatch(/already a function/);
    expect(refusalOf(renameAt(ACTION, 'x := A|BS(1);', 'size', base))).toMatch(/of your own/);
  });

  test.each([
    ['2nd', /not a name/],
    ['then', /keyword/],
    ['Actual', /already an output/],
    ['n', /already a variable/],
    ['own', /An action has a variable of its own/],
    ['fast', /value of the type Speed/],
    ['TARGET', /accepted/],
    ['constructor', /accepted/],
  ])('named "%s"', (name, outcome) => {
    const document = phaseWith(
      [ACTION, 'VAR own : INT; END_VAR n := 1;'],
      [FUNCTIONS, 'TYPE Speed : (Slow, Fast); END_TYPE'],
    );
    expect(refusalOf(renameVariable(document, 'target', name))).toMatch(outcome);
  });

  test('that is local may not capture one that its action uses', () => {
    expect(refusalOf(renameAt(ACTION, 'VAR |own : INT; END_VAR n := own;', 'n'))).toMatch(/would hide the phase’s "n"/);
  });
});

describe('a role', () => {
  test('is followed in tag paths, also on their way through functions and variables, and not in other text', () => {
    expectRenamed((document) => accepted(renameRole(document, 'inlet', 'feed')), 'feed', [
      [['spec', 'cmRoles', 0], '«inlet»'],
      [
        ACTION,
        `WRITE('«inlet».CMD', 'inlet'); MESSAGE('inlet.CMD'); Open('«inlet»', 'inlet'); t := "«inlet».OPEN"; u := 'inlet';`,
      ],
      [GUARD, "READ('«inlet»') AND READ('inlet2.CMD') AND READ('Inlet.CMD') AND READ(t) AND AND"],
      [
        FUNCTIONS,
        "FUNCTION Open VAR_INPUT valve, why : STRING; END_VAR WRITE(CONCAT(valve, '.CMD'), TRUE); MESSAGE(why); END_FUNCTION",
      ],
    ]);
  });

  test('of a unit keeps its place, and is followed in the model', () => {
    const model = ['spec', 'simulation', 'modelST'];
    const before = setAt(MIXER, model, "WRITE('inlet.OPEN', READ('xv1.CMD'));");
    const after = accepted(renameRole(before, 'inlet', 'feed'));
    expect(JSON.stringify(getAt(after, ['spec', 'cmRoles']))).toBe('{"feed":"xv1","level":"lt1"}');
    expect(getAt(after, model)).toBe("WRITE('feed.OPEN', READ('xv1.CMD'));");
    expect(['level', 'lt1', 'a.b'].map((name) => refusalOf(renameRole(before, 'inlet', name)))).toEqual([
      'There is already a role named "level"',
      'It would hide the control module "lt1"',
      expect.stringMatching(/without spaces/),
    ]);
  });
});
