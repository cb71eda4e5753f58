import { expect, test } from 'vitest';
import { attributesIn, headersOf } from '../brokers/headers.ts';
import { enveloped, eventMessage } from './event-message.ts';
import { readEvent } from './incoming.ts';

const REQUIRED = { specversion: '1.0', type: 't', source: '/mes', id: '1' };

function read(attributes: Record<string, string>, body: string | Buffer) {
  return readEvent({ attributes: new Map(Object.entries(attributes)), body: Buffer.from(body) });
}

test.each([
  ['binary, with a byte order mark', REQUIRED, '\uFEFF{"a":1}'],
  ['structured', { datacontenttype: 'Application/CloudEvents+JSON' }, JSON.stringify({ ...REQUIRED, data: { a: 1 } })],
  ['structured without saying so', {}, JSON.stringify({ ...REQUIRED, data: { a: 1 } })],
  ['structured in base64', {}, JSON.stringify({ ...REQUIRED, data_base64: btoa('{"a":1}') })],
])('an event is read in every mode: %s', (_mode, attributes, body) => {
  const event = read(attributes, body);
  expect([event.flaw, event.attributes.get('source'), event.data()]).toEqual([undefined, '/mes', { a: 1 }]);
});

test.each([
  [{ ...REQUIRED, source: '' }, '{}', 'has no source'],
  [{ ...REQUIRED, id: 'a\n' }, '{}', 'id has a control character'],
  [{ ...REQUIRED, id: 'a'.repeat(1_025) }, '{}', 'limit of 1024'],
  [{ datacontenttype: 'application/cloudevents-batch+json' }, '[]', 'one JSON object'],
  [{}, Buffer.from('"20 °C"', 'latin1'), 'not UTF-8'],
])('what is no CloudEvent says why (%#)', (attributes, body, flaw) => {
  expect(read(attributes, body).flaw).toContain(flaw);
});

test('any text survives a header or an envelope, but for control characters', () => {
  const message = eventMessage({
    type: 't',
    schema: 'S',
    payload: [1],
    attributes: { reason: '5 % "µ" 🧪\r\n\uD800' },
  });
  const headers = headersOf(message);
  expect(headers['ce-reason']).toMatch(/^[!-~]+$/);
  const { attributes, payload } = enveloped(message);
  for (const received of [attributesIn(Object.entries(headers)), read(attributes, payload).attributes]) {
    expect(received.get('reason')).toBe('5 % "µ" 🧪\uFFFD\uFFFD\uFFFD');
  }
});
