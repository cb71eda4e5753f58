import { expect, test } from 'vitest';
import { planUnit } from '../admission/index.ts';
import { admittedUnit, unit } from '../admission/testing/documents.ts';
import { SimulatedUnit } from '../simulation/index.ts';
import { mtpStateAddress, SimulatedMtpService } from './index.ts';

test('a command counts only in automatic mode, from the external source, and where it is enabled', () => {
  const service = new SimulatedMtpService({});
  const stateAfter = (...writes) => {
    for (const [variable, value] of writes) service.write(variable, value);
    return service.read('StateCur');
  };
  expect(stateAfter(['SrcExtOp', true], ['StateAutOp', true], ['CommandExt', 4])).toBe(16);
  expect(stateAfter(['SrcExtOp', true], ['CommandExt', 32])).toBe(16);
  expect(stateAfter(['CommandExt', 4])).toBe(8);
});

test("a unit's service goes on where it was saved", () => {
  const spec = 'class: c\nservices: [{ name: s, mtp: {} }]\nsimulation: { services: { s: { after: 10s } } }';
  const plan = planUnit(admittedUnit(unit(spec)));
  const first = new SimulatedUnit(plan);
  first.commandMtp('s', { command: 'Start', parameters: [] });
  for (const seconds of [1, 8]) first.step(seconds);
  const second = new SimulatedUnit(plan, JSON.parse(JSON.stringify(first.save())));
  const states = [1, 1, 1].map((seconds) => {
    second.step(seconds);
    return second.read(mtpStateAddress('u', 's'));
  });
  expect(states).toMatchObject([{ value: 'Execute' }, { value: 'Completing' }, { value: 'Completed' }]);
});
