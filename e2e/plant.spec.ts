/** A server, an edge runtime and `phaseline plant` as three processes, which all the tests here share. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { Client, signedBy } from './support/api-client.ts';
import { startEdge, type RunningEdge } from './support/edge.ts';
import { approve, reachable, startPlant, type RunningPlant } from './support/plant.ts';
import { phaseline, startServer, temporaryFolder, type RunningServer } from './support/server.ts';

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
const EXAMPLES = ['mixer-1', 'reactor-1', 'skid-1'];
const [STUBBORN = '', WASHER = '', ...PHASES] = read('support/awkward-plant.yaml').split(/^---\n/m);
/** The server itself is the client of a `direct` unit. */
const ROUTES = ['edge', 'direct'];
const WASHERS = ROUTES.flatMap((route) => ['kept', 'lost', 'frozen', 'down'].map((name) => `${name}-${route}`));
const DOCUMENTS = [
  ...EXAMPLES.map((unit) => read(`../examples/units/${unit}.yaml`)),
  STUBBORN,
  ...WASHERS.map((unit) => WASHER.replace('name: washer', `name: ${unit}`)),
].join('---\n');
const BEHIND_EDGE = /^ +edge:\n( +)name: line\n/m;

const folder = temporaryFolder();
const retained = join(folder, 'plant');
let server: RunningServer;
let plant: RunningPlant;
let edge: RunningEdge;
let operator: Client;
let authorToken: string;

test.describe.configure({ mode: 'serial' });

function apply(name: string, yaml: string) {
  writeFileSync(join(folder, name), yaml);
  return phaseline(['apply', join(folder, name), '--server', server.url], { env: { PHASELINE_TOKEN: authorToken } });
}

/** No test here parts the server from the edge runtime, and the long heartbeat keeps a busy machine from doing so. */
function connectedUnits(): string[] {
  return plant.units
    .split(/^---\n/m)
    .map((unit) => unit.replace(BEHIND_EDGE, unit.includes('-direct\n') ? '' : '$&$1heartbeatSeconds: 60\n'));
}

test.beforeAll(async () => {
  test.setTimeout(240_000);
  const starting = startPlant({ documents: DOCUMENTS, edge: 'line', data: retained, speed: 3 });
  server = await startServer();
  [plant, edge, operator, { stdout: authorToken }] = await Promise.all([
    starting,
    startEdge(server, 'line'),
    Client.signIn(server.url, 'operator'),
    phaseline(['token', 'create', 'setup', '--role', 'author', '--data', server.data]),
  ]);
  const { stdout, stderr } = await apply('connected.yaml', [...connectedUnits(), ...PHASES].join('---\n'));
  const saved = [...stdout.matchAll(/^Saved (\w+) (\S+) as version (\d+)$/gm)];
  expect(saved, stdout + stderr).toHaveLength(15);
  for (const [, kind = '', name = '', version] of saved) await approve(operator, kind, name, Number(version));
  await approve(operator, 'Recipe', 'buffered-product');
  await approve(operator, 'PhaseTemplate', 'filter-load');
  await reachable(operator, ...EXAMPLES, 'stubborn', ...WASHERS);
});

test.afterAll(() => Promise.all([edge.kill(), plant.kill(), server.kill()]));

const writesTo = (prefix: string) =>
  plant
    .writes()
    .filter(({ address }) => address.startsWith(prefix))
    .map(({ address, value }) => `${address.slice(prefix.length)}=${JSON.stringify(value)}`);
const alarmsOf = async (id: string) => (await operator.journal(id, 'alarm')).map(({ kind }: { kind: string }) => kind);
const soon = <Value>(look: () => Promise<Value> | Value) => expect.poll(look, { timeout: 60_000, intervals: [100] });

async function answer(text: string, value: unknown, phase?: string): Promise<string> {
  const open = async () =>
    (await operator.items('/prompts')).find(
      (prompt: { text: string; phase: string }) =>
        prompt.text.includes(text) && prompt.phase === (phase ?? prompt.phase),
    );
  await soon(open).toBeDefined();
  const { id } = await open();
  expect((await operator.post(`/prompts/${id}/answer`, { value, ...signedBy('operator') })).status).toBe(200);
  return id;
}

test('the demo recipe runs to Complete through the plant and the edge runtime', async () => {
  const smallest = { buffer_volume: 200, concentrate: 5, mix_time: 1, reaction_temperature: 30, reaction_time: 1 };
  const batch = await operator.startBatch('buffered-product', 'mixer-1', 'L-1', smallest);
  const lab = await Client.withToken(server, 'system');
  expect((await lab.post('/results', { batch, name: 'assay', value: 99, unit: '%' })).status).toBeLessThan(300);
  await answer('concentrate drum', true);
  await answer('Scan the label', 'S-1');
  const weighed = await answer('Net mass', 100);
  expect((await operator.post(`/prompts/${weighed}/countersign`, signedBy('supervisor'))).status).toBe(200);
  await soon(async () => (await operator.batch(batch)).status).toMatchObject({ state: 'Complete' });

  expect(await operator.items('/alarms')).toEqual([]);
  expect((await operator.get('/units/reactor-1')).body).toMatchObject({ simulated: false, link: { edge: 'line' } });
  for (const valve of ['mixer-1/XV101', 'mixer-1/XV103', 'reactor-1/XV204', 'reactor-1/XV202'])
    expect(writesTo(`${valve}.`).slice(-2), valve).toEqual(['CMD=true', 'CMD=false']);
  expect(writesTo('reactor-1/P203.')).toEqual(['ZERO=true', 'CMD=true', 'CMD=false']);
});

test('a phase calls a method, and takes an MTP service through its handshake', async () => {
  const id = await operator.start('filter-load', 'skid-1', { pressure: 2 });
  await operator.reaches(id, 'Complete');
  expect((await operator.status(id)).outputs).toEqual({ pressure_drop: 12.5 });
  const settings = ['ProcedureExt=1', 'pressure.VExt=2', 'ProcParamApplyExt=true'];
  const [ofSet, ofCommand] = [
    ['StateAutOp=true', 'SrcExtOp=true', ...settings],
    [...settings, 'CommandExt=4'],
  ];
  expect(writesTo('skid-1/filter.')).toEqual([...ofSet, ...ofCommand]);
});

for (const [what, refusal, cause] of [
  ['purge', 'a method that fails', /purge.*BadDeviceFailure/],
  ['willing', 'an MTP command that is not enabled', /Unhold is not enabled.*Idle/],
  ['deaf', 'an MTP command that is ignored', /Start was ignored.*Idle/],
] as const) {
  test(`${refusal} is a fault that says why`, async () => {
    const id = await operator.start('ask', 'stubborn', { what });
    await operator.reaches(id, 'Held');
    expect((await operator.status(id)).message).toMatch(cause);
    expect(await alarmsOf(id)).toEqual(['action-fault']);
    await operator.command(id, 'Abort');
    await operator.reaches(id, 'Aborted');
  });
}

test('apply sends only what has changed, and places an error in its file', async () => {
  expect(await apply('same.yaml', PHASES.join('---\n'))).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Nothing to save/),
  });
  const broken = PHASES.join('---\n').replace("MESSAGE('ready')", "MASSAGE('ready')");
  const line = broken.split('\n').findIndex((text) => text.includes('MASSAGE')) + 1;
  const { code, stdout, stderr } = await apply('broken.yaml', broken);
  expect([code, stderr]).toEqual([1, 'phaseline: Nothing was saved\n']);
  expect(stdout).toContain(`broken.yaml:${line}:`);
});

/** One outage serves all of these, since each start of an OPC UA server takes seconds. */
test.describe('the OPC UA server goes away', () => {
  const phaseOn: Record<string, string> = {};
  const onBothRoutes = (story: (id: string, unit: string) => Promise<void>, washer: string) =>
    Promise.all(ROUTES.map((route) => story(phaseOn[`${washer}-${route}`]!, `${washer}-${route}`)));
  const washes = (unit: string) => /^(kept|lost)/.test(unit);
  const tagsOf = async (path: string) => (await operator.get(path)).body.tags;

  test('while it is frozen, its last values are neither shown nor used', async () => {
    for (const unit of WASHERS) phaseOn[unit] = await operator.start(washes(unit) ? 'wash' : 'check', unit);
    for (const unit of WASHERS.filter(washes))
      await soon(async () => (await operator.status(phaseOn[unit]!)).sfcStatus.activeSteps).toMatchObject([
        { name: 'wash', actionDone: true },
      ]);
    await soon(() => tagsOf('/units/frozen-edge')).toMatchObject([{ value: false }, { value: true }, { value: false }]);

    // The connection stays open, so only the silence tells.
    process.kill(plant.pid, 'SIGSTOP');
    await onBothRoutes(async (id, unit) => {
      const unread = { value: null, reason: expect.stringMatching(/stale/) };
      await soon(() => tagsOf(`/units/${unit}`)).toMatchObject([unread, unread, unread]);
      expect(await tagsOf(`/phases/${id}`)).toMatchObject([{ value: null }]);
      await answer('Now?', true, id);
      await operator.reaches(id, 'Held');
      expect((await operator.status(id)).message).toMatch(/probe\.READY.*stale/);
      expect(await operator.messages(id)).toEqual([]);
    }, 'frozen');
  });

  test('left down, it holds the phase with the cause', async () => {
    await plant.kill();
    await onBothRoutes(async (id, unit) => {
      await soon(async () => (await operator.get(`/units/${unit}`)).body.link.problem).toContain(
        'nothing listens there',
      );
      await answer('Now?', true, id);
      await operator.reaches(id, 'Held');
      expect((await operator.status(id)).message).toMatch(/probe\.READY.*nothing listens there/);
      expect((await operator.command(id, 'Restart')).body).toMatchObject({ status: 409, code: 'unit-unreachable' });
    }, 'down');
  });

  test('its restart is a blip to a running guard', async () => {
    const file = join(retained, 'plant.json');
    const units: [string, unknown][] = JSON.parse(readFileSync(file, 'utf8'));
    writeFileSync(file, JSON.stringify(units.filter(([name]) => !name.startsWith('lost'))));
    plant = await plant.restart({ documents: DOCUMENTS.replaceAll("CLEAN', FALSE", "CLEAN', TRUE") });
    await onBothRoutes(async (id, unit) => {
      await soon(() => operator.status(id)).toMatchObject({ state: 'Complete' });
      expect(await alarmsOf(id)).toEqual([]);
      await soon(() => writesTo(`${unit}/`)).toEqual(['pump.CMD=false']);
    }, 'kept');
  });

  test('a written value that the restart lost holds the phase, though its guard is true', async () => {
    await onBothRoutes(async (id, unit) => {
      await operator.reaches(id, 'Held');
      expect((await operator.status(id)).message).toContain('pump.CMD was written TRUE and is FALSE');
      expect((await operator.status(id)).sfcStatus.activeSteps).toMatchObject([{ name: 'wash' }]);
      expect(await alarmsOf(id)).toEqual(['posture-lost']);
      expect((await operator.command(id, 'Restart')).status).toBe(200);
      await operator.reaches(id, 'Complete');
      // By the safe-state chart on the Hold, by the restarting chart, and by the last step.
      await soon(() => writesTo(`${unit}/pump.`)).toEqual(['CMD=false', 'CMD=true', 'CMD=false']);
    }, 'lost');
  });
});
