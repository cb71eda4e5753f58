import { describe, expect, it } from 'vitest';
import { readDraft } from './draft.ts';
import { getAt, setAt } from './edit.ts';
import { writeBack, writeDocument } from './write-back.ts';

const HEAD = 'apiVersion: phaseline/v1\nkind: PhaseTemplate\nmetadata: { name: p }\nspec:\n';

function pathOf(dotted) {
  return ['spec', ...dotted.split('.').map((key) => (/^\d+$/.test(key) ? Number(key) : key))];
}

/** The text of `spec` after each field is set, or changed by a function. The new text must load as the new data. */
function edited(spec, changes) {
  const before = readDraft(HEAD + spec).document!;
  const after = Object.entries(changes).reduce((document, [dotted, change]) => {
    const path = pathOf(dotted);
    return setAt(document, path, typeof change === 'function' ? change(getAt(document, path)) : change);
  }, before);
  const text = writeBack(HEAD + spec, before, after);
  expect(readDraft(text).document).toEqual(after);
  return text.slice(HEAD.length);
}

const SPEC = `  cmRoles: [v] # roles
  actionChart:
    initialStep: a
    steps:
      # about a
      - name: a # first
        onControlGap: extend
        actionST: |
          WAIT(1);
        # still about a

      # step-timeout-optout: the lab takes its time
      - { name: b, actionST: 'x := 1;' }
      - { name: c }
    transitions: [{ from: a, to: b }, { from: b, to: c }]
  # the end
`;

describe('an edit changes only its own lines', () => {
  it.each([
    [
      'a block of ST',
      { 'actionChart.steps.0.actionST': 'WAIT(2);\nx := 2;\n' },
      'WAIT(1);',
      'WAIT(2);\n          x := 2;',
    ],
    ['quoted ST', { 'actionChart.steps.1.actionST': "x := 'q';" }, "'x := 1;'", "'x := ''q'';'"],
    [
      'a new field, in its place',
      { 'actionChart.steps.0.timeoutSeconds': 5 },
      '        onControlGap',
      '        timeoutSeconds: 5\n        onControlGap',
    ],
    [
      'a new field in braces',
      { 'actionChart.steps.2.pausePoint': true },
      '{ name: c }',
      '{ name: c, pausePoint: true }',
    ],
    ['a field removed', { 'actionChart.steps.0.onControlGap': undefined }, '        onControlGap: extend\n', ''],
    ['a role added', { 'cmRoles.1': 'w' }, '[v]', '[v, w]'],
    ['a transition removed', { 'actionChart.transitions.0': undefined }, '{ from: a, to: b }, ', ''],
    ['a step renamed', { 'actionChart.steps.1.name': 'lab' }, 'name: b,', 'name: lab,'],
    [
      'a step that outgrows its braces',
      { 'actionChart.steps.2.actionST': 'a;\nb;' },
      '{ name: c }',
      'name: c\n        actionST: |-\n          a;\n          b;',
    ],
    ['an opt-out reworded', { 'actionChart.steps.1.timeoutOptOut': 'no bound' }, 'the lab takes its time', 'no bound'],
    [
      'an opt-out removed',
      { 'actionChart.steps.1.timeoutOptOut': undefined },
      '      # step-timeout-optout: the lab takes its time\n',
      '',
    ],
    [
      'an opt-out added',
      { 'actionChart.steps.2.timeoutOptOut': 'why' },
      '      - { name: c }',
      '      # step-timeout-optout: why\n      - { name: c }',
    ],
  ])('%s', (_, changes, old, now) => {
    expect(edited(SPEC, changes)).toBe(SPEC.replace(old, () => now));
  });
});

describe('comments go with their step', () => {
  it('when another is inserted above it', () => {
    const text = edited(SPEC, { 'actionChart.steps': (steps) => steps.toSpliced(1, 0, { name: 'fresh' }) });
    expect(text).toContain('# still about a\n      - name: fresh\n\n      # step-timeout-optout');
  });

  it('when it moves', () => {
    expect(edited(SPEC, { 'actionChart.steps': (steps) => steps.toReversed() })).toMatch(
      /name: c.*optout.*name: b.*# about a.*name: a # first/s,
    );
  });

  it('when it is deleted, so that no other step inherits its opt-out', () => {
    const text = edited(SPEC, { 'actionChart.steps.1': undefined });
    expect(text).not.toContain('optout');
    expect(text).toContain('# still about a');
  });

  it('in a list in brackets', () => {
    const spec =
      '  cmRoles: [\n    v, # valve\n    # the pump\n    p # last\n  ]\n  actionChart: { initialStep: a, steps: [{ name: a }] }\n';
    expect(edited(spec, { cmRoles: ['p', 'v', 'w'] })).toContain(
      '[\n    # the pump\n    p, # last\n    v, # valve\n    w\n  ]',
    );
  });
});

describe('a chart that others share by an anchor', () => {
  const shared = `${SPEC}  holdingChart: &shut # safe
    initialStep: s
    steps:
      # shuts it
      - { name: s }
  stoppingChart: *shut
  abortingChart: *shut
`;

  it('stays shared through edits elsewhere', () => {
    expect(edited(shared, { description: 'New' })).toBe(`  description: New\n${shared}`);
  });

  it('gives an alias its own copy, comments and all', () => {
    const text = edited(shared, { 'stoppingChart.steps.0.pausePoint': true });
    expect(text).toContain('abortingChart: *shut');
    expect(text.match(/# shuts it/g)).toHaveLength(2);
  });

  it.each([{ 'holdingChart.steps.0.pausePoint': true }, { holdingChart: undefined }])(
    'hands its anchor on: %j',
    (changes) => {
      expect(edited(shared, changes)).toMatch(/stoppingChart: &shut\n.*abortingChart: \*shut/s);
    },
  );
});

it('keeps JSON as JSON', () => {
  const before = readDraft(HEAD + SPEC.replace(/#.*optout.*/, '')).document!;
  const after = setAt(
    setAt(before, pathOf('actionChart.steps.3'), { name: 'd', actionST: 'a;\nb;' }),
    pathOf('cmRoles'),
    undefined,
  );
  expect(JSON.parse(writeBack(JSON.stringify(before, null, 2), before, after))).toEqual(after);
});

it('writes a new document as an author would', () => {
  expect(writeDocument(readDraft(HEAD + SPEC).document!)).toBe(`${HEAD}  cmRoles: [v]
  actionChart:
    initialStep: a
    steps:
      - name: a
        onControlGap: Extend
        actionST: |
          WAIT(1);
      # step-timeout-optout: the lab takes its time
      - name: b
        actionST: x := 1;
      - name: c
    transitions:
      - { from: a, to: b }
      - { from: b, to: c }
`);
});

it.each([
  ['', 'no document'],
  [`${HEAD}${SPEC}---\n${HEAD}${SPEC}`, 'second document'],
  [`# list\n- ${(HEAD + SPEC).replaceAll('\n', '\n  ')}`, 'a list'],
])('a draft is one document: %#', (text, message) => {
  expect(readDraft(text)).toMatchObject({ document: null, problems: [{ message: expect.stringContaining(message) }] });
});
