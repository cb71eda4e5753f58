import { expect, test } from 'vitest';
import { planUnit } from '../admission/index.ts';
import type { TagSpec, Unit } from '../documents/model.ts';
import { addVariables, bindVariable, tagNodeId } from './declarations-nodes.ts';
import { getAt } from './edit.ts';

const TAGS = ['spec', 'controlModules', 0, 'tags'];
const nodeId = 'nsu=urn:plc;i=7';

function unitWith(tags: Record<string, TagSpec>, namespace?: string): Unit {
  const connection = { endpoint: 'opc.tcp://plc:4840', namespace };
  const spec = { class: 'tank', connection, controlModules: [{ name: 'LT1', tags }] };
  return { apiVersion: 'phaseline/v1', kind: 'Unit', metadata: { name: 'tank' }, spec };
}

test.each([
  ['urn:plant', 'nsu=urn:plant;s=tank/LT1.PV'],
  [undefined, undefined],
])('in the namespace %s, the editor watches the nodes that a phase would use', (namespace, byName) => {
  const unit = unitWith({ PV: { type: 'REAL' }, HH: { type: 'BOOL', nodeId } }, namespace);
  const watched = ['PV', 'HH'].map((tag) => tagNodeId(unit, unit.spec.controlModules![0]!, tag));
  expect(watched).toEqual([byName, nodeId]);
  expect(planUnit(unit).tags.map((tag) => tag.nodeId)).toEqual(watched);
});

test('picking a node never makes a tag writable, and keeps a type that holds its values', () => {
  const unit = unitWith({ PV: { type: 'LREAL', writable: false } });
  const bound = bindVariable(unit, [...TAGS, 'PV'], { nodeId, name: 'Level', type: 'INT', writable: true });
  expect(getAt(bound, TAGS)).toEqual({ PV: { type: 'LREAL', writable: false, nodeId } });
});

test('added variables replace no tag, and one that no tag can hold is left out', () => {
  const added = addVariables(unitWith({ PV: { type: 'BOOL' } }), 0, [
    { nodeId, name: 'PV', type: 'REAL' },
    { nodeId, name: 'Set point', type: 'REAL', writable: true },
    { nodeId, name: 'Range' },
  ]);
  expect(getAt(added, TAGS)).toEqual({
    PV: { type: 'BOOL' },
    PV_2: { type: 'REAL', writable: false, nodeId },
    Set_point: { type: 'REAL', nodeId },
  });
});
