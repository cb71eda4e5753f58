import { describe, expect, test } from 'vitest';
import { LIMITS } from '../limits.ts';
import { admit, planPhase } from './index.ts';
import { admitted, chart, codes, errors, marks, phase, scenario, unit, wording } from './testing/documents.ts';

const steps = (names: string): string =>
  names
    .split(' ')
    .map((name) => `{ name: ${name} }`)
    .join(', ');
const links = (pairs: string): string =>
  pairs
    .split(' ')
    .map((pair) => `{ from: ${pair.replace('>', ', to: ')} }`)
    .join(', ');
const forked = (names: string, pairs: string, divergence: string): string =>
  phase(
    `actionChart: { initialStep: a, steps: [${steps(names)}], transitions: [${links(pairs)}], divergences: [{ name: d, from: a, ${divergence} }] }`,
  );
const BOTH = 'type: Simultaneous, branches: [{ to: l }, { to: r }]';

describe('one mistake gives one problem', () => {
  test.each([
    ['a misspelt to', chart(steps('a fill done'), links('a>fil fill>done')), 'unknown-step: fil'],
    ['a to like no step', chart(steps('a fill done'), links('a>nowhere fill>done')), 'unknown-step: nowhere'],
    ['a misspelt from', chart(steps('a fill done'), links('a>fill fil>done')), 'unknown-step: fil'],
    [
      'a misspelt step',
      chart(steps('a fil done'), `${links('a>fill')}, { from: fill, to: done, conditionST: fill.T > 5 }`),
      'unknown-step: fill',
    ],
    ['a misspelt initial step', chart(steps('b c'), links('b>c')), 'initial-step-missing: a'],
    ['no initial step', phase('actionChart: { steps: [{ name: a }] }'), 'initial-step-missing: actionChart'],
    ['a missing transition', chart(steps('a d c b'), links('b>c c>d')), 'unreachable-step: b'],
    ['a stranded loop', chart(steps('a b c'), links('b>c c>b')), 'unreachable-step: b'],
    ['names that differ in case', chart(steps('a A'), links('a>A')), 'duplicate-step: A'],
    [
      'a name used again in a sub-chart',
      chart('{ name: a, subChart: { initialStep: a, steps: [{ name: a }] } }'),
      'duplicate-step: a',
    ],
    [
      'a transition into a sub-chart',
      chart('{ name: a, subChart: { initialStep: in, steps: [{ name: in }] } }', links('a>in')),
      'unknown-step: in',
    ],
    ['a misspelt list', chart(steps('a b'), links('a>b')).replace('transitions', 'transitons'), 'schema: transitons'],
    ['a list by another name', chart(steps('a b'), links('a>b')).replace('transitions', 'edges'), 'schema: edges'],
    ['a field by another name', chart(steps('a b'), '{ from: a, target: b }'), 'schema: target'],
    [
      'an action by another name',
      chart('{ name: a, code: "x := 1;" }, { name: b }', '{ from: a, to: b, conditionST: x > 0 }'),
      'schema: code',
    ],
    [
      'an unknown type',
      chart('{ name: a, actionST: "WAIT(n * 2);" }', '', 'parameters: [{ name: n, type: FLOAT, default: 1.5 }]'),
      'schema: FLOAT',
    ],
    ['roles that are no list', chart('{ name: a, actionST: "x := READ(\'v.PV\');" }').replace('[v]', 'v'), 'schema: v'],
    [
      'an undeclared role',
      chart("{ name: a, actionST: \"x := READ('w.A'); y := READ('w.B');\" }"),
      "unknown-role: 'w.A'",
    ],
    [
      'a priority in words',
      chart(steps('a b'), '{ from: a, to: b, interlock: true, conditionST: "FALSE", priority: low }'),
      'schema: low',
    ],
    ['no convergeAt', forked('a l r j', 'l>j r>j', BOTH), 'divergence-shape: { name: d'],
    ['a misspelt convergeAt', forked('a l r join', 'l>join r>join', `${BOTH}, convergeAt: jion`), 'unknown-step: jion'],
    ['a misspelt arrival', forked('a l r join', 'l>join r>jion', `${BOTH}, convergeAt: join`), 'unknown-step: jion'],
    ['a break in a branch', forked('a l m r j', 'm>j r>j', `${BOTH}, convergeAt: j`), 'unreachable-step: m'],
    ['a wrong convergeAt', forked('a l r j k', 'l>j r>j j>k', `${BOTH}, convergeAt: k`), 'divergence-shape: j'],
    [
      'one branch',
      forked('a l r j', 'l>j r>j', 'type: Simultaneous, branches: [{ to: l }], convergeAt: j'),
      'divergence-shape: branches',
    ],
    [
      'conditions on Simultaneous branches',
      forked(
        'a l r j',
        'l>j r>j',
        'type: Simultaneous, branches: [{ to: l, conditionST: TRUE }, { to: r, conditionST: FALSE }], convergeAt: j',
      ),
      'divergence-shape: TRUE',
    ],
    [
      'a condition on a Selective bar',
      forked('a l r', 'l>r', 'type: Selective, conditionST: TRUE, branches: [{ to: l }, { to: r }]'),
      'divergence-shape: TRUE',
    ],
    [
      'an unknown type of divergence',
      forked('a l r', 'l>r', 'type: Choice, branches: [{ to: l, conditionST: TRUE }, { to: r }]'),
      'schema: Choice',
    ],
  ])('%s', (_, text, expected) => {
    expect(marks(text).map((mark) => mark.slice(0, expected.length))).toEqual([expected]);
  });
});

test('one pass reports every mistake', () => {
  const text = phase(`
    colour: red
    timeoutSeconds: 0
    parameters: [{ name: n, type: INT, default: 1.5 }, { name: N, type: INT }]
    holdWhen: [{ conditionST: "STEP_ACTIVE('a')" }]
    functionsST: "FUNCTION f : INT f := 'x'; END_FUNCTION"
    actionChart:
      initialStep: a
      steps:
        - { name: a, waitForActon: false, actionST: "x := ;" }
        - { name: fill, qualifier: N, actionST: "y := READ('w.PV');" }
        - { name: island }
      transitions:
        - { from: a, to: fil, conditionST: nope }
        - { from: a, to: a, interlock: true, conditionST: (* later *) }`);
  expect(errors(text)).toEqual([
    'schema',
    'phase-timeout-zero',
    'schema',
    'duplicate-name',
    'step-active-in-action-chart',
    'st-type',
    'schema',
    'st-syntax',
    'qualifier-unsupported',
    'unknown-role',
    'unreachable-step',
    'unknown-step',
    'undefined-variable',
    'interlock-priority',
    'interlock-needs-condition',
  ]);
});

describe('declarations', () => {
  test.each([
    ['{ name: n, type: REAL, default: 95, maxValue: 90 }', 'above the maxValue 90'],
    ['{ name: n, type: TIME, default: 30s, minValue: 1m }', "below the minValue '1m'"],
    ['{ name: n, type: REAL, default: 5, minValue: 9, maxValue: 1 }', 'No value fits'],
    ['{ name: n, type: SINT, default: 300 }', '-128 to 127'],
    ['{ name: n, type: REAL, default: "1,5" }', 'decimal point'],
    ['{ name: n, type: BOOL, maxValue: 1 }', 'takes no maxValue'],
    ['{ name: fill-level, type: REAL }', 'ST could not refer to it'],
    ['{ name: until, type: REAL }', 'ST could not refer to it'],
  ])('%s', (parameter, expected) => {
    expect(wording(chart('{ name: a }', '', `parameters: [${parameter}]`))).toContain(expected);
  });

  test("holdWhen reads the action chart's steps, and is not empty", () => {
    expect(codes(chart('{ name: a }', '', 'holdWhen: [{ conditionST: a.T > 5 }]'))).toEqual([]);
    expect(wording(chart('{ name: a }', '', 'holdWhen: [{ conditionST: // later }]'))).toContain('empty');
  });

  test('a kind and name occur once across the files, but may replace a stored document', () => {
    const text = chart('{ name: a }');
    const files = [
      { file: 'one', text },
      { file: 'two', text: `${unit('class: c\nsimulation: {}', 'p')}---\n${text}` },
    ];
    expect(admit(files, admitted(text)).problems).toMatchObject([
      { code: 'duplicate-name', file: 'two', message: expect.stringContaining('one:1') },
    ]);
  });
});

describe('a unit', () => {
  const VALVE =
    'class: c\ncontrolModules: [{ name: xv, defaultTag: CMD, tags: { CMD: { type: BOOL }, OPEN: { type: BOOL, writable: false } } }]\ncmRoles: { inlet: xv }';
  const simulated = (rest = ''): string => unit(`${VALVE}\nsimulation: {}\n${rest}`);
  const safe = (st: string): string =>
    simulated(`safeStateChart: { initialStep: s, steps: [{ name: s, actionST: "${st}" }] }`);
  const model = (st: string): string => unit(`${VALVE}\nsimulation: { modelST: "${st}" }`);

  test('names tags by role or by module, and its model writes any', () => {
    expect(codes(safe("WRITE('inlet', FALSE); WRITE('xv.CMD', FALSE); MESSAGE('safe');"))).toEqual([]);
    expect(codes(model("WRITE('inlet.OPEN', READ('xv') AND SCAN_SECONDS > 0);"))).toEqual([]);
  });

  test.each([
    [unit(VALVE), 'schema', 'either a connection or a simulation'],
    [simulated('connection: { endpoint: opc.tcp://plc }'), 'schema', 'has both'],
    [unit(`${VALVE}\nsimulaton: {}`), 'schema', 'did you mean "simulation"'],
    [simulated().replace('inlet: xv', 'inlet: xw'), 'unknown-role', 'Did you mean "xv"'],
    [safe("WRITE('inlet', FALSE);").replace('defaultTag: CMD', 'defaultTag: CDM'), 'schema', 'Did you mean "CMD"'],
    [simulated().replace('BOOL }', 'BOOL, initial: 2 }'), 'schema', 'initial value of "CMD"'],
    [simulated('services: [{ name: x }, { name: x }]'), 'duplicate-name', 'a service'],
    [safe('WAIT(5);'), 'builtin-not-edge-safe', 'step.T'],
    [safe("x := STEP_ACTIVE('s');"), 'builtin-not-edge-safe', 'STEP_ACTIVE'],
    [safe("WRITE('inlet.CDM', FALSE);"), 'unknown-role', 'Did you mean "CMD"'],
    [safe("WRITE('inlet.OPEN', FALSE);"), 'st-type', 'inlet.OPEN'],
    [model("MESSAGE('tick');"), 'builtin-not-edge-safe', 'only READ, WRITE and MTP_STATE'],
    [model('SCAN_SECONDS := 1;'), 'assigns-parameter', 'SCAN_SECONDS'],
    [unit('class: c\nsimulation: { services: { x: { fails: no water, hangs: true } } }'), 'schema', 'one outcome'],
  ])('mistake %#', (text, code, expected) => {
    expect(codes(text)).toEqual([code]);
    expect(wording(text)).toContain(expected);
  });

  test('a role into another unit is checked when that unit is at hand', () => {
    const sender = unit('class: c\nsimulation: {}\ncmRoles: { target: u/pump }', 'sender');
    expect(codes(sender)).toEqual([]);
    expect(marks(sender, simulated())).toEqual(['unknown-role: u/pump']);
  });
});

describe('a scenario', () => {
  const PHASE = chart('{ name: a }', '', 'parameters: [{ name: level, type: REAL, default: 1, maxValue: 9 }]');

  test.each([
    ['script: [{ advnce: 5s }]', 'schema: advnce'],
    ['script: [{ sleep: 5s }]', 'schema: sleep'],
    ['script: [Start]', 'schema: Start'],
    ['script: [{ command: Start, advance: 5s }]', 'schema: advance'],
    ['script: [{ command: Begin }]', 'schema: Begin'],
    ['script: [{ advance: soon }]', 'schema: soon'],
    ['script: [{ outage: -5s }]', 'schema: -5s'],
    ['script: [{ expect: { stat: Held } }]', 'schema: stat'],
    ['script: [{ expect: { alarms: [fire] } }]', 'schema: fire'],
    ['script: []\nunit: nowhere', 'unknown-template: nowhere'],
    ['script: []\nparameters: { levl: 2 }', 'parameter-mismatch: levl'],
    ['script: []\nparameters: { level: 10 }', 'parameter-mismatch: 10'],
  ])('%j', (spec, expected) => {
    expect(marks(PHASE, scenario(`phase: p\n${spec}`))).toEqual([expected]);
  });

  test('finds its phase among the stored documents, and reads values by their types', () => {
    const files = [{ file: 'f', text: scenario("phase: p\nparameters: { level: '5' }\nscript: []") }];
    expect(admit(files).problems).toMatchObject([{ code: 'unknown-template' }]);
    expect(admit(files, admitted(PHASE)).documents).toMatchObject([
      { admitted: true, document: { spec: { parameters: { level: 5 } } } },
    ]);
  });
});

test('a chain as long as the limit, with an interlock on every step, is admitted and planned', () => {
  const names = ['a', ...Array.from({ length: LIMITS.stepsPerChart - 2 }, (_, index) => `s${index}`)];
  const transitions = names
    .slice(1)
    .map(
      (name, index) =>
        `{ from: ${names[index]}, to: ${name} }, { from: ${names[index]}, to: trip, interlock: true, priority: -1, conditionST: "READ('v.HH')" }`,
    );
  const [long] = admitted(chart(steps([...names, 'trip'].join(' ')), transitions.join(', ')));
  expect(long?.kind === 'PhaseTemplate' && planPhase(long, null)).toMatchObject({
    value: { charts: { actionChart: { end: LIMITS.stepsPerChart } } },
  });
});
