/** A server, an edge runtime and a plant as three processes, parted in the middle of a fill. */
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { Client } from './support/api-client.ts';
import { startEdge, type RunningEdge } from './support/edge.ts';
import { reachable, saveApproved, startPlant, type RunningPlant } from './support/plant.ts';
import { startProxy, type Proxy } from './support/proxy.ts';
import { launch, phaseline, startServer, temporaryFolder, type RunningServer } from './support/server.ts';
import { watchStarvation } from './support/starvation.ts';

const HEARTBEAT_SECONDS = 4;
const LINE = readFileSync(new URL('../server/edge/testing/line.yaml', import.meta.url), 'utf8');
const [STAGED, FALLBACK, TANK = ''] = LINE.split('---\n');
const RECIPE = `
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: one-fill }
spec: { procedure: { initialStep: fill, steps: [{ name: fill, templateRef: { kind: PhaseTemplate, name: staged-fill } }] } }
`;
const UNITS = [1, 2, 3, 4, 5, 6, 7].map((number) => `tank-${number}`);
/** A runtime that has just started must first load node-opcua, which is slow on a busy machine. */
const SOON = { intervals: [50], timeout: 60_000 };

/** `messages` tell which charts ran, at the edge and then on the server. `idling` is what the agitator is set to. */
const CASES = {
  staged: { template: 'staged-fill', parameters: { idleRpm: 4 }, messages: ['inlet shut'], idling: [25] },
  fallback: { template: 'fallback-fill', parameters: {}, messages: ['made safe', 'held while filling'], idling: [] },
  faulting: { template: 'staged-fill', parameters: { idleRpm: 0 }, messages: ['inlet shut', 'made safe'], idling: [] },
};

interface Fill {
  kind: keyof typeof CASES;
  id: string;
  unit: string;
}

let server: RunningServer;
let plant: RunningPlant;
let proxy: Proxy;
let edge: RunningEdge;
let operator: Client;

test.describe.configure({ mode: 'default' });

test.beforeAll(async () => {
  const documents = UNITS.map((unit) => TANK.replace('name: tank', `name: ${unit}`)).join('---\n');
  [server, plant] = await Promise.all([startServer(), startPlant({ documents, edge: 'line' })]);
  proxy = await startProxy(server.port);
  edge = await startEdge(server, 'line', { url: `http://127.0.0.1:${proxy.port}` });
  operator = await Client.signIn(server.url, 'operator');
  const units = plant.units.replace(/^( +)name: line\n/gm, `$&$1heartbeatSeconds: ${HEARTBEAT_SECONDS}\n`);
  await saveApproved(await Client.signIn(server.url, 'author'), [STAGED, FALLBACK, units, RECIPE].join('---\n'));
  await reachable(operator, ...UNITS);
});

test.afterAll(async () => {
  proxy.close();
  await Promise.all([edge.kill(), plant.kill(), server.kill()]);
});

function writesTo(address: string) {
  return plant.writes().filter((write) => write.address === address);
}

/** The first write that shut the unit's valve, and all that followed it, as the plant saw them. */
function sinceShut(unit: string) {
  const writes = writesTo(`${unit}/xv.CMD`);
  const shut = writes.findIndex(({ value }) => value === false);
  return shut < 0 ? [] : writes.slice(shut);
}

async function expectHalfFull(unit: string, armed: string): Promise<void> {
  await expect
    .poll(async () => (await operator.get(`/units/${unit}`)).body, SOON)
    .toMatchObject({ link: { armed }, tags: [{ value: true }, { value: 5 }, {}, {}] });
}

async function expectFull(unit: string): Promise<void> {
  const [valve, level] = (await operator.get(`/units/${unit}`)).body.tags;
  expect(valve.value).toBe(false);
  expect(level.value).toBeGreaterThanOrEqual(9);
}

async function midFill(kind: Fill['kind'], unit: string): Promise<Fill> {
  const id = await operator.start(CASES[kind].template, unit, CASES[kind].parameters);
  await expectHalfFull(unit, kind === 'fallback' ? 'safeStateChart' : 'holdingChart');
  const { edgeNotice = '' } = await operator.status(id);
  expect(edgeNotice).toMatch(kind === 'fallback' ? /cannot be armed at the edge.*STEP_ACTIVE/ : /^$/);
  return { kind, id, unit };
}

/** Call it at the moment of parting. The proxy is in this process, so its wait for a processor counts too. */
async function expectShutInTime(fills: Fill[]): Promise<void> {
  const starved = watchStarvation(edge.pid, plant.pid, process.pid);
  const partedAtMs = Date.now();
  // Only the worst stall is allowed for. On a busy machine all the small waits together would excuse any lateness.
  let stallMs = 0;
  const stillOpen = () => {
    stallMs = Math.max(stallMs, Math.round(starved()));
    return fills.filter(({ unit }) => sinceShut(unit).length === 0);
  };
  await expect.poll(stillOpen, { intervals: [100] }).toEqual([]);
  for (const { kind, unit } of fills) {
    const tookMs = sinceShut(unit)[0]!.atMs - partedAtMs;
    console.log(`    ${kind}: shut after ${tookMs} ms, and the worst stall was ${stallMs} ms`);
    expect(tookMs - stallMs).toBeLessThan((HEARTBEAT_SECONDS + 1) * 1_000);
  }
}

async function expectHeldThenFinished({ kind, id, unit }: Fill): Promise<void> {
  await operator.reaches(id, 'Held');
  expect(await operator.messages(id)).toEqual(CASES[kind].messages);
  const alarms = (await operator.journal(id, 'alarm')).map((alarm: { kind: string }) => alarm.kind);
  expect(alarms).toEqual(kind === 'faulting' ? ['partition', 'action-fault'] : ['partition']);
  expect(await operator.journal(id, 'local-hold')).toMatchObject([{ runtime: 'line' }]);
  await reachable(operator, unit);
  expect(sinceShut(unit).map(({ value }) => value)).toEqual(kind === 'faulting' ? [false, false] : [false]);

  expect((await operator.command(id, 'Restart')).status).toBe(200);
  await operator.reaches(id, 'Complete');
  await expectFull(unit);
  expect(writesTo(`${unit}/ag.SP`).map(({ value }) => value)).toEqual(CASES[kind].idling);
}

async function localLog(): Promise<string> {
  return (await phaseline(['edge', '--log', '--data', edge.data])).stdout;
}

test('the link is cut: the valves shut in time, a late write never lands, and Restart finishes the fills', async () => {
  const fills = await Promise.all([
    midFill('staged', 'tank-1'),
    midFill('fallback', 'tank-2'),
    midFill('faulting', 'tank-3'),
  ]);
  await proxy.cutAt('"address":"tank-1/xv.CMD","value":true');
  await expectShutInTime(fills);
  proxy.release();
  await Promise.all(fills.map(expectHeldThenFinished));
});

test('the server is killed: the valves shut in time, and the log outlasts a kill of the runtime too', async () => {
  const fills = await Promise.all([midFill('staged', 'tank-4'), midFill('fallback', 'tank-5')]);
  await Promise.all([server.kill(), expectShutInTime(fills)]);
  await expect.poll(() => edge.log().match(/tank-[45].*The local hold has ended/g), SOON).toHaveLength(2);
  await edge.kill();
  expect((await localLog()).match(/is not in the record yet/g)).toHaveLength(2);
  [edge, server] = await Promise.all([edge.restart(), server.restart()]);
  await Promise.all(fills.map(expectHeldThenFinished));
  expect(await localLog()).not.toContain('is not in the record yet');
});

test('with no server it stays armed across a stop and a kill, ends a hold that a kill cut, and that joins the batch record', async () => {
  await reachable(operator, 'tank-6');
  const batch = await operator.startBatch('one-fill', 'tank-6', 'L-1');
  await expectHalfFull('tank-6', 'holdingChart');
  const logs = (text: string) => expect.poll(() => edge.log(), SOON).toContain(text);
  proxy.cut();
  // A plant that stands still keeps the hold from getting past its first write.
  process.kill(plant.pid, 'SIGSTOP');
  await edge.kill();
  edge = await edge.restart();
  await logs('Still armed: tank-6');
  expect(await edge.stop()).toBe(0);
  edge = await edge.restart();
  await logs('Still armed: tank-6');
  await expect.poll(localLog, { intervals: [2_000, 500] }).toMatch(/Local hold of tank-6[^]*It has not ended\n$/);
  await edge.kill();
  process.kill(plant.pid, 'SIGCONT');
  edge = await edge.restart();
  await logs('The local hold has ended');
  await expect.poll(() => writesTo('tank-6/ag.SP'), SOON).toMatchObject([{ value: 20 }]);
  proxy.release();

  await expect.poll(async () => (await operator.batch(batch)).state, SOON).toBe('Held');
  await reachable(operator, 'tank-6');
  expect(sinceShut('tank-6')).toMatchObject([{ value: false }]);
  expect((await operator.post(`/batches/${batch}/commands`, { command: 'Restart' })).status).toBe(200);
  await expect.poll(async () => (await operator.batch(batch)).state, SOON).toBe('Complete');
  await expectFull('tank-6');
  const journal: { type: string; kind?: string }[] = await operator.items(`/batches/${batch}/journal`);
  expect(journal.filter(({ type }) => type === 'message')).toMatchObject([{ edge: { name: 'line', unit: 'tank-6' } }]);
  expect(journal.filter(({ type }) => type === 'alarm')).toMatchObject([{ kind: 'partition' }]);
  const record = JSON.stringify((await operator.get(`/batches/${batch}/record`)).body);
  expect(record).toMatch(/lost the server[^]*inlet shut/);
  expect((await phaseline(['verify', '--data', server.data])).code).toBe(0);
});

test('only a system token gets in, and a runtime whose token is revoked makes its unit safe', async () => {
  const person = await phaseline(['token', 'create', 'desk', '--role', 'operator', '--data', server.data]);
  const refusals = { 'The token is not valid': 'made-up', 'an edge runtime needs: system': person.stdout };
  await Promise.all(
    Object.entries(refusals).map(async ([reason, token]) => {
      const other = launch(['edge', '--server', server.url, '--data', temporaryFolder()], { PHASELINE_TOKEN: token });
      await expect.poll(other.log, SOON).toContain(reason);
      expect([await other.stop(), other.output()]).toEqual([0, '']);
    }),
  );
  await reachable(operator, 'tank-7');
  await midFill('fallback', 'tank-7');
  await phaseline(['token', 'revoke', 'line', '--data', server.data]);
  await expect.poll(() => sinceShut('tank-7'), SOON).toHaveLength(1);
  await expect.poll(edge.log, SOON).toContain('The token is not valid');
});
