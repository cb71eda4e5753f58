import { expect, test } from 'vitest';
import type { Plan } from '../phase/plan.ts';
import { planPhase, planUnit, type Site } from './index.ts';
import { admittedPhase, admittedUnit, chart, phase, unit } from './testing/documents.ts';

const TANK = admittedUnit(
  unit(
    `
    class: tank
    controlModules:
      - { name: xv, defaultTag: CMD, tags: { CMD: { type: BOOL, momentary: true }, OPEN: { type: BOOL, writable: false } } }
      - { name: timer, tags: { SP: { type: TIME, initial: 1m30s }, PV: { type: REAL, initial: '2.5', unit: s } } }
    cmRoles: { v: xv, far: other/pump }
    safeStateChart: { initialStep: s, steps: [{ name: s, actionST: "WRITE('xv', FALSE);" }] }
    simulation:
      modelST: WRITE('v.OPEN', READ('v'));
      services: { flush: { after: 5s }, skid/rinse: { hangs: true } }`,
    'tank',
  ),
);
const OTHER = admittedUnit(
  unit('class: c\nsimulation: {}\ncontrolModules: [{ name: pump, tags: { RUN: { type: BOOL } } }]', 'other'),
);
const SITE = { unit: TANK, units: [OTHER] };

function planned(text: string, site: Site | null = null): Plan {
  const verdict = planPhase(admittedPhase(text), site);
  if (!verdict.ok) throw new Error(verdict.message);
  expect(JSON.parse(JSON.stringify(verdict.value))).toStrictEqual(verdict.value);
  return verdict.value;
}

test('guards go by priority, then document order, transitions before divergences', () => {
  const { steps, forks } = planned(
    phase(`
      actionChart:
        initialStep: a
        steps: [{ name: a }, { name: b }, { name: c }, { name: l }, { name: r }, { name: j }, { name: trip }]
        divergences:
          - { name: pick, type: Selective, from: a, branches: [{ to: b, priority: 1 }, { to: c }] }
          - { name: both, type: Simultaneous, from: a, branches: [{ to: l }, { to: r }], convergeAt: j }
        transitions:
          - { from: a, to: j, conditionST: (* empty *) }
          - { from: a, to: trip, conditionST: a.T > 5, interlock: true, priority: -1 }
          - { from: l, to: j }
          - { from: r, to: j }`),
  );
  expect(steps[0]?.guards.map(({ target }) => target)).toEqual([
    { step: 6 },
    { step: 5 },
    { step: 2 },
    { fork: 0 },
    { step: 1 },
  ]);
  expect(steps[0]?.guards.map(({ condition }) => condition?.text)).toEqual([
    'a.T > 5',
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
  expect(forks).toEqual([{ name: 'both', from: 0, branches: [3, 4], convergeAt: 5 }]);
  expect(steps.map(({ branches }) => branches.join())).toEqual(['', '', '', '0,0', '0,1', '', '']);
  expect(steps.filter(({ onlyByInterlock }) => onlyByInterlock).map(({ name }) => name)).toEqual(['trip']);
});

test('each chart is one run of steps, with its sub-charts, and defaults are filled in', () => {
  const plan = planned(
    chart(
      '{ name: a, timeoutSeconds: 0, actionST: // nothing, subChart: { initialStep: in, steps: [{ name: in, timeoutSeconds: 1.1 }] } }',
      '',
      'abortingChart: { initialStep: a, steps: [{ name: a, description: Shut }] }\nholdWhen: [{ conditionST: a.T > 9 }]',
    ),
  );
  expect(plan).toMatchObject({
    budgetMs: 600_000,
    charts: { actionChart: { initial: 0, first: 0, end: 2 }, abortingChart: { initial: 2, first: 2, end: 3 } },
    holdWhen: [{ reason: 'a.T > 9' }],
    equipment: null,
    steps: [
      {
        label: 'a',
        action: null,
        subChart: 1,
        timeoutMs: null,
        waitForAction: true,
        onControlGap: 'Hold',
        pausePoint: true,
      },
      { parent: 0, timeoutMs: 1_100 },
      { label: 'Shut', parent: null },
    ],
  });
});

test("a phase gets its roles' tags, the units that they reach into, and the safe state", () => {
  const text = chart(
    "{ name: a, actionST: \"WRITE('v', READ('far.RUN')); CALL_SERVICE('tank', 'unheard-of');\" }",
  ).replace('[v]', '[v, far]');
  const { equipment, tagPaths, steps } = planned(text, SITE);
  expect(equipment?.units).toEqual(['tank', 'other']);
  expect(equipment?.tags.map(({ path, address, writable }) => `${path} ${address} ${writable}`)).toEqual([
    'v.CMD tank/xv.CMD true',
    'v tank/xv.CMD true',
    'v.OPEN tank/xv.OPEN false',
    'far.RUN other/pump.RUN true',
  ]);
  expect(equipment?.safeState).toMatchObject({
    steps: [{ name: 's', action: 0 }],
    tags: expect.arrayContaining([expect.objectContaining({ path: 'xv' })]),
  });
  expect(new Set(tagPaths)).toEqual(new Set(['v', 'far.RUN']));
  expect(steps[0]?.pausePoint).toBe(false);
  expect(planned(chart('{ name: a }'), SITE).equipment?.units).toEqual(['tank']);
});

test('a refusal names every mismatch', () => {
  const action = "x := READ('v.OPEN') + 1; WRITE('v.OPEN', TRUE); y := READ('v.PV'); z := READ('jacket.PV');";
  const template = admittedPhase(chart(`{ name: a, actionST: "${action}" }`).replace('[v]', '[v, jacket, far]'));
  const details = ['no role "jacket"', "READ('v.OPEN') + 1", "WRITE('v.OPEN', TRUE)", 'no tag "PV"'];
  expect(planPhase(template, SITE)).toMatchObject({
    code: 'mismatch',
    details: details.map((text) => expect.stringContaining(text)),
  });
  expect(planPhase(template, { unit: TANK, units: [] })).toMatchObject({
    message: expect.stringContaining('"other/pump", and there is no such unit'),
  });
});

test('a unit is planned with its tags, paths, model and services', () => {
  const plan = planUnit(TANK);
  expect(plan.tags.map(({ path, initial }) => [path, initial])).toEqual([
    ['xv.CMD', false],
    ['xv.OPEN', false],
    ['timer.SP', 90],
    ['timer.PV', 2.5],
  ]);
  expect(plan.paths.map(({ path }) => path)).toEqual([
    'xv.CMD',
    'xv',
    'xv.OPEN',
    'timer.SP',
    'timer.PV',
    'v.CMD',
    'v',
    'v.OPEN',
  ]);
  expect(plan.model?.variables[0]?.name).toBe('SCAN_SECONDS');
  expect(plan.services).toEqual([
    { key: 'tank/flush', after: '5s' },
    { key: 'skid/rinse', hangs: true },
  ]);
  const connected = `
    class: c
    connection: { endpoint: opc.tcp://plc, namespace: 'urn:a' }
    controlModules: [{ name: m, tags: { A: { type: BOOL }, B: { type: BOOL, nodeId: i=1 } } }]
    services: [{ name: tare, methodId: i=2 }, { name: dose, mtp: {} }]`;
  expect(planUnit(admittedUnit(unit(connected)))).toMatchObject({
    simulated: false,
    model: null,
    tags: [{ nodeId: 'nsu=urn:a;s=u/m.A' }, { nodeId: 'i=1' }],
    offers: [{ objectId: 'nsu=urn:a;s=u', methodId: 'i=2' }, { objectId: 'nsu=urn:a;s=u/dose' }],
  });
});
