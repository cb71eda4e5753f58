import { expect, test } from 'vitest';
import { expectScript } from '../phase/testing/drive.ts';
import { mtpCommand, mtpSet } from '../phase/calls.ts';

const SKID = `
class: skid
connection: { endpoint: 'opc.tcp://skid' }
services: [{ name: dose, mtp: { parameters: { amount: { type: INT } } } }]`;

const START = "MTP_COMMAND('skid', 'dose', 'start');";

function phase(action, rest = '') {
  return `
actionChart:
  initialStep: a
  steps: [{ name: a, actionST: "${action}" }, { name: b }]
  transitions: [{ from: a, to: b, conditionST: "MTP_STATE('skid', 'dose') = 'Completed'" }]
${rest}`;
}

function passOn(field, command) {
  return `${field}: { initialStep: s, steps: [{ name: s, actionST: "MTP_COMMAND('skid', 'dose', '${command}');" }] }\n`;
}

const services = (behaviour) => ({ services: { 'skid/dose': behaviour } });
const ON_SKID = { ...services({ after: '10s' }), unit: 'skid', units: { skid: SKID } };

test.each([
  ['without a unit', services({ after: '10s' })],
  ['on a connected unit', ON_SKID],
])('a service is set, started, held and unheld, and completes %s', (_, setting) => {
  const charts = passOn('holdingChart', 'Hold') + passOn('restartingChart', 'Unhold');
  const journal = expectScript(
    phase(`MTP_SET('skid', 'dose', 'amount', 7); ${START}`, charts),
    `[{ command: Start }, { advance: 5s }, { command: Hold }, { advance: 1m }, { command: Restart }, { advance: 5s },
      { expect: { state: Running, active: [a] } }, { advance: 2s }, { expect: { state: Complete, alarms: [] } }]`,
    setting,
  );
  expect(journal.flatMap((entry) => (entry.type === 'call' ? entry.args.join(' ') : []))).toEqual([
    'amount 7',
    'Start',
    'Hold',
    'Unhold',
  ]);
});

test.each([
  ["MTP_COMMAND('skid', 'dose', 'Unhold');", ON_SKID, 'Unhold is not enabled: the service is Idle'],
  ["MTP_SET('skid', 'dose', 'amount', 40000);", ON_SKID, 'for the parameter'],
  ["name := 'speed'; MTP_SET('skid', 'dose', name, 1);", ON_SKID, 'has no parameter'],
  ["MTP_SET('skid', 'dose', 'Procedure', -1);", ON_SKID, 'cannot select that procedure'],
  [START, services({ fails: 'in local mode' }), 'skid/dose failed: in local mode'],
  [START, {}, 'no such service is simulated'],
])('%s holds the phase and says why (%#)', (action, setting, reason) => {
  const held = `{ expect: { state: Held, alarms: [action-fault], reason: "${reason}" } }`;
  expectScript(phase(action), `[{ command: Start }, { advance: 1s }, ${held}]`, setting);
});

test.each([
  [{}, 'no such service is simulated'],
  [{ unit: 'skid', units: { skid: '{ class: c, simulation: {} }' } }, 'skid has no such MTP service'],
])('a guard on a service that is not there fails, and names it (%#)', (setting, cause) => {
  const held = `{ expect: { alarms: [guard-failure], reason: 'the state of skid/dose: ${cause}' } }`;
  expectScript(phase(''), `[{ command: Start }, { advance: 121s }, ${held}]`, setting);
});

test('a value that the service refused does not spoil the next command', () => {
  const journal = expectScript(
    phase("MTP_SET('skid', 'dose', 'amount', 40000);", passOn('holdingChart', 'Start')),
    '[{ command: Start }, { advance: 1s }, { expect: { state: Held } }]',
    ON_SKID,
  );
  expect(journal.flatMap((entry) => (entry.type === 'call-reply' ? entry.failure === undefined : []))).toEqual([
    false,
    true,
  ]);
});

test('a command that an outage cut off is not sent again unasked', () => {
  expectScript(
    phase(START),
    `[{ command: Start }, { outage: 5s }, { command: Restart, refused: true },
      { expect: { state: Held, alarms: [outcome-unknown], calls: { skid/dose: 1 } } }]`,
    services({ hangs: true }),
  );
});

test('a command takes along the latest settings of its own service', () => {
  const run = {} as never;
  for (const setting of [
    ['amount', 1],
    ['Procedure', 3],
    ['amount', 2],
  ])
    mtpSet(run, ['skid', 'dose', ...setting]);
  mtpSet(run, ['skid', 'rinse', 'amount', 9]);
  expect(mtpCommand(run, ['skid', 'dose', 'Start']).mtp).toEqual({
    command: 'Start',
    procedure: 3,
    parameters: [['amount', 2]],
  });
});
