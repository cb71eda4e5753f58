/** Three nodes, an edge runtime and a plant as real processes, and the loss of the nodes that own fills. */
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { Client } from './support/api-client.ts';
import { startCluster, type TestCluster } from './support/cluster.ts';
import { startEdge, type RunningEdge } from './support/edge.ts';
import { reachable, saveApproved, startPlant, type RunningPlant } from './support/plant.ts';
import { query } from './support/postgres.ts';
import type { RunningServer } from './support/server.ts';

const LINE = readFileSync(new URL('../server/edge/testing/line.yaml', import.meta.url), 'utf8');
const [STAGED, , TANK = ''] = LINE.split('---\n');
/** One time-out outlasts any failover, and the other none. */
const HEARTBEAT_SECONDS = { 'killed-long': 120, 'killed-short': 5, 'frozen-long': 120, 'frozen-short': 5 };
const UNITS = Object.keys(HEARTBEAT_SECONDS);
const SOON = { intervals: [100], timeout: 60_000 };

let cluster: TestCluster;
let plant: RunningPlant;
let edge: RunningEdge;

test.beforeAll(async () => {
  const documents = UNITS.map((unit) => TANK.replace('name: tank', `name: ${unit}`)).join('---\n');
  [cluster, plant] = await Promise.all([startCluster(), startPlant({ documents, edge: 'line' })]);
  edge = await startEdge(cluster.node(0), 'line', { env: cluster.env });
  const seconds = Object.values(HEARTBEAT_SECONDS);
  const units = plant.units.replace(
    /^( +)name: line\n/gm,
    (line, indent: string) => `${line}${indent}heartbeatSeconds: ${seconds.shift()}\n`,
  );
  await saveApproved(await Client.signIn(cluster.node(0).url, 'author'), [STAGED, units].join('---\n'));
});

test.afterAll(() => Promise.all([edge.kill(), plant.kill(), cluster.close()]));

async function ownerOf(run: string): Promise<string | undefined> {
  const text = 'select url from runs join nodes on nodes.id = runs.owner where runs.id = $1';
  return (await query<{ url: string }>(cluster.databaseUrl, text, [run]))[0]?.url;
}

function valveOf(unit: string): unknown[] {
  return plant.writes().flatMap(({ address, value }) => (address === `${unit}/xv.CMD` ? [value] : []));
}

/** New runs go to each node in turn. The fill opens its valve again and again, and never gets past half. */
async function fillOn(node: RunningServer, operator: Client, unit: string): Promise<string> {
  let id = '';
  await expect
    .poll(async () => {
      ({ id } = (await operator.post('/phases', { template: 'staged-fill', unit })).body);
      return ownerOf(id);
    }, SOON)
    .toBe(node.url);
  expect((await operator.command(id, 'Start')).status).toBe(200);
  await expect
    .poll(async () => (await operator.get(`/units/${unit}`)).body, SOON)
    .toMatchObject({ link: { armed: 'holdingChart' }, tags: [{ value: true }, { value: 5 }, {}, {}] });
  return id;
}

test('a runtime that was given one node follows its runs when the others are killed or frozen', async () => {
  const [first, killed, frozen] = [cluster.node(0), cluster.node(1), cluster.node(2)];
  const operator = await Client.signIn(first.url, 'operator');
  const atFrozen = new Client(frozen.url, operator.headers);
  for (const { url } of cluster.nodes) await reachable(new Client(url, operator.headers), ...UNITS);
  const runs = new Map<string, string>();
  for (const unit of UNITS) runs.set(unit, await fillOn(unit.startsWith('killed') ? killed : frozen, operator, unit));
  const fills = (kind: string) => [...runs].filter(([unit]) => unit.endsWith(kind));

  process.kill(frozen.pid, 'SIGSTOP');
  await killed.kill();
  for (const id of runs.values()) await expect.poll(() => ownerOf(id), SOON).toBe(first.url);

  await test.step('a failover that is slower than the time-out is a partition', async () => {
    for (const [unit, id] of fills('short')) {
      await operator.reaches(id, 'Held');
      await reachable(operator, unit);
      expect(await operator.journal(id, 'local-hold')).toMatchObject([{ runtime: 'line' }]);
      expect(await operator.journal(id, 'alarm')).toMatchObject([{ kind: 'partition' }]);
      expect([await operator.messages(id), valveOf(unit).at(-1)]).toEqual([['inlet shut'], false]);
    }
  });

  await test.step('one that is faster goes on with no hold', async () => {
    for (const [unit, id] of fills('long')) {
      const before = valveOf(unit).length;
      await expect.poll(() => valveOf(unit).length, SOON).toBeGreaterThan(before + 1);
      expect([(await operator.status(id)).state, await operator.journal(id, 'alarm')]).toEqual(['Running', []]);
      expect(valveOf(unit)).not.toContain(false);
    }
  });

  await test.step('the thawed node, which was about to open the valves, changes nothing', async () => {
    for (const [unit, id] of fills('long')) {
      await operator.command(id, 'Hold');
      await operator.reaches(id, 'Held');
      await expect.poll(() => valveOf(unit).at(-1), SOON).toBe(false);
    }
    for (const unit of UNITS)
      await expect.poll(() => plant.writes().map(({ address }) => address)).toContain(`${unit}/ag.SP`);
    const before = plant.writes();
    process.kill(frozen.pid, 'SIGCONT');
    await expect.poll(() => frozen.log(), SOON).toMatch(/lease/);
    await reachable(atFrozen, ...UNITS);
    expect(plant.writes()).toEqual(before);
  });

  for (const id of runs.values()) expect((await atFrozen.command(id, 'Restart')).status).toBe(200);
  for (const [unit, id] of runs) {
    await operator.reaches(id, 'Complete');
    expect(await operator.journal(id, 'local-hold')).toHaveLength(unit.endsWith('short') ? 1 : 0);
  }
});
