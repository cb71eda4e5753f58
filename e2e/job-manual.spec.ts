/** The commands of docs/job-control.md, on servers with free ports in place of the standard ones. */
import { spawnSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { BLOCKS } from '../scripts/manual.mjs';
import { startBroker } from './support/brokers.ts';
import { programPath } from './support/programs.ts';
import { startServer, type RunningServer } from './support/server.ts';
import { bash } from './support/shell.ts';

/** A section's commands, but for those that start the servers. */
function commands(section: string): string {
  return BLOCKS.filter(({ page, heading }) => page === 'docs/job-control.md' && heading === section)
    .map(({ code }) => code)
    .filter((code) => !code.includes('phaseline serve'))
    .join('');
}

function setUp({ url, data }: RunningServer): string {
  return commands('Set up').replace('http://127.0.0.1:4080', url).replace('/tmp/mes-trial', data);
}

test('the jobs over HTTP, NATS and OPC UA run', async () => {
  const broker = await startBroker('nats');
  const server = await startServer({ env: broker.env, opcua: true });

  const http = await bash(setUp(server) + commands('HTTP'));
  expect(http).toMatch(
    / 202\n\{"ReturnStatus":"1"\} 200\n.*"BatchEndState".*"Complete".*\n\{"ReturnStatus":"1"\} 200\n/,
  );
  expect(JSON.parse(http.split('\n').at(-1)!)).toMatchObject({
    data: { ReturnStatus: '16' },
    reason: expect.stringContaining('shake'),
  });

  const nats = await bash(commands('NATS').replace('127.0.0.1:4222', broker.url));
  expect(nats).toMatch(/nats-1 Ended\nClear \{ ReturnStatus: '1' \}\n$/);

  const opcua = commands('OPC UA').replace('opc.tcp://127.0.0.1:4840', String(server.opcuaUrl));
  expect(await bash(opcua.replace('python3', programPath('python')))).toMatch(
    /^StoreAndStart 1\n.*'BatchEndState': 'Complete'.*\nClear 1\n$/,
  );
  await server.kill();
  await broker.stop();
});

test('the job over MQTT runs', async () => {
  test.skip(spawnSync('mosquitto_rr', ['--help']).error !== undefined, 'It needs the package mosquitto-clients');
  const broker = await startBroker('mqtt');
  const server = await startServer({ env: broker.env });
  const mqtt = commands('MQTT 5').replace(/mosquitto_(rr|sub)/g, `$& -h 127.0.0.1 -p ${new URL(broker.url).port}`);
  expect(await bash(setUp(server) + mqtt)).toMatch(
    /"supportedCommands".*\n\{"ReturnStatus":"1"\}\n.*"BatchEndState".*"Complete".*\n\{"ReturnStatus":"1"\}\n$/,
  );
  await server.kill();
  await broker.stop();
});
