import { describe, expect, test } from 'vitest';
import { checkDocument } from '../admission/check-document.ts';
import type { ParameterSpec, PhaseSpec, PhaseTemplate, ScalarType, Unit, UnitSpec } from '../documents/model.ts';
import type { Verdict } from '../verdict.ts';
import { suggestedRoles, unitFits } from './declarations-fit.ts';
import {
  addAnswer,
  addModule,
  addService,
  addTag,
  addUnitRole,
  connect,
  removeService,
  removeTag,
  renameAnswer,
  renameModule,
  renameService,
  renameTag,
  simulate,
  withOutcome,
} from './declarations-unit.ts';
import { addVariable, moveItem, removeEntry, retype, setInterlock } from './declarations.ts';
import { getAt } from './edit.ts';

function phase(spec: Partial<PhaseSpec>, actionST = ''): PhaseTemplate {
  const actionChart = { initialStep: 'a', steps: [{ name: 'a', actionST }] };
  return { apiVersion: 'phaseline/v1', kind: 'PhaseTemplate', metadata: { name: 'p' }, spec: { actionChart, ...spec } };
}

function unit(name: string, spec: Partial<UnitSpec>): Unit {
  return {
    apiVersion: 'phaseline/v1',
    kind: 'Unit',
    metadata: { name },
    spec: { class: 'tank', simulation: {}, ...spec },
  };
}

function accepted(verdict: Verdict<Unit>): Unit {
  if (!verdict.ok) throw new Error(verdict.message);
  expect(checkDocument(verdict.value, [])).toEqual([]);
  return verdict.value;
}

const TANK = unit('tank', {
  controlModules: [
    { name: 'V1', defaultTag: 'CMD', tags: { CMD: { type: 'BOOL' }, OPEN: { type: 'BOOL' } } },
    { name: 'V2', tags: { CMD: { type: 'BOOL' } } },
  ],
  cmRoles: { inlet: 'V1', feed: 'tank/V1', drain: 'V2', far: 'other/V1' },
  services: [{ name: 'flush' }],
  safeStateChart: {
    initialStep: 'shut',
    steps: [{ name: 'shut', actionST: `write("V1", FALSE); WRITE('inlet.CMD', FALSE); MESSAGE('V1.CMD');` }],
  },
  simulation: {
    modelST: "WRITE('V1.OPEN', READ('V1.CMD') AND READ('V2.CMD')); // READ('V1.CMD')",
    services: { 'tank/flush': { returns: 3 }, 'skid/flush': {} },
  },
});

describe('a change of type', () => {
  type Values = Omit<ParameterSpec, 'name' | 'type'>;
  test.each<[ScalarType, Values, ScalarType, Values]>([
    ['REAL', { default: 12.5, minValue: 1, maxValue: 300 }, 'USINT', { minValue: 1 }],
    ['REAL', { default: 90, maxValue: 600 }, 'TIME', { default: '1m30s', maxValue: '10m' }],
    ['TIME', { default: '1m30s', minValue: 5 }, 'INT', { default: 90, minValue: 5 }],
    ['INT', { default: 7, minValue: 0, unit: 'L' }, 'STRING', { default: '7', unit: 'L' }],
    ['STRING', { default: '7.5' }, 'REAL', { default: 7.5 }],
    ['STRING', { default: 'true' }, 'BOOL', { default: true }],
    ['INT', { default: 1, maxValue: 2 }, 'BOOL', {}],
    ['BOOL', { default: true }, 'REAL', {}],
  ])('%s %j becomes %s %j', (from, before, to, after) => {
    const path = ['spec', 'parameters', 0];
    const changed = retype(phase({ parameters: [{ name: 'x', type: from, ...before }] }), path, to);
    expect(getAt(changed, path)).toStrictEqual({ name: 'x', type: to, ...after });
    expect(checkDocument(changed, [])).toEqual([]);
  });
});

describe('a phase’s lists', () => {
  test('a new name is free in both lists, whatever the letter case', () => {
    const added = addVariable(phase({ outputs: [{ name: 'NEW_parameter', type: 'INT' }] }), 'parameters');
    expect(added.spec.parameters).toEqual([{ name: 'new_parameter_2', type: 'REAL' }]);
  });

  test('items move within the list only, and the last one takes the list with it', () => {
    const [three, list] = [phase({ cmRoles: ['a', 'b', 'c'] }), ['spec', 'cmRoles']];
    expect(moveItem(three, list, 0, 2).spec.cmRoles).toEqual(['b', 'c', 'a']);
    expect(moveItem(three, list, 0, -1)).toBe(three);
    expect(removeEntry(three, [...list, 1]).spec.cmRoles).toEqual(['a', 'c']);
    expect(removeEntry(phase({ cmRoles: ['a'] }), [...list, 0])).toStrictEqual(phase({}));
  });

  test.each([
    [{}, true, { interlock: true, priority: -1 }],
    [{ priority: 4 }, true, { interlock: true, priority: -1 }],
    [{ priority: -3 }, true, { interlock: true, priority: -3 }],
    [{ interlock: true, priority: -1 }, false, {}],
  ])('a transition with %j, made an interlock: %s', (before, on, after) => {
    const link = { from: 'a', to: 'a' };
    const path = ['spec', 'actionChart', 'transitions', 0];
    const actionChart = { ...phase({}).spec.actionChart, transitions: [{ ...link, ...before }] };
    expect(getAt(setInterlock(phase({ actionChart }), path, on), path)).toStrictEqual({ ...link, ...after });
  });
});

describe('units for a phase', () => {
  const bare = unit('bare', { cmRoles: { spare: 'V9' } });

  test('one that fits comes first, and the others say what they lack', () => {
    const fits = unitFits(phase({ cmRoles: ['inlet', 'drain'] }, "WRITE('inlet', TRUE);"), [bare, TANK], true);
    expect(fits).toEqual([
      { unit: 'tank', lacks: [] },
      { unit: 'bare', lacks: ['It has no role "inlet" or "drain"'] },
    ]);
  });

  test('tags are compared only for an admitted phase', () => {
    const reading = phase({ cmRoles: ['inlet'] }, "x := READ('inlet.PV');");
    expect(unitFits(reading, [TANK], true)[0]?.lacks).toEqual([expect.stringContaining('no tag "PV"')]);
    expect(unitFits(reading, [TANK], false)[0]?.lacks).toEqual([]);
  });

  test('roles are suggested first from units that have the others', () => {
    expect(suggestedRoles(phase({ cmRoles: ['inlet'] }), [bare, TANK])).toEqual(['feed', 'drain', 'far', 'spare']);
  });
});

describe('a unit', () => {
  const safeAction = ({ spec }: Unit): string | undefined => spec.safeStateChart?.steps[0]?.actionST;

  test('a renamed module is followed by its roles and tag paths, but not by messages, comments or other units', () => {
    const renamed = accepted(renameModule(TANK, 0, "X'1"));
    expect(renamed.spec.cmRoles).toEqual({ inlet: "X'1", feed: "tank/X'1", drain: 'V2', far: 'other/V1' });
    expect(safeAction(renamed)).toBe(`write("X'1", FALSE); WRITE('inlet.CMD', FALSE); MESSAGE('V1.CMD');`);
    expect(renamed.spec.simulation?.modelST).toBe(
      "WRITE('X$'1.OPEN', READ('X$'1.CMD') AND READ('V2.CMD')); // READ('V1.CMD')",
    );
  });

  test('a renamed tag keeps its place, and is followed through roles and as the default', () => {
    const renamed = accepted(renameTag(TANK, 0, 'CMD', 'RUN'));
    const [module, other] = renamed.spec.controlModules ?? [];
    expect([module?.defaultTag, ...Object.keys(module?.tags ?? {})]).toEqual(['RUN', 'RUN', 'OPEN']);
    expect(other).toBe(TANK.spec.controlModules?.[1]);
    expect(safeAction(renamed)).toBe(`write("V1", FALSE); WRITE('inlet.RUN', FALSE); MESSAGE('V1.CMD');`);
    expect(renamed.spec.simulation?.modelST).toContain("READ('V1.RUN') AND READ('V2.CMD')");
  });

  test('a module may take the name of its own role, and a tag any name', () => {
    expect(safeAction(accepted(renameModule(TANK, 0, 'inlet')))).toContain('write("inlet"');
    const tags = accepted(renameTag(TANK, 1, 'CMD', '__proto__')).spec.controlModules?.[1]?.tags;
    expect(Object.keys(tags ?? {})).toEqual(['__proto__']);
  });

  test.each([
    [renameModule(TANK, 0, 'V2'), 'already a module'],
    [renameModule(TANK, 0, 'drain'), 'stands for other equipment'],
    [renameModule(TANK, 0, 'far'), 'stands for other equipment'],
    [renameModule(TANK, 0, 'a.b'), 'without spaces'],
    [renameTag(TANK, 0, 'CMD', 'OPEN'), 'already a tag'],
    [renameTag(TANK, 0, 'CMD', ''), 'needs a name'],
    [renameAnswer(TANK, 'tank/flush', 'skid/flush'), 'already a service'],
  ])('refusal %#', (verdict, message) => {
    expect(verdict).toMatchObject({ ok: false, message: expect.stringContaining(message) });
  });

  test('a removed tag is no longer the default', () => {
    expect(removeTag(TANK, 0, 'CMD').spec.controlModules?.[0]).toStrictEqual({
      name: 'V1',
      tags: { OPEN: { type: 'BOOL' } },
    });
  });

  test('a service takes its simulated answer with it', () => {
    const renamed = accepted(renameService(TANK, 0, 'rinse'));
    expect(renamed.spec.simulation?.services).toEqual({ 'tank/rinse': { returns: 3 }, 'skid/flush': {} });
    expect(removeService(TANK, 0).spec.simulation?.services).toEqual({ 'skid/flush': {} });
  });

  test('an answer has one outcome', () => {
    expect(withOutcome({ after: 4, returns: 3 }, 'fails')).toStrictEqual({ after: 4, fails: 'The service failed' });
    expect(withOutcome({ after: 4, fails: 'Dry' }, 'hangs')).toStrictEqual({ hangs: true });
    expect(withOutcome({ hangs: true }, 'returns')).toStrictEqual({});
  });

  test('whatever is added is admitted as it stands', () => {
    const built = addAnswer(addService(addUnitRole(addTag(addTag(addModule(addModule(unit('new', {}))), 1), 1))));
    expect(checkDocument(built, [])).toEqual([]);
    expect(built.spec).toMatchObject({
      controlModules: [{ name: 'module' }, { name: 'module_2', tags: { TAG: {}, TAG_2: {} } }],
      cmRoles: { role: 'module' },
      simulation: { services: { service: {}, 'unit/service': {} } },
    });
  });

  test('it is simulated or connected, never both', () => {
    const connected = connect(unit('new', {}), 'opc.tcp://plc:4840');
    expect(connected.spec).toStrictEqual({ class: 'tank', connection: { endpoint: 'opc.tcp://plc:4840' } });
    expect(simulate(connected)).toStrictEqual(unit('new', {}));
  });
});
