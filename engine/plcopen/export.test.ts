import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chart, errors, phase, unit } from '../admission/testing/documents.ts';
import { API_VERSION, CHART_NAMES, type Chart, type PhaseSpec } from '../documents/model.ts';
import { draftCharts, structuredCharts } from '../edit/testing/charts.ts';
import { writeDocument } from '../edit/write-back.ts';
import { admitFolder } from '../scenario/testing/folders.ts';
import { accepted } from '../testing/accepted.ts';
import { propertyRuns } from '../testing/property-runs.ts';
import { exportFormats, exportPlcopen, exportSvg } from './index.ts';
import { has, imported, phaseOf, variable } from './testing/files.ts';
import { attribute, descendants, parseXml, textOf } from './xml.ts';

const NOW = '2026-01-05T08:00:00Z';
const { documents } = admitFolder('examples');
const phases = documents.filter(({ kind }) => kind === 'PhaseTemplate');

const exported = (text: string): string => accepted(exportPlcopen(text, NOW));
const stripped = (xml: string): string => xml.replace(/<addData>.*?<\/addData>/gs, '');
const textFor = (spec: PhaseSpec): string =>
  writeDocument({ apiVersion: API_VERSION, kind: 'PhaseTemplate', metadata: { name: 'p' }, spec });

/** Priorities count only for the order in which they have a step's ways out tried. */
function drawing({ initialStep, steps, transitions = [], divergences = [] }: Chart): object {
  const guards = [
    ...transitions,
    ...divergences.flatMap((each) =>
      each.type === 'Selective' ? each.branches.map((branch) => ({ ...branch, from: each.from })) : [each],
    ),
  ].map(({ from, priority = 0 }, index) => ({ from, priority, index }));
  return {
    initialStep,
    steps: steps.map(({ name, description, actionST, subChart }) => ({
      name,
      description,
      actionST,
      subChart: subChart && drawing(subChart),
      tried: guards
        .filter(({ from }) => from === name)
        .sort((a, b) => a.priority - b.priority)
        .map(({ index }) => index),
    })),
    transitions: transitions.map((each) => ({ ...each, priority: undefined })),
    divergences: divergences.map((each) => ({
      ...each,
      priority: undefined,
      branches: each.branches.map((branch) => ({ ...branch, priority: undefined })),
    })),
  };
}

function expectRoundTrips(text: string): void {
  const essence = (spec: PhaseSpec): unknown[] => [
    spec.functionsST,
    spec.holdWhen,
    ...CHART_NAMES.map((name) => spec[name] && drawing(spec[name])),
  ];
  const xml = exported(text);
  expect(imported(xml).text).toBe(text);
  const bare = imported(stripped(xml));
  expect(essence(bare.spec)).toEqual(essence(phaseOf(text).spec));
  expect(bare.said).toEqual([expect.stringContaining('lost the addData')]);
}

test.each(phases)('$name comes back as the same text, and without addData as the same charts', ({ text }) => {
  expectRoundTrips(text);
});

test('so does any chart, with its priorities, sub-charts and awkward text', () => {
  const awkward = fc.array(fc.constantFrom(' ', '\t', '\n', '\r', '<b>', '&amp;', ']]>', '"', "'", 'é', '😀', 'x'));
  const renamed = (inner: Chart): Chart => JSON.parse(JSON.stringify(inner).replace(/"(s\d+|end|safe)"/g, '"in-$1"'));
  const priorities = fc.array(fc.integer({ min: 0, max: 2 }), { minLength: 1 });
  fc.assert(
    fc.property(structuredCharts, structuredCharts, priorities, awkward, (outer, inner, numbers, signs) => {
      let drawn = 0;
      const ranked = <Way extends { priority?: number }>(way: Way): Way => ({
        priority: numbers[drawn++ % numbers.length],
        ...way,
      });
      const actionChart: Chart = {
        ...outer,
        steps: outer.steps.map((step, index) =>
          index === 0 ? { ...step, actionST: signs.join(''), subChart: renamed(inner) } : step,
        ),
        transitions: outer.transitions?.map(ranked),
        divergences: outer.divergences?.map((each) =>
          each.type === 'Selective' ? { ...each, branches: each.branches.map(ranked) } : ranked(each),
        ),
      };
      expectRoundTrips(textFor({ actionChart, holdingChart: inner }));
    }),
    propertyRuns(15),
  );
});

test('so do a way that is tried before an interlock, and the description of a choice', () => {
  const text = phase(`
    actionChart:
      initialStep: a
      steps: [{ name: a }, { name: b }, { name: c }, { name: trip }]
      transitions: [{ from: a, to: trip, conditionST: a.T > 9, interlock: true, priority: -3 }]
      divergences:
        - name: which
          description: By the time taken
          type: Selective
          from: a
          branches: [{ to: b, conditionST: a.T > 5 }, { to: c, conditionST: a.T > 7, priority: -5 }]`);
  expectRoundTrips(text);
  expect(imported(exported(text).replace('which\nBy the time taken', 'which')).text).toBe(text);
});

test('a half-finished draft comes back whole, or is refused for its names', () => {
  fc.assert(
    fc.property(draftCharts, (actionChart) => {
      const text = textFor({ actionChart });
      const verdict = exportPlcopen(text, NOW);
      return verdict.ok
        ? imported(verdict.value).text === text
        : /two steps named|names the step|has an error/.test(verdict.message);
    }),
    propertyRuns(100),
  );
});

test('an imported draft keeps its notes through an export, whatever another tool does to it', () => {
  const { text, said } = imported(readFileSync(new URL('fixtures/kettle.xml', import.meta.url), 'utf8'));
  const xml = exported(text);
  const unmarked = xml.replace(/(?<=<xhtml:p>[^<]*)Import note: [^<]*/g, '').replace('water\n<', 'water<');
  expect(imported(xml)).toMatchObject({ text, said });
  expect(imported(unmarked)).toMatchObject({ text, said });
  expect(imported(stripped(xml)).said).toEqual(expect.arrayContaining(said));
  expect(imported(xml.replace('>Rinses := 0;<', '>Rinses := 1;<')).said).toHaveLength(said.length + 1);
  expect(imported(unmarked.replace('name="Warm"', 'name="Heat"')).said).toContainEqual(
    expect.stringContaining('Ready: Of the step Warm, which is gone: Heater (qualifier D)'),
  );
});

const FORKED = phase(`
  cmRoles: [v]
  parameters: [{ name: n, type: INT, default: 2, maxValue: 5 }]
  actionChart:
    initialStep: a
    steps:
      # Kept for the audit.
      - { name: a, actionST: WAIT(1);, timeoutSeconds: 30 }
      - { name: b }
      - { name: c }
      - { name: d }
      - { name: trip }
    transitions:
      - { from: b, to: d, conditionST: b.T > 1 }
      - { from: c, to: d }
      - { from: b, to: trip, conditionST: "READ('v.HH')", interlock: true, priority: -1 }
    divergences: [{ name: both, type: Simultaneous, from: a, branches: [{ to: b }, { to: c }], convergeAt: d }]`);

test('a change made in another tool wins, keeps the settings and comments, and has a note', () => {
  const { text, spec, said } = imported(exported(FORKED).replace('>WAIT(1);<', '>WAIT(2);<'));
  expect(text).toContain('# Kept for the audit.');
  expect(spec).toMatchObject({ cmRoles: ['v'], parameters: [{ default: 2, maxValue: 5 }] });
  expect(spec.actionChart.steps[0]).toMatchObject({ actionST: 'WAIT(2);', timeoutSeconds: 30 });
  expect(said).toEqual([expect.stringContaining('changed after its export')]);
  expect(errors(text)).toEqual(['import-note']);
});

test('a variable that another tool has wired to I/O has its note', () => {
  const xml = exported(chart('{ name: a, actionST: "pump := TRUE;" }'));
  const wired = `<interface><localVars>${variable('pump', 'BOOL', '', 'address="%QX1"')}</localVars></interface>`;
  expect(imported(xml.replace('<interface/>', wired)).said).toEqual(
    has('a: pump was the I/O address %QX1', 'changed after its export'),
  );
});

test('a copy under another name does not come back as the original', () => {
  const { name, text } = imported(exported(FORKED).replace('<pou name="p"', '<pou name="Variant"'));
  expect([name, text]).toEqual(['Variant', FORKED.replace('name: p ', 'name: Variant ')]);
});

test('a tool that drops the ids leaves the waiting steps, and the interlock still is one', () => {
  const { text, spec } = imported(exported(FORKED).replace(/ globalId="[^"]*"/g, ''));
  expect(spec.actionChart.steps).toHaveLength(7);
  expect(spec.actionChart.divergences).toMatchObject([{ type: 'Simultaneous', convergeAt: 'd' }]);
  expect(spec.actionChart.transitions).toContainEqual(expect.objectContaining({ to: 'trip', interlock: true }));
  expect(errors(text)).toEqual(['import-note']);
});

test.each([
  ['names the step "b"', chart('{ name: a }', '{ from: a, to: b }')],
  ['U+0001', chart('{ name: a, actionST: "\\x01" }')],
  ['only a phase', unit('{ class: c, simulation: {} }')],
  ['error at line 1', 'kind: ['],
])('an export is refused with: %s', (cause, text) => {
  expect(exportPlcopen(text, NOW)).toMatchObject({ ok: false, message: expect.stringContaining(cause) });
});

test('the picture of each example has every step of every chart', () => {
  const drawn = documents.flatMap(({ document }) =>
    document && exportFormats(document).includes('svg') ? [document] : [],
  );
  expect(drawn.length).toBeGreaterThan(phases.length);
  for (const document of drawn) {
    const steps: string[] = [];
    JSON.stringify(
      document.spec,
      (key, value) => (key === 'steps' && steps.push(...value.map(({ name }: { name: string }) => name)), value),
    );
    const groups = descendants(parseXml(accepted(exportSvg(document))), 'g').flatMap((each) => descendants(each, 'g'));
    const titles = groups
      .filter((each) => attribute(each, 'class') === 'step')
      .flatMap((each) => descendants(each, 'title'));
    expect(titles.map((title) => textOf(title).split('\n')[0]).sort()).toEqual(steps.sort());
  }
});

test('names and code stay text in a picture', () => {
  const name = '"><script>1</script>';
  const step = { name, description: '<image/>\u0001', actionST: ']]><a>&x;' };
  const text = textFor({ description: name, actionChart: { initialStep: name, steps: [step] } });
  const picture = parseXml(accepted(exportSvg(phaseOf(text))));
  expect(['script', 'image', 'a'].flatMap((element) => descendants(picture, element))).toEqual([]);
  expect(descendants(picture, 'text').map(textOf)).toEqual(
    expect.arrayContaining([name, step.actionST, '<image/>\uFFFD']),
  );
});
