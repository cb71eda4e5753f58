import { AddressSpace, BinaryStream, generateAddressSpace, resolveOpaqueOnAddressSpace, Variant } from 'node-opcua';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { NAMESPACES, type Ua, type Variant as JsonVariant } from '../../../engine/jobs/index.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { NODESETS } from './secured-server.ts';
import { Values } from './values.ts';

const ORDER = 'ISA95JobOrderDataType';
const space = AddressSpace.create();
const values = new Values(space);

beforeAll(() => generateAddressSpace(space, NODESETS), 60_000);
afterAll(() => space.dispose());

async function overTheWire(order: Ua<typeof ORDER>): Promise<Ua<typeof ORDER>> {
  const sent = values.structure(ORDER, order);
  const stream = new BinaryStream(sent.binaryStoreSize());
  sent.encode(stream);
  stream.rewind();
  const received = new Variant();
  received.decode(stream);
  await resolveOpaqueOnAddressSpace(space, received);
  return values.argument(ORDER, received.value);
}

test.for<JsonVariant | null>([
  null,
  { UaType: 1, Value: false },
  { UaType: 3, Value: [1, 255] },
  { UaType: 6, Value: [1, 2, 3, 4, 5, 6], Dimensions: [2, 3] },
  { UaType: 8, Value: '-9223372036854775807' },
  { UaType: 8, Value: ['-1', '2'] },
  { UaType: 9, Value: '18446744073709551615' },
  { UaType: 11, Value: [72.5, 'NaN', '-Infinity'] },
  { UaType: 12, Value: '' },
  { UaType: 13, Value: '2030-01-02T03:04:05.678Z' },
  { UaType: 14, Value: '72962B91-FA75-4AE6-8D28-B404DC7DAF63' },
  { UaType: 15, Value: 'AAEC' },
  { UaType: 17, Value: `nsu=${NAMESPACES.v2};s=a;b` },
  { UaType: 18, Value: 'i=85' },
  { UaType: 19, Value: { Code: 0x8034_0000 } },
  { UaType: 20, Value: `nsu=${NAMESPACES.v1};Name` },
  { UaType: 21, Value: { Locale: 'de', Text: 'Grüße' } },
  { UaType: 22, Value: { UaTypeId: 'i=884', Low: 0, High: 5 } },
  { UaType: 24, Value: [{ UaType: 11, Value: 1 }] },
])('a parameter keeps the value %j', async (Value) => {
  const order = { JobOrderID: 'a', Priority: 0, JobOrderParameters: [{ ID: 'p', Value }] };
  expect(await overTheWire(order)).toEqual(order);
});

test.for<JsonVariant>([
  { UaType: 11 },
  { UaType: 17, Value: 'g=no guid' },
  { UaType: 17, Value: 'i=99999999999999' },
  { UaType: 17, Value: 'ns=99999;i=1' },
  { UaType: 14, Value: [null] },
  { UaType: 13, Value: [null] },
  { UaType: 19, Value: [null] },
  { UaType: 20, Value: [null] },
  { UaType: 21, Value: [null] },
  { UaType: 24, Value: [null] },
  { UaType: 22, Value: { UaTypeId: 'nsu=urn:elsewhere;i=1', Size: 1 } },
  { UaType: 22, Value: { UaTypeId: 'i=884', UaBody: 'AA==', Low: 'x' } },
  { UaType: 23, Value: { Value: 1 } },
])('an order can still be sent with the value %j, which has no binary form', async (Value) => {
  const sent = await overTheWire({ JobOrderID: 'a', JobOrderParameters: [{ ID: 'p', Value }] });
  expect(sent).toMatchObject({ JobOrderID: 'a', JobOrderParameters: [{ ID: 'p' }] });
});

test('an argument must be the structure of the right version', () => {
  const { value } = values.structure('V1.ISA95JobOrderDataType', undefined);
  for (const wrong of [value, null]) expect(() => values.argument(ORDER, wrong)).toThrow(NAMESPACES.v2);
});

test('an argument that is nested too deep is refused', async () => {
  let parameter: Ua<'ISA95ParameterDataType'> = { ID: 'p', Value: null };
  for (let depth = 0; depth < LIMITS.documentDepth; depth++)
    parameter = { ID: 'p', Value: null, Subparameters: [parameter] };
  await expect(overTheWire({ JobOrderID: 'a', JobOrderParameters: [parameter] })).rejects.toThrow('nested more than');
});
