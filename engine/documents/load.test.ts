import { describe, expect, test } from 'vitest';
import { admit } from '../admission/index.ts';
import {
  admitted,
  admittedPhase,
  admittedUnit,
  chart,
  codes,
  document,
  marks,
  phase,
  problems,
  scenario,
  unit,
  wording,
} from '../admission/testing/documents.ts';
import { LIMITS } from '../limits.ts';

const CLEAN = chart('{ name: a }');
const named = (name: string): string => CLEAN.replace('name: p', `name: ${name}`);
const load = (text: string) => admit([{ file: 'f', text }]).documents;

describe('a file', () => {
  test('holds several documents, and empty ones are skipped', () => {
    const text = `---\n# nothing\n---\n${named('one')}...\n%YAML 1.2\n--- # two\n${named('two')}---\nnull\n---\n`;
    expect(load(text).map(({ name, admitted }) => [name, admitted])).toEqual([
      ['one', true],
      ['two', true],
    ]);
    expect(load('# only a comment\n')).toEqual([]);
  });

  test('gives each document its own text, comments included', () => {
    const texts = [`# about one\n${named('one')}`, `# about two\n${named('two')}# the end\n`];
    expect(load(texts.join('---\n')).map(({ text }) => text)).toEqual(texts);
  });

  test.each([
    ['a JSON array', (list: unknown[]) => JSON.stringify(list, null, '\t')],
    [
      'a YAML list',
      () => [named('one'), named('two')].map((text) => `- ${text.replaceAll('\n', '\n  ').trimEnd()}\n`).join(''),
    ],
  ])('may be %s, whose items load alone', (_, write) => {
    const expected = admitted(named('one'), named('two'));
    const documents = load(write(expected));
    expect(documents.map(({ document }) => document)).toEqual(expected);
    expect(documents.flatMap(({ text }) => admitted(text))).toEqual(expected);
  });

  test('loads the same with CRLF and a byte-order mark', () => {
    const text = phase(
      'actionChart:\n  initialStep: a\n  steps:\n    - name: a\n      actionST: |\n        x := 1;\n        y := z;',
    );
    expect(load(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(load(text));
  });

  test('keeps a syntax error to its own document, which can still be referred to', () => {
    const found = problems(
      named('ok'),
      phase('actionChart: { steps: [', 'broken'),
      scenario('phase: broken\nscript: []'),
    );
    expect(found).toMatchObject([{ code: 'yaml-syntax', document: 'broken' }]);
  });

  test.each([
    ['description: "open', 'not closed'],
    ['description: note: this', 'quotes'],
    ['description: !ready', 'NOT'],
    ['description: *gone', 'No anchor &gone'],
    ['cmRoles: &loop [*loop]', 'No anchor &loop'],
    ['description: a\ndescription: b', 'given twice'],
    ['description: {{ name }}', 'quotes'],
    ['cmRoles:\n\t- v', 'tab'],
  ])('says what is wrong with %j', (spec, expected) => {
    const text = `${CLEAN.replace('  cmRoles: [v]\n', '')}${spec.replace(/^(?!\t)/gm, '  ')}\n`;
    expect(codes(text)).toEqual(['yaml-syntax']);
    expect(wording(text)).toContain(expected);
  });

  test('says when the line between two documents is missing', () => {
    expect(wording(named('one') + named('two'))).toContain('---');
  });
});

describe('aliases', () => {
  test('a problem in an aliased chart is reported once', () => {
    const rest =
      'stoppingChart: &c { initialStep: s, steps: [{ name: s, pausePont: true, actionST: "x := ;" }] }\nabortingChart: *c';
    expect(codes(chart('{ name: a }', '', rest))).toEqual(['schema', 'st-syntax']);
  });

  test('merge keys fill in what is not given', () => {
    const text = chart(
      '&base { name: a, timeoutSeconds: 5, pausePoint: true }, { <<: *base, name: b, timeoutSeconds: 9 }',
      '{ from: a, to: b }',
    );
    expect(admittedPhase(text).spec.actionChart.steps[1]).toEqual({ name: 'b', timeoutSeconds: 9, pausePoint: true });
  });

  test('thousands of honest ones work', () => {
    const tags = Array.from({ length: 3_000 }, (_, index) => `T${index}: *bool`).join(', ');
    const text = unit(
      `class: c\nsimulation: {}\ncontrolModules: [{ name: m, tags: { first: &bool { type: BOOL }, ${tags} } }]`,
    );
    expect(Object.keys(admittedUnit(text).spec.controlModules?.[0]?.tags ?? {})).toHaveLength(3_001);
  });
});

describe('limits', () => {
  const lines = (count: number, line: (index: number) => string): string =>
    Array.from({ length: count }, (_, index) => line(index)).join('\n');
  const subCharts = (depth: number): string =>
    depth === 0 ? '' : `, subChart: { initialStep: s${depth}, steps: [{ name: s${depth}${subCharts(depth - 1)} }] }`;

  test.each([
    ['an alias bomb', `a0: &a0 [x]\n${lines(30, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`)}`],
    ['a merge bomb', `a0: &a0 { x: 1 }\n${lines(30, (n) => `a${n + 1}: &a${n + 1} { <<: [*a${n}, *a${n}, *a${n}] }`)}`],
    ['nesting through aliases', `a0: &a0 []\n${lines(300, (n) => `a${n + 1}: &a${n + 1} [*a${n}]`)}`],
    ['too many values', `[${'1,'.repeat(LIMITS.documentTokens / 2)}]`],
    ['too many documents', `[${'{},'.repeat(LIMITS.documentsPerFile + 1)}]`],
    ['nested brackets', '['.repeat(200_000)],
    ['nested dashes', `${'- '.repeat(200_000)}x`],
    ['nested maps', lines(1_000, (n) => `${' '.repeat(n)}a:`)],
    ['too much text', `a: ${'é'.repeat(LIMITS.documentBytes / 2)}`],
    ['too many sub-charts', chart(`{ name: a${subCharts(LIMITS.subChartDepth + 1)} }`)],
    ['too many steps', chart(Array.from({ length: LIMITS.stepsPerChart + 1 }, (_, n) => `{ name: s${n} }`).join(', '))],
  ])('%s is refused', (_, text) => {
    expect(codes(text)).toEqual(['limit-exceeded']);
  });

  test('aliases are counted over the whole file', () => {
    const wordy = (name: string) => unit(`class: &a ${'x'.repeat(2 ** 20)}\nsimulation: {}\ndescription: *a`, name);
    expect(codes(...['a', 'b', 'c', 'd', 'e'].map(wordy))).toEqual(['limit-exceeded']);
  });

  test.each([
    ['fields', chart('{ name: a }', '1,'.repeat(2 * LIMITS.errorsPerDocument))],
    ['statements', chart(`{ name: a, actionST: "${'END_IF '.repeat(2 * LIMITS.errorsPerDocument)}" }`)],
    ['words', chart(`{ name: a, actionST: "${'x := 1 == 1; '.repeat(2 * LIMITS.errorsPerDocument)}" }`)],
  ])('a list of wrong %s ends at the limit, and says so', (_, text) => {
    const [first, ...rest] = codes(text);
    expect([first, rest.length]).toEqual(['limit-exceeded', LIMITS.errorsPerDocument]);
  });

  test('Simultaneous divergences nest as deep as the limit, and no deeper', () => {
    const nested = (depth: number) =>
      phase(`actionChart:
  initialStep: a0
  steps: [{ name: a${depth} }, ${lines(depth, (n) => `    { name: a${n} }, { name: b${n} }, { name: z${n} },`)} ]
  transitions: [${lines(depth, (n) => `    { from: b${n}, to: z${n} }, { from: ${n + 1 < depth ? 'z' : 'a'}${n + 1}, to: z${n} },`)} ]
  divergences: [${lines(depth, (n) => `    { name: d${n}, type: Simultaneous, from: a${n}, convergeAt: z${n}, branches: [{ to: a${n + 1} }, { to: b${n} }] },`)} ]`);
    expect(codes(nested(LIMITS.divergenceDepth))).toEqual([]);
    expect(codes(nested(LIMITS.divergenceDepth + 1))).toEqual(['limit-exceeded']);
  });

  test('sub-charts may be as deep as the limit', () => {
    expect(codes(chart(`{ name: a${subCharts(LIMITS.subChartDepth)} }`))).toEqual([]);
  });
});

describe('values as people type them', () => {
  test('quotes, letter case and empty values make no difference', () => {
    const typed = chart(
      "{ name: a, timeoutSeconds: '30', waitForAction: 'FALSE', onControlGap: extend, description: , holdAfterSeconds: '' }",
      '',
      "parameters: [{ name: n, type: real, default: '1.5', maxValue: '9' }, { name: b, type: Bool, default: 'true' }]\noutputs:",
    ).replace('PhaseTemplate', 'phasetemplate');
    const clean = chart(
      '{ name: a, timeoutSeconds: 30, waitForAction: false, onControlGap: Extend }',
      '',
      'parameters: [{ name: n, type: REAL, default: 1.5, maxValue: 9 }, { name: b, type: BOOL, default: true }]',
    );
    expect(admitted(typed)).toEqual(admitted(clean));
  });

  test('a number or boolean in the place of text is the text that was typed', () => {
    const text = chart(
      '{ name: a, description: 1.10 }, { name: 010 }',
      '{ from: a, to: 010, conditionST: TRUE }',
      'parameters: [{ name: lot, type: STRING, default: 007 }]',
    );
    expect(admittedPhase(text).spec).toMatchObject({
      parameters: [{ default: '007' }],
      actionChart: { steps: [{ description: '1.10' }, { name: '010' }], transitions: [{ conditionST: 'TRUE' }] },
    });
  });

  test('null means "none" for a control gap, and nothing elsewhere', () => {
    const [, loaded] = admitted(
      CLEAN,
      scenario('phase: p\nscript: [{ expect: { controlGap: null, state: null, messages: [3] } }]'),
    );
    expect(loaded?.spec).toEqual({ phase: 'p', script: [{ expect: { controlGap: null, messages: ['3'] } }] });
  });

  test.each([
    ['{ name: a, timeoutSeconds: "1,5" }', 'decimal point'],
    ['{ name: a, timeoutSeconds: 1,5 }', 'decimal point'],
    ['{ name: a, timeoutSeconds: 5m }', 'Write 300'],
    ['{ name: a, timeoutSeconds: -1 }', 'a number of seconds from 0'],
    ['{ name: a, timeoutSeconds: .inf }', 'a number of seconds'],
    ['{ name: a, waitForAction: no }', 'Write false'],
    ['{ name: a, onControlGap: Extnd }', 'Did you mean "Extend"'],
    ["{ name: a, actionST: WRITE('v.CMD', TRUE); }", 'a comma ends a value'],
    ['{ name: a, waitForActon: false }', 'did you mean "waitForAction"'],
    ['{ name: a, timeout: 5 }', 'did you mean "timeoutSeconds"'],
    ['{ name: a, constructor: 1 }', 'Unknown field "constructor"'],
    ['{ name: a, __proto__: { x: 1 } }', 'Unknown field "__proto__"'],
    ['a', 'must be a map'],
    ['{ description: x }', '"name" is missing'],
  ])('%s gets one message', (step, expected) => {
    expect(wording(chart(step))).toContain(expected);
  });

  test.each(['"a b"', 'a/b', '".."', 'a%20', 'x'.repeat(129)])('%s is no name for a document', (name) => {
    expect(codes(named(name))).toEqual(['schema']);
  });

  test.each(['Füllen_2.b', '混合', 'मिश्रण', '42', '__proto__'])('%s is one', (name) => {
    expect(admitted(named(name))[0]?.metadata.name).toBe(name);
  });
});

describe('kinds', () => {
  test('a level is taken for its template', () => {
    const operation = document('Operation', 'o', 'chart: { initialStep: a, steps: [{ name: a }] }');
    expect(marks(operation)).toEqual(['schema: Operation', 'step-needs-child: a']);
  });

  test('a misspelt kind hides nothing', () => {
    expect(marks(chart('{ name: a }, { name: b }').replace('PhaseTemplate', 'PhaseTemplat'))).toEqual([
      'schema: PhaseTemplat',
      'unreachable-step: b',
    ]);
  });

  test('a file of another sort gets one error', () => {
    expect(wording('{ "name": "app", "version": "1.0.0" }')).toContain('not a Phaseline document');
  });
});
