import { expect, it } from 'vitest';
import { stageOf } from '../phase/testing/drive.ts';
import { firstSetting, fitSetting, fittingUnits } from './index.ts';

const PHASE = `
cmRoles: [t]
parameters:
  - { name: speed, type: REAL, minValue: 5 }
  - { name: dwell, type: TIME, default: 1m }
  - { name: note, type: STRING }
actionChart:
  initialStep: a
  steps:
    - name: a
      actionST: |
        WRITE('t.CMD', TRUE); WRITE('t.SP', speed); level := READ('t.PV');
        IF READ('t.LOT') = 'x' THEN CALL_SERVICE('tank', 'flush'); END_IF;
    - { name: b }
  transitions: [{ from: a, to: b, conditionST: "READ('t.OPEN') AND NOT READ('t.HH') AND READ('t.PV') > level" }]
`;

function tank(openType: string, simulation = '{}') {
  return `
class: tank
controlModules:
  - name: T
    tags:
      CMD: { type: BOOL, writable: true }
      SP: { type: REAL, writable: true }
      PV: { type: REAL, initial: 20 }
      LOT: { type: STRING }
      OPEN: { type: ${openType} }
      HH: { type: BOOL }
cmRoles: { t: T }
simulation: ${simulation}
`;
}

it('guesses the type of each tag from its use, and gives a value to each parameter that lacks one', () => {
  expect(firstSetting(stageOf(PHASE).phase, [])).toEqual({
    parameters: { speed: 5, note: '' },
    tags: { 't.CMD': false, 't.SP': 0, 't.PV': 0, 't.LOT': '', 't.OPEN': false, 't.HH': false },
    services: { 'tank/flush': { after: '2s' } },
  });
});

it('borrows first values and answers from a known unit, where they suit the use', () => {
  const { phase, units } = stageOf(PHASE, { units: { tank: tank('REAL', '{ services: { flush: { returns: 3 } } }') } });
  expect(firstSetting(phase, units)).toMatchObject({
    tags: { 't.PV': 20, 't.OPEN': false },
    services: { 'tank/flush': { returns: 3 } },
  });
});

it('prefers a unit that fits and has a model', () => {
  const model = `{ modelST: "WRITE('T.PV', 1);" }`;
  const { phase, units } = stageOf(PHASE, {
    units: { odd: tank('REAL', model), still: tank('BOOL'), moving: tank('BOOL', model) },
  });
  expect(fittingUnits(phase, units).map(({ metadata }) => metadata.name)).toEqual(['still', 'moving']);
  expect(firstSetting(phase, units).unit).toBe('moving');
  expect(firstSetting(phase, units).tags).toBeUndefined();
});

it('keeps of an earlier setting what still fits', () => {
  const fitted = fitSetting(stageOf(PHASE).phase, [], {
    parameters: { SPEED: 2, dwell: 5, gone: 1 },
    tags: { 't.PV': 7, 't.HH': 3, 'gone.PV': 1 },
    services: { 'tank/flush': { hangs: true } },
  });
  expect(Object.keys(fitted.tags)).not.toContain('gone.PV');
  expect(fitted.parameters).toEqual({ speed: 5, dwell: 5, note: '' });
  expect(fitted).toMatchObject({ tags: { 't.PV': 7, 't.HH': false }, services: { 'tank/flush': { hangs: true } } });
});

it('keeps a tag that a computed path may mean', () => {
  const { phase } = stageOf(PHASE.replace("READ('t.LOT')", "READ(CONCAT('t.', note))"));
  expect(fitSetting(phase, [], { tags: { 't.LOT': 'x' } }).tags).toMatchObject({ 't.LOT': 'x' });
});
