import { expect, test } from 'vitest';
import { unitViews } from '../records/live.ts';
import { RIG_YAML, Rig } from '../testing/rig.ts';
import { SCOPE, Station } from '../testing/station.ts';

const VALVE = 'tank/xv.CMD';
const [SIMULATED_TANK = ''] = RIG_YAML.split('---');
const endpointOf = (port: number) => `opc.tcp://127.0.0.1:${port}`;

function realTank(port = 1): string {
  const connection = `connection: { endpoint: '${endpointOf(port)}', security: None, namespace: 'urn:rig' }`;
  return SIMULATED_TANK.replace(/simulation:.*/s, `scope: ${SCOPE}\n  ${connection}\n`);
}

const TOP_UP = `
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: top-up }
spec:
  cmRoles: [inlet, level]
  actionChart:
    initialStep: open
    steps:
      - { name: open, actionST: "WRITE('inlet.CMD', TRUE);" }
      - { name: shut, actionST: "WRITE('inlet.CMD', FALSE);" }
    transitions: [{ from: open, to: shut, conditionST: "READ('level.PV') >= 10.0" }]
`;

async function connect(rig: Rig, ...templates: string[]): Promise<Rig> {
  await rig.save(`${realTank()}---${TOP_UP}`);
  await rig.decide('approve', 'Unit', 'tank');
  for (const template of templates) await rig.decide('approve', 'PhaseTemplate', template);
  return rig;
}

function tankOf({ site }: Rig) {
  return unitViews(site.host, site.plant).find(({ name }) => name === 'tank');
}

test('only an approved version is connected, no draft displaces it, and the next waits for the unit to be free', async () => {
  const rig = await Rig.open();
  const { controller } = rig;
  const madeForSimulation = await rig.create('fill', 'tank');
  await rig.decide('approve', 'Unit', 'tank');
  await rig.decide('approve', 'PhaseTemplate', 'fill');
  await rig.save(realTank(1));
  await expect(rig.create('fill', 'tank')).rejects.toThrow('Not approved: version 2 of Unit tank');
  await rig.crash(0);
  expect(controller.endpoints).toEqual([]);
  expect(tankOf(rig)?.link?.problem).toContain('no approved version');

  await rig.decide('approve', 'Unit', 'tank');
  await expect(rig.command(madeForSimulation, 'Start')).rejects.toMatchObject({ code: 'unit-changed' });
  await rig.save(SIMULATED_TANK);
  const madeForFirst = await rig.create('fill', 'tank');
  const run = await rig.start('fill', 'tank', { seconds: 3 });
  await rig.save(realTank(2));
  await rig.decide('approve', 'Unit', 'tank');
  await rig.decide('retire', 'Unit', 'tank', 2);
  await rig.crash(0);
  await rig.pass(1_000);
  expect(controller.endpoints).toEqual([endpointOf(1)]);

  await rig.pass(3_000);
  expect(await rig.state(run)).toBe('Complete');
  expect(controller.received).toEqual([`${VALVE} true`, `${VALVE} false`]);
  expect(controller.endpoints).toEqual([endpointOf(2)]);
  await expect(rig.command(madeForFirst, 'Start')).rejects.toMatchObject({ code: 'unit-changed' });

  for (const port of [1, 2])
    await rig.site.plant.probe({ connection: { endpoint: endpointOf(port), security: 'None' } });
  expect(controller.probes).toEqual([false, true]);
  for (const version of [1, 3, 4]) await rig.decide('retire', 'Unit', 'tank', version);
  expect(controller.endpoints).toEqual([]);
});

test('a write that waits in the driver is not sent once its tenure is over, and a simulated phase calls no real service', async () => {
  const rig = await connect(await Rig.open(), 'fill', 'flush');
  const onBench = await rig.start('flush', 'bench');
  await rig.pass(200);
  expect(await rig.state(onBench)).toBe('Held');
  const onTank = await rig.start('flush', 'tank');
  await rig.pass(200);
  expect((await rig.status(onTank)).outputs).toEqual({ litres: 7 });

  const release = rig.controller.delay();
  await rig.start('fill', 'tank');
  await rig.pass(200);
  rig.onNextCommit(() => Promise.reject(new Error('disk full')));
  await rig.create('fill', 'tank').catch(() => {});
  release();
  await rig.pass(500);
  expect(rig.controller.received).toEqual(['tank/flush']);
});

test('a phase on real equipment gets no answer from a simulated service, even by a name that it works out', async () => {
  const rig = await connect(await Rig.open());
  await rig.save(SIMULATED_TANK.replace('name: tank', 'name: twin'));
  await rig.save(
    RIG_YAML.split('---')
      .at(-1)!
      .replace("litres := CALL_SERVICE('tank'", "skid := 'twin'; litres := CALL_SERVICE(skid"),
  );
  await rig.decide('approve', 'PhaseTemplate', 'flush');
  const run = await rig.start('flush', 'tank');
  await rig.pass(6_000);
  expect(await rig.status(run)).toMatchObject({ state: 'Held', message: expect.stringContaining('with a connection') });
});

test('a look at a server is on the audit trail once an hour for each user', async () => {
  const rig = await Rig.open();
  const look = (actor: string) => rig.site.probes.record(actor, { endpoint: endpointOf(1), security: 'None' });
  const recorded = () => rig.sql("select 1 from siteChain where entry like '%equipment-probed%'").length;
  await Promise.all([look('author'), look('author'), look('admin')]);
  expect(recorded()).toBe(2);
  rig.clock.jump(3_600_000);
  await look('author');
  expect(recorded()).toBe(3);
});

test('a restart of the controller is a blip, lost outputs hold the phase, and so does leaving it down', async () => {
  const rig = await connect(await Rig.open(), 'top-up');
  const { controller } = rig;
  const blip = async (meanwhile = () => {}) => {
    controller.goDown();
    await rig.pass(3_000);
    meanwhile();
    controller.comeUp();
    await rig.pass(1_000);
  };
  const run = await rig.start('top-up', 'tank');
  await rig.pass(500);
  await blip(() =>
    expect(tankOf(rig)?.tags[1]).toMatchObject({ value: null, reason: 'the controller does not answer' }),
  );
  expect([await rig.state(run), await rig.alarms()]).toEqual(['Running', []]);

  await blip(() => controller.tags.clear());
  expect(await rig.state(run)).toBe('Held');
  expect(await rig.alarms()).toMatchObject([{ kind: 'posture-lost', priority: 'high' }]);
  await rig.command(run, 'Restart');
  await rig.pass(1_000);
  expect(await rig.state(run)).toBe('Running');

  controller.goDown();
  await rig.pass(121_000);
  expect(await rig.status(run)).toMatchObject({ state: 'Held', message: expect.stringContaining('does not answer') });
  await expect(rig.command(run, 'Restart')).rejects.toThrow('Unit tank cannot be reached: the controller does not');
});

test('Start waits for a first connection and is refused without one, and an order waits and says why', async () => {
  const station = await Station.open();
  const { rig } = station;
  rig.controller.goDown();
  await connect(rig, 'fill');
  const run = await rig.create('fill', 'tank', { seconds: 0 });
  const started = rig.command(run, 'Start');
  await rig.pass(2_000);
  rig.controller.comeUp();
  await rig.pass(100);
  await started;
  await rig.pass(1_000);
  expect(await rig.state(run)).toBe('Complete');

  await rig.decide('approve', 'Recipe', 'fill-twice');
  rig.controller.goDown();
  await rig.pass(15_000);
  await expect(rig.startBatch('fill-twice', 'tank')).rejects.toMatchObject({ code: 'unit-unreachable' });
  await expect(station.run('J1')).rejects.toThrow('Unit tank cannot be reached');
  rig.controller.comeUp();
  await rig.pass(600);
  expect(await station.state('J1')).toBe('Running');
});
