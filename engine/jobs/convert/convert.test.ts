import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as jobs from '../index.ts';
import { arbitrary, outcome } from '../testing/arbitrary-values.ts';

const stored = <T>(record: T): T => JSON.parse(JSON.stringify(record));

it('loses nothing of an order, in either version', () => {
  fc.assert(
    fc.property(arbitrary('ISA95JobOrderDataType'), arbitrary('V1.ISA95JobOrderDataType'), (v2, v1) => {
      expect(jobs.orderToV2(stored(jobs.orderFromV2(v2)))).toStrictEqual(v2);
      expect(jobs.orderToV1(stored(jobs.orderFromV1(v1)))).toStrictEqual(v1);
    }),
  );
});

it('loses nothing of a response, in either version', () => {
  const states = fc.constantFrom(...jobs.JOB_STATES);
  fc.assert(
    fc.property(
      arbitrary('ISA95JobResponseDataType'),
      arbitrary('V1.ISA95JobResponseDataType'),
      states,
      (two, one, state) => {
        const v2 = { ...two, JobState: jobs.stateArray(state) };
        const v1 = { ...one, JobState: jobs.stateToV1(state) };
        const [fromV2, fromV1] = [jobs.responseFromV2(v2), jobs.responseFromV1(v1)];
        expect(fromV2.ok && jobs.responseToV2(stored(fromV2.value))).toStrictEqual(v2);
        expect(fromV1.ok && jobs.responseToV1(stored(fromV1.value))).toStrictEqual(v1);
      },
    ),
  );
});

it('shows a V1 order in V2 without what was not set', () => {
  const v1 = jobs.decode('V1.ISA95JobOrderDataType', {
    ID: 'a',
    StartTime: '1601-01-01T00:00:00Z',
    MaterialRequirements: [{ MaterialLotID: 'L1', Description: 'Resin', UoM: 'kg' }],
  });
  const EngineeringUnits = { NamespaceUri: '', UnitId: -1, DisplayName: { Text: 'kg' }, Description: {} };
  expect(v1.ok && jobs.orderToV2(jobs.orderFromV1(v1.value))).toStrictEqual({
    JobOrderID: 'a',
    MaterialRequirements: [{ MaterialLotID: 'L1', Description: [{ Text: 'Resin' }], EngineeringUnits }],
  });
});

it('refuses a response without a state', () => {
  expect(outcome(jobs.responseFromV2({ JobResponseID: 'r', JobOrderID: 'a', JobState: [] }))).toContain('StateNumber');
});

it('turns plain values into Variants and back, and never rounds', () => {
  const values = [true, 72.5, NaN, -Infinity, 'NaN', '7'];
  expect(values.map((value) => jobs.scalarOf(stored(jobs.variantOf(value))))).toEqual(values);
  const longs = ['7', '9007199254740993', ['7']];
  expect(longs.map((Value) => jobs.scalarOf({ UaType: 8, Value }))).toEqual([7, undefined, undefined]);
});
