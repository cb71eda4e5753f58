import fc from 'fast-check';
import { expect, test } from 'vitest';
import { propertyRuns } from '../../testing/property-runs.ts';
import { decode, decodeConfiguration, encode, JOB_CALLS, orderFromV2, statesMatching } from '../index.ts';
import { typeIdOf, UA_TYPE_NAMES, UA_TYPES, validateOrder, type JobCallType, type UaTypeName } from '../index.ts';
import { arbitrary } from '../testing/arbitrary-values.ts';

const FIELDS = Object.values(UA_TYPES).flatMap((type) => (type.kind === 'structure' ? type.fields : []));
const MEMBERS = 'UaType Value Dimensions UaTypeId UaBody Text Code __proto__ constructor toString'.split(' ');

const { json } = fc.letrec<{ json: unknown }>((tie) => ({
  json: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(
      fc.jsonValue({ maxDepth: 0, stringUnit: 'binary' }),
      fc.constantFrom(
        0,
        1,
        -1,
        Infinity,
        '1',
        'NaN',
        'i=1',
        '0000-01-01T00:00:00+23:59',
        '9999-12-31T23:59:60.9-12:00',
      ),
    ),
    fc.array(tie('json'), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom(...FIELDS.map(({ name }) => name), ...MEMBERS), tie('json'), { maxKeys: 4 }),
    fc.record({
      UaType: fc.integer({ min: -1, max: 26 }),
      Value: tie('json'),
      Dimensions: fc.option(tie('json'), { freq: 2 }),
    }),
    fc.record({ UaTypeId: fc.constantFrom(...UA_TYPE_NAMES.map(typeIdOf)), Value: tie('json') }),
  ),
}));

/** A good value of the type, with one of its parts replaced. */
function damaged(type: UaTypeName): fc.Arbitrary<unknown> {
  return fc.tuple(arbitrary(type), fc.noBias(fc.nat()), json).map(([value, position, noise]) => {
    const text = encode(type, value);
    let parts = 0;
    JSON.parse(text, () => parts++);
    let seen = 0;
    return JSON.parse(text, (_key, part) => (seen++ === position % parts ? noise : part));
  });
}

const anyType = fc.constantFrom(...UA_TYPE_NAMES);

test.each<[string, fc.Arbitrary<[UaTypeName, unknown]>]>([
  ['any JSON', fc.tuple(anyType, fc.jsonValue())],
  ["JSON made of the model's words", fc.tuple(anyType, json)],
  ['any Variant', fc.tuple(fc.constant('ISA95ParameterDataType' as const), fc.record({ Value: json }))],
  ['a damaged value', fc.oneof(...UA_TYPE_NAMES.map((type) => fc.tuple(fc.constant(type), damaged(type))))],
])('%s gives a refusal, or a value that is written and read back the same', (_, inputs) => {
  const outcomes = new Set<boolean>();
  const property = fc.property(inputs, ([type, input]) => {
    const read = decode(type, input);
    outcomes.add(read.ok);
    if (!read.ok) return read.message.includes(' must be ');
    const text = encode(type, read.value);
    const again = decode(type, JSON.parse(text));
    return again.ok && encode(type, again.value) === text;
  });
  fc.assert(property, propertyRuns(1_000));
  expect(outcomes.size).toBe(2);
});

function judge(call: JobCallType, input: unknown): { ok: boolean; message?: string } {
  if (call.kind === 'configuration') return decodeConfiguration(call, input, false);
  if (call.kind === 'order') {
    const read = decode(call.payload, input);
    return read.ok ? validateOrder(orderFromV2(read.value.JobOrder)) : read;
  }
  if (call.kind !== 'query-by-state') return decode(call.payload, input);
  const read = decode(call.payload, input);
  return read.ok ? statesMatching(read.value.JobOrderState) : read;
}

test('a call with any payload becomes a record, or is refused with a reason', () => {
  const calls = [...JOB_CALLS.values()].map((call) =>
    fc.tuple(fc.constant(call), fc.oneof(json, damaged(call.payload))),
  );
  const property = fc.property(fc.oneof(...calls), ([call, input]) => {
    const { ok, message } = judge(call, input);
    expect(ok || Boolean(message)).toBe(true);
  });
  fc.assert(property, propertyRuns(1_000));
});
