import { describe, expect, test } from 'vitest';
import type { ProblemCode } from '../documents/problem.ts';
import { chart, errors, marks, phase } from './testing/documents.ts';

/** What a warning underlines, each time that it is given. */
function warned(code: ProblemCode, text: string): string[] {
  expect(errors(text)).toEqual([]);
  return marks(text).flatMap((mark) => (mark.startsWith(code) ? [mark.slice(code.length + 2)] : []));
}

const st = (text: string): string => `actionST: "${text}"`;
const when = (condition: string, to = 'b'): string => `{ from: a, to: ${to}, conditionST: "${condition}" }`;
const TRIP = '{ from: a, to: b, conditionST: "READ(\'v.HH\')", interlock: true, priority: -1 }';
const OPEN = when("READ('v.OPEN')");
const sub = (fields: string): string => `subChart: { initialStep: in, steps: [{ name: in, ${fields} }] }`;
const only = (name: string, action: string): string =>
  `${name}: { initialStep: s, steps: [{ name: s, ${st(action)} }] }`;
const SHARED = `parameters: [{ name: n, type: REAL, default: 1 }]\nfunctionsST: "FUNCTION ask : STRING ask := PROMPT('Go?'); END_FUNCTION"`;
/** Step `a` with these fields, leading to `b`. */
const first = (fields: string, transitions = when('TRUE'), rest = ''): string =>
  chart(`{ name: a, ${fields} }, { name: b }`, transitions, `${SHARED}\n${rest}`);

describe('step-timeout-missing', () => {
  test.each([
    ['a limit switch', '', OPEN],
    ['a timeout of 0', 'timeoutSeconds: 0', OPEN],
    ['a timer AND the plant', '', when("a.T >= 5 AND READ('v.OPEN')")],
    ['a timer set by the plant', '', when("a.T >= READ('v.PV')")],
    ['guards with a hole between them', '', `${when("READ('v.PV') < 5")}, ${when("READ('v.PV') > 5")}`],
    ['only an interlock', '', TRIP],
    ['a timer that is an interlock', '', `${OPEN}, ${TRIP.replace("READ('v.HH')", 'a.T > 5')}`],
    ['a measurement kept in a variable', st("x := READ('v.PV');"), when('x > 5')],
    ['a prompt', st("PROMPT('Go?');"), undefined],
    ['a prompt in a function', st('x := ask();'), undefined],
    ['a result', st("x := AWAIT_RESULT('pH', 0, 14);"), undefined],
    ['a service call', st("CALL_SERVICE('skid', 'flush');"), undefined],
    ['a polling loop', st("WHILE NOT READ('v.OPEN') DO WAIT(1); END_WHILE;"), undefined],
    [
      'a background prompt that the guard needs',
      `waitForAction: false, ${st("ok := FALSE; PROMPT('Go?'); ok := TRUE;")}`,
      when('ok'),
    ],
  ])('%s can wedge', (_, fields, transitions) => {
    expect(warned('step-timeout-missing', first(fields, transitions))).toEqual(['a']);
  });

  test.each([
    ['a timeout', 'timeoutSeconds: 5', OPEN],
    ['holdAfterSeconds', 'holdAfterSeconds: 5', OPEN],
    ['its own timer, against a parameter', '', when('a.T >= n')],
    ['the plant OR a timer', '', when("READ('v.OPEN') OR a.T > T#5s")],
    ['a second way on, by timer', '', `${OPEN}, ${when('a.T >= 5')}`],
    ['complementary guards', '', `${when("READ('v.PV') < 5")}, ${when("READ('v.PV') >= 5")}`],
    [
      'guards that cover every case',
      '',
      `${when("READ('v.A') AND READ('v.B')")}, ${when("NOT READ('v.A')")}, ${when("NOT READ('v.B')")}`,
    ],
    ['a guard on a parameter', '', when('n > 0')],
    ['an interlock beside an empty guard', '', `${TRIP}, { from: a, to: b }`],
    ['a WAIT', st('WAIT(5);'), undefined],
    ['a counted loop', st("x := 0.0; FOR i := 1 TO 5 DO x := x + READ('v.PV'); END_FOR;"), undefined],
    ['a loop that counts by hand', st("i := 0; WHILE i < 5 DO x := READ('v.PV'); i := i + 1; END_WHILE;"), undefined],
    ['a poll that gives up', st("REPEAT WAIT(1); UNTIL READ('v.OPEN') OR a.T > 9 END_REPEAT;"), undefined],
    ['a background prompt', `waitForAction: false, ${st("PROMPT('Go?');")}`, when('a.T > 5')],
    ['a bound on the enclosing step', `timeoutSeconds: 5, ${sub(st('x := ask();'))}`, undefined],
    ['a background sub-chart', `waitForAction: false, ${sub(st('x := ask();'))}`, when('a.T > 5')],
    ['an opt-out in its ST', st('(* step-timeout-optout: by hand *) x := ask();'), undefined],
  ])('%s is quiet', (_, fields, transitions) => {
    expect(warned('step-timeout-missing', first(fields, transitions))).toEqual([]);
  });

  test('in a sub-chart it is the inner step that is named, and transitional charts are left alone', () => {
    expect(
      warned('step-timeout-missing', first(sub(st('x := ask();')), undefined, only('stoppingChart', 'x := ask();'))),
    ).toEqual(['in']);
  });

  const ASKS = `
    actionChart:
      initialStep: a
      steps: (1)
        (2)
        - name: a (3)
          (4)
          actionST: PROMPT('A?'); (5)
          (6)

        (7)
        - { name: b, actionST: "PROMPT('B?');" } (8)
          (9)
        - name: c
          actionST: PROMPT('C?');
      (10)
      transitions: [{ from: a, to: b }, { from: b, to: c }]`;

  test.each([
    [1, 'bc'],
    [2, 'bc'],
    [3, 'bc'],
    [4, 'bc'],
    [5, 'bc'],
    [6, 'bc'],
    [7, 'ac'],
    [8, 'ac'],
    [9, 'ab'],
    [10, 'abc'],
  ])('an opt-out comment at place %i leaves %s', (place, left) => {
    const text = ASKS.replace(`(${place})`, '# step-timeout-optout: why').replace(/\(\d+\)/g, '# other');
    expect(warned('step-timeout-missing', phase(text)).join('')).toBe(left);
  });
});

describe('restart-posture', () => {
  const SHUT = st("WRITE('v.CMD', FALSE); WRITE('v.SP', n);");
  const OPENS = st("WRITE('v.CMD', TRUE);");

  test.each([
    ["WRITE('v.CMD', TRUE);", 1],
    ["WRITE('v.SP', 60);", 1],
    ["IF STEP_ACTIVE('a') THEN MESSAGE('x'); END_IF; WRITE('v.CMD', TRUE);", 1],
    ["WRITE('v.CMD', FALSE); WRITE('v.SP', N); WRITE('v.OTHER', 1);", 0],
    ["IF STEP_ACTIVE('a') THEN MESSAGE('x'); ELSE WRITE('v.CMD', TRUE); END_IF;", 0],
    ["IF READ('v.LOW') THEN WRITE('v.CMD', TRUE); END_IF;", 0],
    ["WRITE('v.CMD', STEP_ACTIVE('b'));", 0],
    ["kept := READ('v.SP'); WRITE('v.SP', kept);", 0],
  ])('%s gives %i', (action, count) => {
    expect(warned('restart-posture', first(SHUT, undefined, only('restartingChart', action)))).toHaveLength(count);
  });

  test.each([
    ['then', 0],
    ['else', 0],
    ['end', 1],
  ])('after a STEP_ACTIVE guard, a write in "%s" gives %i', (writer, count) => {
    const steps = ['s', 'then', 'else', 'end'].map((name) => `{ name: ${name}, ${name === writer ? OPENS : ''} }`);
    const transitions = `{ from: s, to: then, conditionST: "STEP_ACTIVE('b')" }, { from: s, to: else }, { from: then, to: end }, { from: else, to: end }`;
    const restarting = `restartingChart: { initialStep: s, steps: [${steps.join()}], transitions: [${transitions}] }`;
    expect(warned('restart-posture', first(SHUT, undefined, restarting))).toHaveLength(count);
  });
});

test.each<[ProblemCode, string, string, number]>([
  ['not-edge-armable', 'a WAIT', first('', undefined, only('holdingChart', 'WAIT(1); WAIT(2);')), 1],
  ['not-edge-armable', 'a function that prompts', first('', undefined, only('holdingChart', 'x := ask();')), 1],
  [
    'not-edge-armable',
    "another chart's variable",
    first(st('x := 1;'), undefined, only('holdingChart', "WRITE('v.SP', x);")),
    1,
  ],
  [
    'not-edge-armable',
    'parameters and its own variables',
    first(
      '',
      undefined,
      `${only('holdingChart', "x := n; WRITE('v.SP', x);").replace(': ', ': &c ')}\nabortingChart: *c`,
    ),
    0,
  ],
  ['interlock-blind', 'a function that prompts', first(st('x := ask();'), TRIP), 1],
  ['interlock-blind', 'a sub-chart that waits', first(sub(st('WAIT(5);')), TRIP), 1],
  ['interlock-blind', 'a sub-chart that does not', first(sub(st('x := 1;')), TRIP), 0],
  ['interlock-blind', 'READ and WRITE', first(st("WRITE('v.SP', READ('v.PV'));"), TRIP), 0],
  ['interlock-blind', 'a background action', first(`waitForAction: false, ${st('WAIT(5);')}`, TRIP), 0],
  ['no-safe-exit', 'writes in a sub-chart', first(sub(st("WRITE('v.A', 1); WRITE('v.B', 1);"))), 1],
  ['no-safe-exit', 'a holding chart that writes', first('', undefined, only('holdingChart', "WRITE('v.A', 0);")), 1],
  [
    'no-safe-exit',
    'a holding chart that does not',
    first(st("WRITE('v.A', 1);"), undefined, only('holdingChart', "MESSAGE('x');")),
    0,
  ],
  ['background-cut-short', 'a TRUE guard', first(`waitForAction: false, ${st('x := ask();')}`), 1],
  ['background-cut-short', 'a sub-chart', first(`waitForAction: false, ${sub(st('WAIT(5);'))}`), 1],
  [
    'background-cut-short',
    'complementary guards',
    first(`waitForAction: false, ${st('WAIT(5);')}`, `${when('n > 1')}, ${when('n <= 1')}`),
    1,
  ],
  ['background-cut-short', 'a dwell', first(`waitForAction: false, ${st('WAIT(5);')}`, when('a.T > 9')), 0],
  ['background-cut-short', 'only a write', first(`waitForAction: false, ${st("WRITE('v.A', 1);")}`), 0],
  ['background-cut-short', 'no way out', chart(`{ name: a, waitForAction: false, ${st('WAIT(5);')} }`), 0],
  ['timeout-exceeds-budget', 'a bound and a dwell', first('timeoutSeconds: 900', when('a.T > 800')), 1],
  ['timeout-exceeds-budget', 'holdAfterSeconds', first('holdAfterSeconds: 61', undefined, 'timeoutSeconds: 60'), 1],
  ['timeout-exceeds-budget', 'waits that add up', first(st('WAIT(T#6m); WAIT(300);')), 1],
  ['timeout-exceeds-budget', 'a transitional chart', first('', undefined, only('stoppingChart', 'WAIT(601);')), 1],
  [
    'timeout-exceeds-budget',
    'waits that are alternatives',
    first(st('IF n > 1 THEN WAIT(400); ELSE WAIT(400); END_IF;')),
    0,
  ],
  [
    'timeout-exceeds-budget',
    'a larger budget',
    first('timeoutSeconds: 900', when('a.T > 800'), 'timeoutSeconds: 1000'),
    0,
  ],
])('%s: %s', (code, _, text, count) => {
  expect(warned(code, text)).toHaveLength(count);
});
