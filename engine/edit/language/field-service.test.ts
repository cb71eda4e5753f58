import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Document, FieldPath } from '../../documents/model.ts';
import { getAt } from '../edit.ts';
import { accepted, ACTION, cursorIn, FILL, FUNCTIONS, GUARD, MIXER, phaseWith, RESTART } from './testing/fields.ts';

const TYPES = `
  TYPE Speed : (Slow, Fast); Point : STRUCT x, y : REAL; END_STRUCT; Path : STRUCT at : ARRAY[1..3] OF Point; END_STRUCT END_TYPE
  FUNCTION Scale : REAL VAR_INPUT value : REAL; by_ : REAL := 2; END_VAR Scale := value * by_; END_FUNCTION`;
const PHASE = phaseWith([FUNCTIONS, TYPES]);
const MODEL = ['spec', 'simulation', 'modelST'];

function offered(path: FieldPath, marked: string, base: Document = PHASE): string[] {
  const { service, at } = cursorIn(path, marked, base);
  return service.complete(at)?.offers.map(({ label }) => label) ?? [];
}

describe('completion', () => {
  test.each<[FieldPath, string, string[]]>([
    [ACTION, "x := READ('|');", ['inlet', 'level']],
    [ACTION, "x := READ('inlet.|", ['CMD', 'OPEN']],
    [ACTION, "WRITE('inlet.C|', TRUE);", ['CMD']],
    [ACTION, "WRITE('inlet.CMD', '|');", []],
    [ACTION, "COMMAND('|');", ['Hold', 'Pause', 'Stop', 'Abort']],
    [ACTION, "COMMAND('Hold', '|');", []],
    [ACTION, "MODE('|');", ['Automatic', 'SemiAutomatic', 'Manual']],
    [RESTART, "IF STEP_ACTIVE('|') THEN", ['fill', 'shut']],
    [GUARD, 'FILL.|', ['T', 'X']],
    [RESTART, 'x := fill.|', []],
    [ACTION, 'VAR p : Path; END_VAR p.at[LEN("a") + 1].|', ['x', 'y']],
    [ACTION, 'VAR p : Path; END_VAR p.a|', ['at']],
    [ACTION, 's := Speed#|', ['Slow', 'Fast']],
    [ACTION, 'IF target > 1 T|', ['THEN', 'AND', 'OR', 'XOR', 'MOD']],
    [ACTION, 'x := 1; // the |', []],
    [ACTION, '(* a| *)', []],
    [ACTION, '(* a|', []],
    [ACTION, 'x := 1.|', []],
    [FUNCTIONS, 'FUNCTION F END_FUNCTION |', ['FUNCTION', 'TYPE', 'TYPE']],
  ])('at cursor %#', (path, marked, labels) => expect(offered(path, marked)).toEqual(labels));

  test.each<[string, FieldPath, string, string[], string[]]>([
    ['an empty action', ACTION, '|', ['WRITE', 'IF', 'VAR', 'actual'], ['target', 'READ', 'END_IF']],
    ['inside an IF', ACTION, 'IF TRUE THEN x := 1; |', ['END_IF', 'ELSIF', 'x'], ['VAR', 'EXIT']],
    [
      'a guard',
      GUARD,
      '|',
      ['READ', 'target', 'fill.T', 'Scale', 'Fast', 'ABS'],
      ['PROMPT', 'WRITE', 'IF', 'STEP_ACTIVE'],
    ],
    [
      'a value',
      RESTART,
      'VAR own : INT; END_VAR x := |',
      ['own', 'PROMPT', 'STEP_ACTIVE', 'reopen.X'],
      ['fill.X', 'WAIT'],
    ],
    ['a type', ACTION, 'VAR a : |', ['REAL', 'Point', 'ARRAY'], ['target']],
    [
      'an open function',
      FUNCTIONS,
      'FUNCTION F : REAL VAR_INPUT v : REAL; END_VAR F := |',
      ['v', 'target'],
      ['fill.T'],
    ],
  ])('in %s', (_, path, marked, present, absent) => {
    expect(
      offered(path, marked)
        .filter((label) => [...present, ...absent].includes(label))
        .toSorted(),
    ).toEqual(present.toSorted());
  });

  test('of a call writes its arguments, unless they are there already', () => {
    const snippet = (marked: string) => {
      const { service, at } = cursorIn(ACTION, marked);
      return service.complete(at)?.offers.find(({ label }) => label === 'WRITE')?.snippet;
    };
    expect([snippet('WR|'), snippet("WR|('inlet', TRUE);")]).toEqual(["WRITE('$1', ${2:value});", undefined]);
  });

  test('in a unit’s own ST offers its modules, all tags to the model, and only the builtins that it may call', () => {
    expect(offered(MODEL, "WRITE('|", MIXER)).toEqual(['xv1', 'lt1', 'inlet', 'level']);
    expect(offered(MODEL, "WRITE('lt1.|", MIXER)).toEqual(['PV']);
    expect(offered(MODEL, 'x := |', MIXER)).toContain('SCAN_SECONDS');
    const safe = { ...MIXER, spec: { ...MIXER.spec, safeStateChart: { initialStep: 'a', steps: [{ name: 'a' }] } } };
    expect(offered(['spec', 'safeStateChart', 'steps', 0, 'actionST'], '|', safe).slice(0, 3)).toEqual([
      'WRITE',
      'MESSAGE',
      'IF',
    ]);
  });
});

test.each([
  ["x := PROMPT_VALUE('a, b', MAX(1, 2), |", 'max: REAL'],
  ["x := PROMPT_CHOICE('a', 'b', 'c', 'd|');", 'option2: STRING'],
  ['x := LIMIT(MX := (1 + |', 'MX: ANY'],
  ['x := Scale(1, |);', 'by_: REAL'],
  ['x := ABS(1)|', undefined],
  ['x := ABS(1; y := |', undefined],
])('signature help in %s', (marked, parameter) => {
  const { service, at } = cursorIn(ACTION, marked, PHASE);
  const help = service.signature(at);
  const span = help?.parameters[help.active];
  expect(span && help?.heading.slice(span.start, span.end)).toBe(parameter);
});

test.each([
  ['x := tar|get;', 'target : REAL (%) / Level to reach / A parameter, and so read-only: default 60, at most 90.'],
  ["x := READ('level.P|V');", 'level.PV : REAL (%) / Vessel level / Read-only, on mixer.'],
  ["x := READ('in|let');", 'inlet.CMD : BOOL / Water inlet / Writable, on mixer.'],
  ['x := fi|ll.X;', 'step fill / Fill the vessel'],
  ['x := fill.|X;', 'fill.X : BOOL / Whether the step is active.'],
  ['WA|IT(1);', 'WAIT(duration: ANY) / Waits for a TIME, or for a number of seconds.'],
  ['VAR n : INT; END_VAR |n := 1;', 'n : INT / Set anew each time this code starts.'],
  ['x := Fa|st;', 'TYPE Speed / Slow, Fast'],
  ["MESSAGE('in|let');", undefined],
])('hover on %s', (marked, expected) => {
  const { service, at } = cursorIn(ACTION, marked, PHASE);
  const help = service.hover(at);
  expect(help && [help.heading, ...help.paragraphs].join(' / ')).toBe(expected);
});

describe('quick fixes', () => {
  function fixed(marked: string, base?: Document) {
    const { service, at } = cursorIn(GUARD, marked, base);
    const fixes = service.fixes({ start: at, end: at });
    const [document] = fixes.flatMap((fix) => ('edit' in fix ? accepted(fix.edit()) : []));
    return { titles: fixes.map(({ title }) => title), document };
  }

  test('correct a role or declare it', () => {
    const { titles, document } = fixed("READ('inl|et2.CMD')");
    expect(titles).toEqual(["Change to 'inlet.CMD'", 'Declare the role "inlet2"']);
    expect(getAt(document, ['spec', 'cmRoles'])).toEqual(['inlet', 'inlet2']);
  });

  test.each([
    ['|limit_ > 2.5', 'REAL'],
    ['NOT |limit_', 'BOOL'],
    ["|limit_ = 'high'", 'STRING'],
  ])('make a parameter of the type that %s needs', (marked, type) => {
    expect(getAt(fixed(marked).document, ['spec', 'parameters', 1])).toEqual({ name: 'limit_', type });
  });

  test('rename a step whose dash ST cannot read', () => {
    const { titles, document } = fixed('fill-|up.T > 5', phaseWith([[...FILL, 'name'], 'fill-up']));
    expect(titles).toEqual(['Rename the step to fill_up']);
    expect([getAt(document, GUARD), getAt(document, [...FILL, 'name'])]).toEqual(['fill_up.T > 5', 'fill_up']);
  });

  test('are only for the problem at the cursor', () => {
    expect(fixed('|target > 1 AND missing').titles).toEqual([]);
  });
});

test('any text gets an answer at any place, within the text', () => {
  const words =
    "VAR END_VAR FUNCTION TYPE IF THEN READ( Scale( fill p . , : := ; ( ) [ ] ' 'inlet.CMD' (* Speed# 1 \n".split(' ');
  const texts = fc.array(fc.constantFrom(...words, ' '), { maxLength: 12 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.constantFrom(ACTION, GUARD, FUNCTIONS), texts, texts, (path, before, after) => {
      const { service, at } = cursorIn(path, `${before}|${after}`, PHASE);
      service.signature(at);
      service.hover(at);
      service.fixes({ start: at, end: at });
      service.rename(at, 'other');
      const span = service.complete(at)?.span;
      expect(span && span.start <= at && at <= span.end && span.end <= (before + after).length).toBe(true);
    }),
    { seed: 3, numRuns: 500 },
  );
});
