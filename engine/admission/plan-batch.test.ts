import { describe, expect, test } from 'vitest';
import type { BatchPlan } from '../batch/plan.ts';
import type { Composite } from '../documents/model.ts';
import type { Verdict } from '../verdict.ts';
import { type BatchSite, planBatch } from './index.ts';
import { admitted, chain, operation, phase, recipe, unit, unitProcedure } from './testing/documents.ts';

const acting = (name: string, actionST: string, rest = ''): string =>
  phase(`${rest}\nactionChart: { initialStep: a, steps: [{ name: a, actionST: "${actionST}" }] }`, name);
const vessel = (name: string, unitClass: string, roles = ''): string =>
  unit(
    `class: ${unitClass}\nsimulation: {}\ncontrolModules: [{ name: xv, tags: { CMD: { type: BOOL } } }]\ncmRoles: { ${roles} }`,
    name,
  );

const LIBRARY = [
  acting('rest', 'WAIT(1);'),
  acting('assay', "titre := AWAIT_RESULT('titre', 0, 9);", 'outputs: [{ name: Titre, type: REAL }]'),
  acting('ask', 'x := AWAIT_RESULT(what, 0, 9);', 'parameters: [{ name: what, type: STRING, default: ph }]'),
  acting('dose', 'WAIT(Mass);', 'timeoutSeconds: 90\nparameters: [{ name: Mass, type: REAL }]'),
  acting('drain', "WRITE('outlet.CMD', TRUE);", 'cmRoles: [outlet]'),
  acting('send', "WRITE('far.CMD', TRUE);", 'cmRoles: [far]'),
  operation(
    'correct',
    chain('test, templateRef: assay', 'add, templateRef: dose, parameters: { mass: { from: test.titre } }'),
    'timeoutSeconds: 60\nparameters: [{ name: Goal, type: REAL, default: 1 }]',
  ),
  vessel('tank-10', 'tank', 'outlet: xv'),
  vessel('tank-2', 'tank', 'outlet: xv'),
  vessel('tank-3', 'tank'),
  vessel('mixer', 'mixer', 'far: tank-2/xv'),
];

const run = (name: string, rest = ''): string => `${name}, templateRef: { kind: PhaseTemplate, name: ${name} }${rest}`;
const CORRECT = 'templateRef: { kind: OperationTemplate, name: correct }';

/** `changed` replace the library's documents after the recipe was admitted. */
function attempt(steps: string[], site: BatchSite | null, ...changed: string[]): Verdict<BatchPlan> {
  const text = recipe('r', chain(...steps), 'parameters: [{ name: Size, type: REAL, default: 2 }]');
  const [document, ...library] = admitted(text, ...LIBRARY);
  return planBatch(document as Composite, [...library, ...admitted(...changed)], site);
}

function plan(steps: string[], site: BatchSite | null = null): BatchPlan {
  const verdict = attempt(steps, site);
  if (!verdict.ok) throw new Error(verdict.message);
  return verdict.value;
}

function mismatches(...given: Parameters<typeof attempt>): string[] | undefined {
  const verdict = attempt(...given);
  return verdict.ok ? [] : verdict.details;
}

/** For each phase, the units that its plans are for. */
function unitsOf({ elements, phases }: BatchPlan): (string | undefined)[][] {
  return elements.flatMap((element) =>
    element.phase ? [element.phase.plans.map((index) => phases[index]?.equipment?.units.join('+'))] : [],
  );
}

describe('the tree', () => {
  test('elements are depth first, in declared order, as plain JSON', () => {
    const batch = plan([`up, subChart: ${chain('fix, templateRef: correct')}`, run('rest')]);
    expect(
      batch.elements.map(({ path, level, template, parent, end }) => [path, level, template, parent, end]),
    ).toEqual([
      ['', 'Recipe', 'r', null, 6],
      ['up', 'UnitProcedure', null, 0, 5],
      ['up/fix', 'Operation', 'correct', 1, 5],
      ['up/fix/test', 'Phase', 'assay', 2, 4],
      ['up/fix/add', 'Phase', 'dose', 2, 5],
      ['rest', 'Phase', 'rest', 0, 6],
    ]);
    expect(batch.documents.map(({ name }) => name)).toEqual(['r', 'correct', 'assay', 'dose', 'rest']);
    expect(JSON.parse(JSON.stringify(batch))).toEqual(batch);
  });

  test('a source is found in its own use of a template, by its declared name', () => {
    const inner = 'two, templateRef: correct, parameters: { goal: { from: size } }';
    const { elements } = plan([`one, ${CORRECT}, parameters: { goal: '3' }`, `up, subChart: ${chain(inner)}`]);
    expect(
      elements.flatMap(({ path, bindings }) => bindings.map(({ parameter, source }) => [path, parameter, source])),
    ).toEqual([
      ['one', 'Goal', { value: 3 }],
      ['one/add', 'Mass', { element: 2, output: 'Titre' }],
      ['up/two', 'Goal', { element: 0, parameter: 'Size' }],
      ['up/two/add', 'Mass', { element: 6, output: 'Titre' }],
    ]);
  });

  test("a step's timeoutSeconds replaces its child's budget, unless it is 0", () => {
    const { elements, phases } = plan([
      `a, ${CORRECT}, timeoutSeconds: 0`,
      `b, ${CORRECT}, timeoutSeconds: 5`,
      run('dose', ', timeoutSeconds: 7, parameters: { mass: 1 }'),
    ]);
    expect(elements.map(({ budgetMs }) => budgetMs)).toEqual([null, 60_000, null, null, 5_000, null, null, null]);
    expect(phases.map(({ template, budgetMs }) => `${template} ${budgetMs}`)).toEqual([
      'assay 600000',
      'dose 90000',
      'dose 7000',
    ]);
  });

  test('a phase says which results it can await', () => {
    const { elements } = plan([run('rest'), run('assay'), run('ask')]);
    expect(elements.slice(1).map((element) => element.phase?.results)).toEqual([[], ['titre'], null]);
  });

  test('a template that changed under its parents is found, with the path of each step', () => {
    const changed = [acting('assay', ''), acting('dose', '', 'parameters: [{ name: mass, type: REAL, maxValue: 1 }]')];
    expect(mismatches([`fix, ${CORRECT}`, run('dose', ', parameters: { mass: 2 }')], null, ...changed)).toEqual([
      'dose: The parameter "mass" is out of bounds: 2 is above the maxValue 1',
      'fix/add: The phase "assay", at "test", has no output "titre"',
    ]);
  });

  test('a template that is gone, or has grown past the limit, is refused', () => {
    const many = (child: string): string =>
      chain(...Array.from({ length: 200 }, (_, index) => `s${index}, templateRef: ${child}`));
    const [parent] = admitted(unitProcedure('u', many('correct')), ...LIBRARY) as [Composite];
    expect(planBatch(parent, [], null)).toMatchObject({
      details: expect.arrayContaining(['s7: There is no OperationTemplate named "correct"']),
    });
    const grown = admitted(operation('correct', many('rest')), acting('rest', ''));
    expect(planBatch(parent, grown, null)).toMatchObject({
      code: 'mismatch',
      message: expect.stringContaining('40201 elements'),
    });
  });
});

describe('units', () => {
  test('without a site they are ignored', () => {
    expect(plan([run('drain', ', unit: nowhere')])).toMatchObject({ places: [], phases: [{ equipment: null }] });
  });

  test("they are inherited downward, and are the batch's own by default", () => {
    const batch = plan(
      [`up, unit: tank-2, subChart: ${chain(run('drain'), run('assay', ', unit: tank-3'))}`, run('send')],
      { unit: 'mixer' },
    );
    expect(unitsOf(batch)).toEqual([['tank-2'], ['tank-3'], ['mixer+tank-2']]);
    expect(batch.documents.filter(({ kind }) => kind === 'Unit')).toHaveLength(3);
  });

  test("a class is one place, of the units that all its phases fit, with the batch's own first", () => {
    const steps = [run('rest', ', unitClass: tank'), run('drain', ', unitClass: tank')];
    expect(plan(steps, { unit: null }).places).toEqual([
      { unitClass: 'tank', units: ['tank-2', 'tank-10'], unfit: ['tank-3'] },
    ]);
    expect(unitsOf(plan(steps, { unit: 'tank-10' }))).toEqual([
      ['tank-10', 'tank-2'],
      ['tank-10', 'tank-2'],
    ]);
  });

  test('a class stays on a unit of it that a step above names', () => {
    const inner = chain(run('rest', ', unitClass: tank'), run('assay', ', unitClass: mixer'));
    expect(unitsOf(plan([`up, unit: tank-3, subChart: ${inner}`], { unit: null }))).toEqual([['tank-3'], ['mixer']]);
  });

  test('the host may rule a unit out, also one that a role reaches into', () => {
    const site: BatchSite = {
      unit: 'mixer',
      usable: ({ metadata }) => (metadata.name === 'tank-2' ? 'It is out of service' : null),
    };
    expect(unitsOf(plan([run('drain', ', unitClass: tank')], site))).toEqual([['tank-10']]);
    expect(mismatches([run('send')], site)).toEqual(['send (the phase "send" on "mixer"): It is out of service']);
  });

  test('every mismatch is named', () => {
    const steps = [
      run('rest'),
      run('assay', ', unit: mixxer'),
      run('ask', ', unitClass: tanks'),
      run('drain', ', unitClass: mixer'),
      run('send', ', unit: tank-2'),
    ];
    expect(mismatches(steps, { unit: null })).toEqual([
      'rest: No step names a unit or a unitClass, so the batch needs a unit of its own',
      'assay: There is no unit "mixxer" (did you mean "mixer"?)',
      'ask: There is no unit of the class "tanks" (did you mean "tank"?)',
      'drain (the phase "drain" on "mixer"): The unit has no role "outlet"',
      'send (the phase "send" on "tank-2"): The unit has no role "far"',
    ]);
    expect(mismatches([run('rest')], { unit: 'silo' })).toEqual(['There is no unit "silo"']);
  });
});
