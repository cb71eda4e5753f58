import { expect, it } from 'vitest';
import { planUnit } from '../admission/index.ts';
import { SimulatedUnit } from './index.ts';

function tank(modelST, tags: object = { PV: { type: 'REAL', initial: 1 }, N: { type: 'INT' } }) {
  const spec = { class: 'tank', controlModules: [{ name: 'LT', tags }], simulation: { modelST } };
  return planUnit({ apiVersion: 'phaseline/v1', kind: 'Unit', metadata: { name: 'tank' }, spec });
}

const FILLS = "WRITE('LT.PV', MIN(5, READ('LT.PV') + 2 * SCAN_SECONDS));";

it('moves its tags by the model, and counts a revision only while they move', () => {
  const unit = new SimulatedUnit(tank(FILLS));
  unit.step(2);
  unit.step(1);
  expect([unit.read('tank/LT.PV'), unit.revision]).toEqual([{ good: true, value: 5 }, 1]);
});

it('hands a new version the saved values that still fit', () => {
  const unit = new SimulatedUnit(tank(FILLS));
  unit.step(1);
  unit.write('tank/LT.N', 7);
  const next = new SimulatedUnit(
    tank(FILLS, { PV: { type: 'REAL' }, N: { type: 'BOOL' } }),
    JSON.parse(JSON.stringify(unit.save())),
  );
  expect(next.save().tags).toEqual([
    ['tank/LT.PV', 3],
    ['tank/LT.N', false],
  ]);
});

it('refuses a value that does not fit its tag', () => {
  expect(new SimulatedUnit(tank(FILLS)).write('tank/LT.N', 1.5)).toContain('LT.N is INT');
});

it('says where its model stopped, and recovers with the cause', () => {
  const unit = new SimulatedUnit(tank("WRITE('LT.PV', 6 / READ('LT.N'));"));
  unit.step(1);
  expect(unit.fault).toMatch(/line 1: .*zero/);
  unit.write('tank/LT.N', 2);
  unit.step(1);
  expect([unit.fault, unit.read('tank/LT.PV')]).toEqual([null, { good: true, value: 3 }]);
});
