import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { planPhase } from './index.ts';
import { admittedPhase, admittedUnit, chart, codes, unit, wording } from './testing/documents.ts';

const connected = (fields: string, rest = '') => unit(`class: c\nconnection: { ${fields} }\n${rest}`);
const PLC = "endpoint: 'opc.tcp://plc:4840'";
const tag = (nodeId: string) => `controlModules: [{ name: m, tags: { T: { type: BOOL, nodeId: '${nodeId}' } } }]`;
const service = (fields: string) => connected(PLC, `services: [{ name: s, ${fields} }]`);

describe('a unit', () => {
  test.each([
    [connected("endpoint: 'http://plc', user: a"), 'invalid-connection', 'such as opc.tcp://plc:4840'],
    [connected("endpoint: 'opc.tcp://plc:70000', user: a"), 'invalid-connection', '1 to 65535'],
    [connected(`${PLC}, passwordSecret: plc`), 'invalid-connection', 'needs a user'],
    [connected(`${PLC}, user: a, passwordSecret: keys/plc`), 'invalid-connection', 'name of a secret'],
    [connected(`${PLC}, namespace: '2'`), 'invalid-connection', 'must be a URI'],
    [connected(`${PLC}, user: a`, tag('ns=2;s=Run')), 'invalid-node-id', 'Write nsu=URI;s=Run'],
    [connected(`${PLC}, user: a`, tag('Run')), 'invalid-node-id', 'not a node id'],
    [service('mtp: { nodes: { StateCur: x } }'), 'invalid-node-id', 'not a node id'],
    [service("mtp: { nodes: { StateCurr: 'i=1' } }"), 'invalid-service', 'Did you mean "StateCur"'],
    [service("mtp: {}, methodId: 'i=1'"), 'invalid-service', 'either a method or'],
    [service('mtp: { parameters: { Procedure: { type: INT } } }'), 'invalid-service', 'another name'],
    [connected(`${PLC}, edge: { name: e, heartbeatSeconds: 0 }`), 'schema', 'heartbeatSeconds'],
    [connected('endpoint: plc'), 'not-connectable', 'such as opc.tcp://plc:4840'],
    [connected(`${PLC}, security: None`, tag('ns=2;s=Run')), 'not-connectable', 'by an index'],
  ])('mistake %#', (text, code, expected) => {
    expect(codes(text)).toEqual([code]);
    expect(wording(text)).toContain(expected);
  });

  test.each([
    [`${PLC}, user: a, password: hunter2`, 'schema'],
    ["endpoint: 'opc.tcp://a:hunter2@plc'", 'invalid-connection'],
    ["endpoint: 'opc.tcp://a:hunter2/x@plc'", 'invalid-connection'],
  ])('with %s is told of secrets, and the password is not repeated', (fields, code) => {
    expect(codes(connected(fields))).toEqual([code]);
    expect(wording(connected(fields))).toContain('passwordSecret');
    expect(wording(connected(fields))).not.toContain('hunter2');
  });

  test.each([
    connected("endpoint: 'opc.tcp://[::1]:4840/UA/a@b', user: a", tag('nsu=http://a/b;i=7')),
    connected("endpoint: 'opc.tcp://plc:4840/a@b', user: a", tag('i=2258')),
    unit(`class: c\nsimulation: {}\n${tag('to be wired')}`),
    /```yaml\n(.*?)```/s.exec(readFileSync(new URL('../../docs/mtp.md', import.meta.url), 'utf8'))![1]!,
  ])('sound %#', (text) => expect(codes(text)).toEqual([]));
});

describe('a phase', () => {
  const equipment = (backing: string, name: string, rest = '') =>
    admittedUnit(
      unit(
        `class: c\n${backing}\n${rest}
controlModules: [{ name: m, tags: { A: { type: BOOL, nodeId: 'i=1' }, B: { type: BOOL } } }]
cmRoles: { v: m }
services:
  - { name: tare, objectId: 'i=2', methodId: 'i=3' }
  - { name: bare, objectId: 'i=2' }
  - { name: dose, objectId: 'i=4', mtp: { parameters: { amount: { type: REAL } } } }
  - { name: lost, mtp: {} }`,
        name,
      ),
    );
  const REAL = equipment(`connection: { ${PLC} }`, 'real');
  const FAKE = equipment('simulation: {}', 'fake');
  const FAR = equipment(`connection: { ${PLC}, namespace: 'urn:a', edge: { name: e } }`, 'far');
  const plan = (action: string, on = REAL, virtual = false) =>
    planPhase(admittedPhase(chart(`{ name: a, actionST: "${action}" }`)), {
      unit: on,
      units: [REAL, FAKE, FAR],
      virtual,
    });

  test.each([
    ["WRITE('v.B', TRUE);", 'The tag "m.B" of "real" has no nodeId'],
    ["CALL_SERVICE('real', 'flush');", 'has no service "flush"'],
    ["CALL_SERVICE('real', 'bare');", 'has no methodId'],
    ["CALL_SERVICE('real', 'dose');", 'is an MTP service'],
    ["x := MTP_STATE('real', 'tare');", 'is a method'],
    ["x := MTP_STATE('real', 'lost');", 'has no objectId'],
    ["MTP_SET('real', 'dose', 'speed', 1);", 'has no parameter "speed"'],
    ["CALL_SERVICE('fake', 'tare');", '"real" is connected directly and "fake" is simulated'],
    ["CALL_SERVICE('far', 'tare');", '"far" is behind an edge runtime'],
    ["CALL_SERVICE('nowhere', 'tare');", 'there is no such unit'],
  ])('on real equipment is refused for %s', (action, detail) => {
    expect(plan(action)).toMatchObject({ code: 'mismatch', details: [expect.stringContaining(detail)] });
  });

  test('is refused when the safe state could not be written', () => {
    const safe = `safeStateChart: { initialStep: s, steps: [{ name: s, actionST: "WRITE('m.B', FALSE);" }] }`;
    expect(plan("WRITE('v.A', TRUE);", equipment(`connection: { ${PLC} }`, 'real', safe))).toMatchObject({
      details: ['The tag "m.B" of "real" has no nodeId'],
    });
  });

  test.each([
    ["WRITE('v.A', TRUE); MTP_SET('real', 'dose', 'Procedure', 2);", REAL, false, 'direct'],
    ["WRITE('v.B', TRUE); CALL_SERVICE('far', 'bare'); x := MTP_STATE('far', 'lost');", FAR, false, 'edge'],
    ["WRITE('v.B', TRUE);", REAL, true, undefined],
    ["CALL_SERVICE('real', 'bare');", FAKE, false, undefined],
  ])('is planned for %s (%#)', (action, on, virtual, real) => {
    const verdict = plan(action, on, virtual);
    expect(verdict.ok ? verdict.value.equipment?.real : verdict.message).toBe(real);
  });
});
