import { describe, expect, test } from 'vitest';
import { isComposite } from '../documents/levels.ts';
import type { Composite } from '../documents/model.ts';
import { checkDocument } from './check-document.ts';
import { admit, allowsSubChart, childKinds, childOf, sourcesFor } from './index.ts';
import {
  admitted,
  chain,
  chart,
  marks,
  operation,
  phase,
  problems,
  procedure,
  recipe,
  scenario,
  unitProcedure,
  wording,
} from './testing/documents.ts';

const ONE_STEP = 'actionChart: { initialStep: a, steps: [{ name: a }] }';
const DOSE = `
parameters:
  - { name: mass, type: REAL, minValue: 1, maxValue: 50, unit: kg }
  - { name: turns, type: INT, default: 1 }
  - { name: label, type: STRING, default: none }
  - { name: soak, type: TIME, default: 5s, maxValue: 1m }
${ONE_STEP}`;
const LIBRARY = [
  phase(ONE_STEP, 'rinse'),
  phase(
    `outputs: [{ name: net, type: REAL, unit: kg }, { name: litres, type: REAL, unit: L }, { name: bags, type: DINT }]\n${ONE_STEP}`,
    'weigh',
  ),
  phase(DOSE, 'dose'),
  operation('sample', chain('tare, templateRef: rinse', 'gross, templateRef: weigh')),
  unitProcedure('prepare', chain('take, templateRef: sample')),
  procedure('make', chain('prep, templateRef: prepare')),
];
const OWN =
  'parameters: [{ name: size, type: REAL }, { name: lot, type: STRING }, { name: tonnes, type: REAL, minValue: 60 }]';
const RINSE = 'templateRef: { kind: PhaseTemplate, name: rinse }';
const op = (...steps: string[]): string => operation('o', chain(...steps), OWN);
const top = (...steps: string[]): string => recipe('r', chain(...steps), OWN);
const dose = (values: string): string =>
  `d, templateRef: { kind: PhaseTemplate, name: dose }, parameters: { ${values} }`;
const inline = (name: string, ...steps: string[]): string => `${name}, subChart: ${chain(...steps)}`;
const drawn = (links: string, kind = operation): string =>
  kind('o', `{ steps: [${['a', 'b', 'c'].map((name) => `{ name: ${name}, ${RINSE} }`).join(', ')}], ${links} }`);
const from = (start: string, transitions: string): string =>
  drawn(`initialStep: ${start}, transitions: [${transitions}]`);
const FORK = 'initialStep: a, divergences: [{ name: d, type: Selective, from: a, branches: [{ to: b }, { to: c }] }]';

/** Each case is one mistake: its code with the text that it underlines, and words from its message or hint. */
function eachGivesOneProblem(cases: [text: string, mark: string, words: string][]): void {
  test.each(cases.map(([text, mark, words]) => ({ text, mark, words })))(
    '$mark says $words',
    ({ text, mark, words }) => {
      expect(marks(text, ...LIBRARY).map((found) => found.slice(0, mark.length))).toEqual([mark]);
      expect(wording(text, ...LIBRARY)).toContain(words);
      expect(problems(text, ...LIBRARY)[0]?.hint).toBeDefined();
    },
  );
}

test.each([
  top('a, templateRef: prepare', 'b, templateRef: { kind: proceduretemplate, name: make }', `c, ${RINSE}`),
  top(inline('a', 'b, templateRef: sample', inline('c', 'e, templateRef: rinse'))),
  operation('o', chain('2nd-rinse, templateRef: rinse, timeoutSeconds: 0, unit: not-built-yet'), 'timeoutSeconds: 0'),
  op(dose('MASS: { from: Size }, label: { from: lot }, soak: 1m, turns: ')),
  top('a, templateRef: prepare', dose('mass: { from: a/take/gross.NET }, turns: { from: a/take/gross.bags }')),
  top(inline('a', 'b, templateRef: sample', dose('mass: { from: a/b/gross.bags }'))),
  from('a', '{ from: b, to: c, conditionST: "(* always *)", interlock: false }, { from: a, to: b, conditionST: TRUE }'),
  drawn('initialStep: a, transitions: [{ from: a, to: b }, { from: b, to: c }], divergences: []', recipe),
])('a sound document has no problem, in its text or as data: %#', (text) => {
  expect(marks(text, ...LIBRARY)).toEqual([]);
  const documents = admitted(text, ...LIBRARY);
  expect(documents.flatMap((each) => checkDocument(each, documents))).toEqual([]);
});

describe("a step's child", () => {
  eachGivesOneProblem([
    [op('a, templateRef: rinse', 'done, description: Done'), 'step-needs-child: done', 'remove the step'],
    [top(inline('a', 'b, templateRef: ')), 'step-needs-child: b', 'or a subChart'],
    [op('a, templateRef: rinse, phaseTemplateRef: rinse'), 'step-needs-child: phaseTemplateRef', 'both'],
    [top(`${inline('a', 'b, templateRef: sample')}, templateRef: prepare`), 'step-needs-child: subChart', 'both'],
    [op(`${inline('a', 'b')}, templateRef: rinse`), 'subchart-on-operation: subChart', 'a phase already'],
    [op(inline('a', "b, actionST: 'WAIT(1);'")), 'subchart-on-operation: subChart', 'a phase already'],
    [top(inline('a', inline('b', inline('c', `e, ${RINSE}`)))), 'subchart-on-operation: subChart', '"c"'],
    [op('a, templateRef: rinze'), 'unknown-template: rinze', 'Did you mean "rinse"?'],
    [op('a, templateRef: { kind: PhaseTemplate, name: nothing }'), 'unknown-template: nothing', 'Give the file'],
    [top('a, templateRef: sample'), 'unknown-template: sample', '{ kind: OperationTemplate, name: sample }'],
    [top('a, templateRef: make'), 'unknown-template: make', '{ kind: ProcedureTemplate, name: make }'],
    [top(inline('a', 'b, templateRef: prepare')), 'unknown-template: prepare', 'may name an OperationTemplate or'],
    [op('a, templateRef: { kind: OperationTemplate, name: o }'), 'unknown-template: OperationTemplate', 'not below'],
    [op('a, templateRef: { kind: ProcedureTemplate, name: make }'), 'unknown-template: ProcedureTemplate', 'not below'],
    [op('a, phaseTemplateRef: rinse'), 'deprecated-field: phaseTemplateRef', 'Write templateRef: rinse.'],
    [top('a, phaseTemplateRef: rinse'), 'deprecated-field: phaseTemplateRef', RINSE],
  ]);
});

describe('fields', () => {
  eachGivesOneProblem([
    [op("a, actionST: 'WAIT(1);', waitForAction: false"), 'action-above-phase: actionST', 'actionST or waitForAction'],
    [top(inline('a', 'b, templateRef: sample, actionST: x')), 'action-above-phase: actionST', 'PhaseTemplate'],
    [op('a, templateRef: rinse, onControlGap: Fail'), 'schema: onControlGap', 'above the phase'],
    [op('a, templateRef: rinse, qualifier: N'), 'qualifier-unsupported: qualifier', 'waitForAction'],
    [chart('{ name: a, templateRef: rinse, parameters: { x: 1 } }'), 'schema: templateRef', 'OperationTemplate'],
    [op('a, template: { kind: PhaseTemplate, name: rinse }'), 'schema: template', '"templateRef"'],
    [op('a, templateRef: { kind: Phase, name: rinse }'), 'schema: Phase', 'Did you mean "PhaseTemplate"?'],
    [op('a, templateRef: dose, mass: 5'), 'schema: mass', 'Unknown field'],
    [op('a, templateRef: rinse, unit: u, unitClass: c'), 'schema: unitClass', 'both'],
    [top(`a, ${RINSE}`).replace('procedure:', 'chart:'), 'schema: chart', '"procedure"'],
    [op(dose('mass: { form: size }')), 'schema: form', '"from"'],
    [op(dose('mass: 12,5')), 'schema: 12', 'decimal point'],
    [
      operation('o', chain(`a, ${RINSE}`), 'parameters: [{ name: x, type: INT }, { name: X, type: INT }]'),
      'duplicate-name: X',
      'already',
    ],
  ]);
});

describe('structure', () => {
  eachGivesOneProblem([
    [op(`HotRinse_2, ${RINSE}`), 'invalid-step-name: HotRinse_2', 'Write "hot-rinse-2"'],
    [op(`a, ${RINSE}`, `A, ${RINSE}`), 'invalid-step-name: A', 'lowercase'],
    [top(inline('a', `rinse-, ${RINSE}`)), 'invalid-step-name: rinse-', 'Write "rinse"'],
    [op(`${'a'.repeat(129)}, ${RINSE}`), 'invalid-step-name: aaa', '128'],
    [top(inline('a', `a, ${RINSE}`)), 'duplicate-step: a', 'sub-charts'],
    [
      operation('o', `{ initialStep: a, steps: [{ name: a, ${RINSE} }, { name: a, ${RINSE} }] }`),
      'duplicate-step: a',
      'Rename',
    ],
    [from('start', '{ from: a, to: b }, { from: b, to: c }'), 'initial-step-missing: start', 'not a step'],
    [from('a', '{ from: a, to: b }, { from: b, to: end }'), 'unknown-step: end', 'not a step'],
    [from('a', '{ from: a, to: c }'), 'unreachable-step: b', 'No path'],
    [
      from('a', '{ from: a, to: b }, { from: a, to: c, interlock: true }'),
      'interlock-above-phase: interlock',
      'holdWhen',
    ],
    [drawn(FORK, recipe), 'divergence-on-recipe: { name: d', 'one after another'],
    [drawn(FORK.replace('Selective', 'Simultaneous'), recipe), 'divergence-on-recipe: { name: d', 'transitions'],
    [drawn(FORK.replace('Selective', 'Simultaneous')), 'divergence-shape: { name: d', 'convergeAt'],
  ]);
});

describe('a drawing that is not what will run', () => {
  const code = 'order-differs-from-graph';
  eachGivesOneProblem([
    [from('c', '{ from: c, to: b }, { from: b, to: a }'), `${code}: c`, '"a" is listed first'],
    [from('a', '{ from: a, to: c }, { from: c, to: b }'), `${code}: { from: a, to: c }`, '"b" is listed next'],
    [from('a', '{ from: a, to: b }, { from: b, to: c }, { from: c, to: a }'), `${code}: { from: c`, 'runs once'],
    [
      from('a', '{ from: a, to: b, conditionST: x }, { from: a, to: c, conditionST: y }'),
      `${code}: { from: a, to: c`,
      'More than one way',
    ],
    [from('a', '{ from: a, to: b }, { from: b, to: c, conditionST: b.T > 5 }'), `${code}: b.T > 5`, 'never read'],
    [from('a', '{ from: a, to: b }, { from: b, to: c, conditionST: FALSE }'), `${code}: FALSE`, 'never read'],
    [drawn(FORK), `${code}: { name: d`, 'every step will run'],
    [
      top(inline('a', `b, ${RINSE}`, `c, ${RINSE}`)).replace('to: c }', 'to: c }, { from: c, to: c }'),
      `${code}: { from: c`,
      'runs once',
    ],
  ]);
});

describe('parameters', () => {
  const code = 'parameter-mismatch';
  const after = (source: string): string => top('a, templateRef: prepare', dose(`mass: { from: ${source} }`));
  eachGivesOneProblem([
    [op(dose('mas: 5')), `${code}: mas`, 'Did you mean "mass"?'],
    [op('a, templateRef: dose'), `${code}: { name: a`, 'the step "a" gives it no value'],
    [op('a, templateRef: dose').replace('name: size', 'name: mass'), `${code}: { name: a`, 'mass: { from: mass }'],
    [op(dose('mass: 5, Mass: 6')), `${code}: Mass`, 'twice'],
    [op(dose('mass: size')), `${code}: size`, 'write { from: size }'],
    [op(dose('mass: true')), `${code}: true`, 'REAL'],
    [op(dose('mass: 50.5')), `${code}: 50.5`, 'above the maxValue 50'],
    [op(dose('mass: 5, turns: 1.5')), `${code}: 1.5`, 'whole number'],
    [op(dose('mass: 5, soak: 61')), `${code}: 61`, "maxValue '1m'"],
    [
      top(`${inline('a', `b, ${RINSE}`)}, parameters: { x: { from: y } }`),
      `${code}: parameters`,
      'no parameters of its own',
    ],
    [op(dose('mass: { from: sise }')), `${code}: sise`, 'Did you mean "size"?'],
    [op(dose('mass: { from: lot }')), `${code}: lot`, 'of type STRING'],
    [op(dose('mass: 5, turns: { from: size }')), `${code}: size`, 'takes INT'],
    [op(dose('mass: { from: tonnes }')), `${code}: tonnes`, 'at least 60'],
    [after('a/take/gross.litres'), `${code}: a/take/gross.litres`, 'is in L, and the parameter "mass" is in kg'],
    [after('a/take/gross.nett'), `${code}: a/take/gross.nett`, 'Did you mean "net"?'],
    [after('a/take/gros.net'), `${code}: a/take/gros.net`, 'Did you mean "gross"?'],
    [after('a/take/gross'), `${code}: a/take/gross`, 'name of the output'],
    [after('a/take.net'), `${code}: a/take.net`, 'tare and gross'],
    [after('a/take/gross/a.net'), `${code}: a/take/gross/a.net`, 'Write a/take/gross.net'],
    [after('constructor.__proto__'), `${code}: constructor`, 'no step "constructor"'],
    [op(dose('mass: { from: w.net }'), 'w, templateRef: weigh'), `${code}: w.net`, 'runs after "d"'],
    [
      top(inline('a', 'b, templateRef: sample', dose('mass: { from: b/gross.net }'))),
      `${code}: b/gross.net`,
      'Write a/b/gross.net',
    ],
    [op('w, templateRef: wiegh', dose('mass: { from: w.net }')), 'unknown-template: wiegh', 'weigh'],
  ]);

  test('a step cannot take an output from inside itself', () => {
    const feedback = operation('feed', chain('w, templateRef: weigh'), 'parameters: [{ name: x, type: REAL }]');
    const parent = unitProcedure('u', chain('a, templateRef: feed, parameters: { x: { from: a/w.net } }'));
    expect(wording(parent, feedback, ...LIBRARY)).toContain('cannot take an output of its own');
  });

  test('all that a step leaves out are one problem', () => {
    expect(wording(unitProcedure('u', chain('a, templateRef: o')), op(`a, ${RINSE}`), ...LIBRARY)).toContain(
      '"size", "lot" and "tonnes" have no default',
    );
  });

  test('a name need not be one for ST, but must be one for from', () => {
    const named = (name: string): string[] =>
      marks(op(dose('mass: { from: size }')).replaceAll('size', name), ...LIBRARY);
    expect([named('batch-size'), named('to'), named('batch.size')]).toEqual([[], [], ['schema: batch.size']]);
  });

  test('literals are left in their declared type', () => {
    const [document] = admitted(op(dose("mass: '5', label: 007")), ...LIBRARY);
    expect(document).toMatchObject({ spec: { chart: { steps: [{ parameters: { mass: 5, label: '007' } }] } } });
  });
});

describe('a child with mistakes of its own', () => {
  const parent = (values: string): string => op(dose(values));
  const broken = (good: string, bad: string): string => phase(DOSE, 'dose').replace(good, bad);

  test.each([
    ['maxValue: 50', 'maxValue: 0', 'schema'],
    ['name: mass', 'name: the mass', 'schema'],
    ['  parameters:', '  inputs:', 'schema'],
    ['unit: kg }', 'unit: kg', 'yaml-syntax'],
    ['name: turns', 'name: MASS', 'duplicate-name'],
  ])('%s as %s is not blamed on its parent', (good, bad, code) => {
    expect(problems(parent('mass: 5.5, turns: 2'), broken(good, bad))).toMatchObject([{ code, document: 'dose' }]);
  });

  test("a mistake in its chart does not hide its parent's", () => {
    expect(marks(parent('mass: 99'), broken('{ name: a }', '{ name: a, pausPoint: true }'))).toEqual([
      'parameter-mismatch: 99',
      'schema: pausPoint',
    ]);
  });

  test('a path through it is not judged by a name that it has wrong', () => {
    const reader = unitProcedure('u', chain('a, templateRef: o', dose('mass: { from: a/net-weight.net }')));
    expect(marks(reader, operation('o', chain('net_weight, templateRef: weigh')), ...LIBRARY)).toEqual([
      'invalid-step-name: net_weight',
    ]);
  });

  test('one of no known kind is not also missing', () => {
    expect(marks(top('a, templateRef: o'), op(`a, ${RINSE}`).replace('OperationTemplate', 'Stage'))).toEqual([
      'schema: Stage',
    ]);
  });
});

test('a template may be a stored one', () => {
  expect(admit([{ file: 'r.yaml', text: top('a, templateRef: prepare') }], admitted(...LIBRARY)).problems).toEqual([]);
});

test('too many elements are refused once, in the lowest document that has them', () => {
  const many = (child: string): string =>
    chain(...Array.from({ length: 200 }, (_, index) => `s${index}, templateRef: ${child}`));
  const texts = [recipe('r', many('u')), unitProcedure('u', many('o')), operation('o', many('rinse')), ...LIBRARY];
  expect(problems(...texts)).toMatchObject([{ code: 'limit-exceeded', document: 'u' }]);
});

describe('a scenario', () => {
  const run = (spec: string): string[] => marks(scenario(spec), top(`a, ${RINSE}`), ...LIBRARY);

  test.each([
    ['recipe: r\nparameters: { size: 1, lot: A, tonnes: 60 }\nscript: [{ expect: { children: { a: idle } } }]', []],
    ['recipe: sample\nscript: []', []],
    ['recipe: r\nparameters: { size: 1, lot: A, tonnes: 59 }\nscript: []', ['parameter-mismatch: 59']],
    ['recipe: rinse\nscript: []', ['unknown-template: rinse']],
    ['recipe: make\nphase: rinse\nscript: []', ['schema: recipe']],
    ['recipie: make\nscript: []', ['schema: recipie']],
    ['script: []', ['schema: spec']],
    ['phase: rinse\nscript: [{ expect: { children: { a: Idle } } }]', ['schema: children']],
  ])('%j', (spec, expected) => {
    expect(run(spec)).toEqual(expected);
  });
});

describe('what the editor is told', () => {
  const known = admitted(
    top(
      'a, templateRef: prepare',
      inline('b', 'c, templateRef: sample', inline('e', 'f, templateRef: weigh', 'g, templateRef: weigh')),
    ),
    ...LIBRARY,
  );
  const document = known.find(isComposite) as Composite;
  const root = ['spec', 'procedure'];
  const middle = [...root, 'steps', 1, 'subChart'];
  const lowest = [...middle, 'steps', 1, 'subChart'];

  test('a bare name means the level below its own chart', () => {
    expect([root, middle, lowest].map((path) => childOf(document, [...path, 'steps', 0]))).toEqual([
      { kind: 'UnitProcedureTemplate', name: 'prepare' },
      { kind: 'OperationTemplate', name: 'sample' },
      { kind: 'PhaseTemplate', name: 'weigh' },
    ]);
    expect(childOf(document, [...root, 'steps', 1])).toBeNull();
    expect([root, middle, lowest].map((path) => childKinds(document, path).length)).toEqual([4, 2, 1]);
    expect([root, middle, lowest].map((path) => allowsSubChart(document, path))).toEqual([true, true, false]);
  });

  test('sources are the parameters, then the outputs of earlier phases', () => {
    const sources = sourcesFor(document, [...lowest, 'steps', 1], known);
    expect(sources.slice(0, 3).map((source) => source.from)).toEqual(['size', 'lot', 'tonnes']);
    expect(sources.filter((source) => source.unit === 'kg').map((source) => source.from)).toEqual([
      'a/take/gross.net',
      'b/c/gross.net',
      'b/e/f.net',
    ]);
  });
});
