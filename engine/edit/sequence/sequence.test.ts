import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkDocument } from '../../admission/check-document.ts';
import { ownSteps } from '../../admission/element-tree.ts';
import { admitted, document as written, phase } from '../../admission/testing/documents.ts';
import { childKinds, isComposite, rootChartOf, type ChildName } from '../../documents/levels.ts';
import type { Chart, Composite, Document, FieldPath } from '../../documents/model.ts';
import { accepted } from '../../testing/accepted.ts';
import type { Verdict } from '../../verdict.ts';
import { blankDocument } from '../blank.ts';
import { readDraft } from '../draft.ts';
import { getAt, type Edit } from '../edit.ts';
import { paste, readCopied, writeCopied } from '../structure/index.ts';
import { writeBack, writeDocument } from '../write-back.ts';
import * as edits from './index.ts';

const CHART = 'actionChart: { initialStep: a, steps: [{ name: a }] }';
const known = admitted(
  phase(CHART, 'Rinse_Tank'),
  phase(`outputs: [{ name: titre, type: REAL }]\n${CHART}`, 'assay'),
  phase(
    `parameters: [{ name: amount, type: REAL, unit: L }, { name: slow, type: BOOL, default: true }]\n${CHART}`,
    'dose',
  ),
  phase(
    `parameters: [{ name: amount, type: REAL, unit: kg, default: 1 }, { name: slow, type: BOOL }]\n${CHART}`,
    'weigh',
  ),
  written(
    'OperationTemplate',
    'test',
    'timeoutSeconds: 60\nchart: { initialStep: a, steps: [{ name: a, templateRef: assay }] }',
  ),
);
const aPhase = (name: string): ChildName => ({ kind: 'PhaseTemplate', name });

function deskOf(document: Document | null): edits.Desk {
  if (!document || !isComposite(document)) throw new Error('This is not above the phase');
  return { document, known };
}

const after = (verdict: Verdict<Edit>): edits.Desk => deskOf(accepted(verdict).document);
const draft = (kind: Composite['kind'], spec: string): edits.Desk =>
  deskOf(readDraft(written(kind, 'd', spec), known).document);
const at = ({ document }: edits.Desk, name: string): FieldPath => edits.stepNamed(document, name) ?? [];
const given = (desk: edits.Desk, name: string): unknown => getAt(desk.document, [...at(desk, name), 'parameters']);
const names = ({ document }: edits.Desk): string[] => ownSteps(document).map((step) => step.names.join('/'));
const own = ({ document }: edits.Desk): string[] => (document.spec.parameters ?? []).map(({ name }) => name);
const codes = ({ document }: edits.Desk): string[] => checkDocument(document, known).map(({ code }) => code);

const correcting = draft(
  'UnitProcedureTemplate',
  `
  parameters: [{ name: gently, type: BOOL, default: true }]
  chart:
    initialStep: lab
    steps:
      - { name: lab, subChart: { initialStep: sample, steps: [{ name: sample, templateRef: assay }] } }
      - { name: lab-2, templateRef: test, unitClass: reactor }
      - name: add
        templateRef: { kind: PhaseTemplate, name: dose }
        parameters: { amount: { from: lab/sample.titre }, slow: { from: Gently } }
    transitions: [{ from: lab, to: lab-2 }, { from: lab-2, to: add }]`,
);

describe('a new step', () => {
  const one = deskOf(edits.startedWith(deskOf(blankDocument('OperationTemplate', 'd')), aPhase('Rinse_Tank')));
  const two = after(edits.addChild(one, at(one, 'rinse-tank'), aPhase('dose'), 'before'));
  const three = after(edits.addChild(two, ['spec', 'chart', 'transitions', 0], aPhase('dose'), 'after'));

  test('is named after its template, and chained in where it was asked for', () => {
    expect(names(three)).toEqual(['dose', 'dose-2', 'rinse-tank']);
    expect(codes(three)).toEqual([]);
  });

  test('passes up a parameter without a default, which goes again with its last use', () => {
    expect(own(three)).toEqual(['amount', 'amount_2']);
    expect(given(three, 'dose-2')).toEqual({ amount: { from: 'amount_2' } });
    expect(own(after(edits.removeChildren(three, [at(three, 'dose')])))).toEqual(['amount_2']);
    expect(own(deskOf(edits.bind(three, [...at(three, 'dose-2'), 'parameters', 'amount'], 5)))).toEqual(['amount']);
  });

  test('keeps a value, and the parameter that it comes from, under the name that its template now has', () => {
    const renamed = deskOf(edits.rebind(three.document, at(three, 'dose-2'), 'amount', 'litres'));
    expect(given(renamed, 'dose-2')).toEqual({ litres: { from: 'amount_2' } });
    expect(own(renamed)).toEqual(['amount', 'amount_2']);
  });

  test('leaves a parameter that a stored version has, since other documents may give it', () => {
    const stored = { ...three, known: [...known, three.document] };
    expect(own(after(edits.removeChildren(stored, [at(three, 'dose')])))).toEqual(['amount', 'amount_2']);
  });

  test('cannot be inline in an operation, and the last cannot be deleted', () => {
    expect(edits.addInline(one, at(one, 'rinse-tank'), aPhase('dose')).ok).toBe(false);
    expect(edits.removeChildren(one, [at(one, 'rinse-tank')]).ok).toBe(false);
  });
});

test('an output cannot be moved after its reader, or deleted from under it', () => {
  const moved = after(edits.moveChild(correcting, at(correcting, 'add'), 'earlier'));
  expect(names(moved)).toEqual(['lab', 'lab/sample', 'add', 'lab-2']);
  expect(edits.moveChild(moved, at(moved, 'add'), 'earlier')).toMatchObject({
    message: expect.stringContaining('runs after'),
  });
  expect(edits.removeChildren(moved, [at(moved, 'lab')])).toMatchObject({
    message: expect.stringContaining('has no step'),
  });
});

test('another template keeps only the values that mean the same to it', () => {
  expect(given(after(edits.setChild(correcting, at(correcting, 'add'), aPhase('weigh'))), 'add')).toEqual({
    slow: { from: 'Gently' },
  });
});

test('renaming follows links and references, and refuses what admission would', () => {
  const outer = after(edits.renameChild(correcting.document, at(correcting, 'lab'), 'bench'));
  const inner = after(edits.renameChild(outer.document, at(outer, 'sample'), 'draw'));
  const all = after(edits.renameParameter(inner.document, 0, 'softly'));
  expect(given(all, 'add')).toEqual({ amount: { from: 'bench/draw.titre' }, slow: { from: 'softly' } });
  expect(codes(all)).toEqual([]);
  for (const name of ['', 'Add', 'a_b', 'sample'])
    expect(edits.renameChild(correcting.document, at(correcting, 'add'), name).ok).toBe(false);
});

describe('a copy', () => {
  const copyOf = (...steps: string[]): Chart =>
    accepted(
      readCopied(
        writeCopied(
          accepted(
            edits.copyChildren(
              correcting.document,
              steps.map((name) => at(correcting, name)),
            ),
          ),
        ),
      ),
    );

  test('reads the outputs of its own steps', () => {
    const pasted = after(edits.pasteChildren(correcting, at(correcting, 'add'), copyOf('lab', 'add')));
    expect(given(pasted, 'add-2')).toEqual({ amount: { from: 'lab-3/sample-2.titre' }, slow: { from: 'Gently' } });
  });

  test('says which values it lost in another document', () => {
    const other = draft('OperationTemplate', 'chart: { initialStep: a, steps: [{ name: a, templateRef: assay }] }');
    const verdict = edits.pasteChildren(other, ['spec', 'chart'], copyOf('add'));
    expect(getAt(after(verdict).document, ['spec', 'chart', 'steps', 1])).toEqual({
      name: 'add',
      templateRef: 'dose',
      parameters: { amount: { from: 'amount' } },
    });
    expect(accepted(verdict).note).toContain('amount from lab/sample.titre, slow from Gently');
    expect(edits.pasteChildren(other, ['spec', 'chart'], copyOf('lab-2')).ok).toBe(false);
  });

  test('does not cross between a phase and what is above it', () => {
    expect(paste(blankDocument('PhaseTemplate', 'p'), ['spec', 'actionChart'], copyOf('add')).ok).toBe(false);
    expect(edits.pasteChildren(correcting, ['spec', 'chart'], { initialStep: 'a', steps: [{ name: 'a' }] }).ok).toBe(
      false,
    );
  });
});

describe('a fix', () => {
  const fixed = (desk: edits.Desk, title: string): edits.Desk => {
    const fixes = checkDocument(desk.document, known).flatMap((remark) => edits.fixesFor(desk.document, remark));
    return deskOf(fixes.find((fix) => fix.title === title)?.edit().document ?? null);
  };
  const branching = draft(
    'OperationTemplate',
    `
    chart:
      initialStep: a
      steps: [${['end', 'r', 'l2', 'l', 'a'].map((name) => `{ name: ${name}, templateRef: assay }`).join(', ')}]
      transitions: [{ from: l, to: l2, conditionST: 'FALSE' }, { from: l2, to: end }, { from: r, to: end }]
      divergences: [{ name: d, type: Simultaneous, from: a, branches: [{ to: l }, { to: r }], convergeAt: end }]`,
  );

  test.each([
    ['Reorder the steps as drawn', ['a', 'l', 'l2', 'r', 'end']],
    ['Draw the order that runs', ['end', 'r', 'l2', 'l', 'a']],
  ])('%s', (title, order) => {
    expect(codes(branching)).toContain('order-differs-from-graph');
    expect(names(fixed(branching, title))).toEqual(order);
    expect(codes(fixed(branching, title))).toEqual([]);
  });

  test('respells phaseTemplateRef for its level', () => {
    const old = draft('Recipe', 'procedure: { initialStep: a, steps: [{ name: a, phaseTemplateRef: assay }] }');
    expect(rootChartOf(fixed(old, 'Write it as templateRef').document).chart.steps).toEqual([
      { name: 'a', templateRef: aPhase('assay') },
    ]);
  });
});

test('the run order expands templates, and hands units down', () => {
  expect(
    edits
      .runOrder(correcting)
      .map(({ number, step, place, budgetSeconds }) => [number, step.name, place, budgetSeconds]),
  ).toEqual([
    ['1', 'lab', null, null],
    ['1.1', 'sample', null, 600],
    ['2', 'lab-2', 'any reactor', 60],
    ['2.1', 'a', 'any reactor', 600],
    ['3', 'add', null, 600],
  ]);
});

test('no series of gestures leaves a problem, and each is written back whole', () => {
  const gestures: ((desk: edits.Desk, path: FieldPath, child: ChildName) => Verdict<Edit>)[] = [
    (desk, path, child) => edits.addChild(desk, path, child, 'before'),
    (desk, path, child) => edits.addChild(desk, path, child, 'after'),
    edits.addInline,
    edits.setChild,
    (desk, path) => edits.moveChild(desk, path, 'earlier'),
    (desk, path) => edits.moveChild(desk, path, 'later'),
    (desk, path) => edits.removeChildren(desk, [path]),
    (desk, path) => edits.duplicateChildren(desk, [path]),
  ];
  const moves = fc.array(fc.tuple(fc.constantFrom(...gestures), fc.nat(), fc.nat()), { minLength: 5, maxLength: 12 });
  const play = fc.property(moves, (series) => {
    let desk = correcting;
    let text = writeDocument(desk.document);
    for (const [gesture, place, choice] of series) {
      const steps = ownSteps(desk.document);
      const path = steps[place % steps.length]?.path ?? [];
      const offered = childKinds(desk.document, path).flatMap((kind) =>
        known.flatMap((each) => (each.kind === kind ? { kind, name: each.metadata.name } : [])),
      );
      const verdict = gesture(desk, path, offered[choice % offered.length] ?? aPhase('dose'));
      if (!verdict.ok) continue;
      text = writeBack(text, desk.document, verdict.value.document);
      desk = after(verdict);
    }
    expect(readDraft(text, known)).toEqual({ document: desk.document, problems: [] });
  });
  fc.assert(play, { numRuns: 25, seed: 88 });
});
