import { describe, expect, it } from 'vitest';
import { JOB_STATUS, unitsNamed, variantOf, type JobConfiguration } from '../../../engine/jobs/index.ts';
import { orderOf, SCOPE, Station } from '../../testing/station.ts';
import { DOCUMENTS_SCHEMA } from '../processor/work-masters.ts';

function carrying(id: string, documents: unknown): JobConfiguration {
  return { kind: 'workmaster', id, value: { id, dataSchema: DOCUMENTS_SCHEMA, data: JSON.stringify(documents) } };
}

function saying(actionST: string): object[] {
  const head = (kind: string, name: string) => ({ apiVersion: 'phaseline/v1', kind, metadata: { name } });
  const steps = [{ name: 'say', templateRef: { kind: 'PhaseTemplate', name: 'say' } }];
  return [
    { ...head('Recipe', 'greet'), spec: { procedure: { initialStep: 'say', steps } } },
    { ...head('PhaseTemplate', 'say'), spec: { actionChart: { initialStep: 'a', steps: [{ name: 'a', actionST }] } } },
  ];
}

describe('from order to batch', () => {
  it('starts orders by priority, then age, as their unit comes free, and none before its time', async () => {
    const mes = await Station.open();
    const { rig } = mes;
    await mes.run('first');
    const startTime = new Date(rig.clock.wallMs + 20_000).toISOString();
    await mes.send('StoreAndStart', 'old');
    await mes.send('StoreAndStart', 'young');
    await mes.send('StoreAndStart', { ...orderOf('urgent'), priority: 5 });
    await mes.send('StoreAndStart', { ...orderOf('later'), priority: 9, startTime });
    await rig.pass(200);
    expect((await mes.order('young')).waiting).toBe('Waiting for a unit: tank is in use by lot first of fill-twice');
    expect((await mes.order('later')).waiting).toContain(startTime);
    expect(rig.queue('tank')).toEqual([]);

    await rig.crash(0);
    const running = async () =>
      (await mes.jobs.orders({ states: ['Running'], limit: 9 })).items.map(({ order }) => order.id);
    for (const id of ['first', 'urgent', 'old', 'young']) {
      expect(await running()).toEqual([id]);
      await mes.send('Abort', id);
      await rig.pass(1_000);
    }
    expect(await running()).toEqual([]);
    await rig.pass(16_000);
    expect(await running()).toEqual(['later']);
  });

  it("fills the recipe's parameters, names the lot, and runs on the equipment that the order asks for", async () => {
    const mes = await Station.open();
    const id = 'fill-and-weigh';
    await mes.configure({ kind: 'workmaster', id, value: { id, parameters: orderOf('', id, 3).parameters } });
    await mes.configure({ kind: 'equipment', id: 'lab', value: { id: 'lab' } });
    const plain = await mes.rig.batch(await mes.run(orderOf('A', id)));
    expect(plain).toMatchObject({ lotId: 'A', jobOrderId: 'A', scope: SCOPE, status: { parameters: { seconds: 3 } } });
    await mes.send('Abort', 'A');

    const materials = [
      { use: 'material consumed', materialLotId: 'W-1' },
      { use: 'material produced', materialLotId: 'P-7' },
    ];
    const batch = await mes.run({ ...orderOf('B', id, 1), materials, equipment: [{ id: 'lab' }] });
    await mes.rig.pass(2_000);
    expect(await mes.rig.batch(batch)).toMatchObject({
      lotId: 'P-7',
      status: { parameters: { seconds: 1 }, units: ['lab'] },
    });
    await mes.send('Abort', 'B');

    await mes.send('Store', orderOf('C', id));
    await mes.configure({ kind: 'workmaster', id, value: { id } }, { remove: true });
    await mes.send('Start', 'C');
    await mes.rig.pass(600);
    expect((await mes.order('C')).waiting).toBe(`The scope no longer has the Work Master ${id}`);
    await mes.configure({ kind: 'workmaster', id, value: { id, parameters: orderOf('', id, 4).parameters } });
    await mes.rig.pass(600);
    expect((await mes.rig.batch((await mes.order('C')).batch ?? '')).status.parameters).toEqual({ seconds: 4 });
  });

  it('says why an order cannot start, lets others pass it, and starts it once that is mended', async () => {
    const mes = await Station.open();
    const inMinutes = [{ id: 'seconds', value: variantOf(2), engineeringUnits: unitsNamed('min') }];
    await mes.rig.save(`
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: timed }
spec:
  parameters: [{ name: seconds, type: REAL, default: 1, unit: s }]
  procedure: { initialStep: a, steps: [{ name: a, templateRef: { kind: PhaseTemplate, name: fill }, unit: feeder }] }`);
    for (const id of ['absent', 'timed']) await mes.configure({ kind: 'workmaster', id, value: { id } });
    const stuck = [
      [{ id: 'none' }, 'names no Work Master'],
      [orderOf('absent', 'absent'), 'no Recipe named absent'],
      [orderOf('outside', 'timed'), `feeder is not in the scope ${SCOPE}`],
      [orderOf('long', 'fill-and-weigh', 999), 'Parameter "seconds"'],
    ] as const;
    for (const [order] of stuck) await mes.send('StoreAndStart', order);
    await mes.run(orderOf('good', 'fill-and-weigh'));
    for (const [{ id }, reason] of stuck) expect((await mes.order(id)).waiting).toContain(reason);

    await mes.send('Abort', 'good');
    await mes.send('Update', orderOf('long', 'fill-and-weigh', 9));
    await mes.rig.pass(600);
    expect(await mes.state('long')).toBe('Running');

    await mes.rig.save(`{ apiVersion: phaseline/v1, kind: Unit, metadata: { name: feeder },
      spec: { class: vessel, scope: ${SCOPE}, cmRoles: { inlet: tank/xv }, simulation: {} } }`);
    await mes.send('StoreAndStart', { ...orderOf('minutes', 'timed'), parameters: inMinutes });
    await mes.send('Abort', 'long');
    await mes.rig.pass(600);
    expect(await mes.state('outside')).toBe('Running');
    expect((await mes.order('minutes')).waiting).toContain('given in min, and the recipe takes it in s');
  });

  it('runs the versions that an extended Work Master carried, and admits nothing else from it', async () => {
    const mes = await Station.open();
    const configured = [
      ['one', 'one'],
      ['two', 'two'],
      ['two', 'two'],
    ].map(([id = '', text]) => mes.configure(carrying(id, saying(`MESSAGE('${text}');`))));
    expect(await mes.send('Store', orderOf('behind', 'two'))).toBe('Success');
    await Promise.all(configured);
    expect(mes.rig.sql(`select name, version from documents where author = 'mes' order by name, version`)).toEqual([
      { name: 'greet', version: 1 },
      { name: 'say', version: 1 },
      { name: 'say', version: 2 },
    ]);
    for (const id of ['one', 'two']) expect(await mes.rig.messages(await mes.run(orderOf(id, id)))).toEqual([id]);

    const unit = { apiVersion: 'phaseline/v1', kind: 'Unit', metadata: { name: 'tank' }, spec: {} };
    for (const [documents, reason] of [
      [saying('MESSAGE(;'), 'say.json'],
      [[...saying(''), unit], 'not the Unit tank'],
      [saying('').slice(1), 'must hold one Recipe'],
      [{}, 'not a JSON array'],
    ] as const) {
      const outcome = await mes.configure(carrying('bad', documents));
      expect(outcome).toEqual({ status: JOB_STATUS.InvalidRequest, reason: expect.stringContaining(reason) as string });
    }
    expect(await mes.send('Store', orderOf('C', 'bad'))).toBe('UnableToAccept');
  });

  it('makes no batch of an order that changes while its start is on the way to the store', async () => {
    const mes = await Station.open();
    const { rig } = mes;
    for (const operation of ['RevokeStart', 'Cancel', 'Abort', 'Update'] as const) {
      await mes.send('StoreAndStart', orderOf(operation, 'fill-and-weigh', 1));
      const start = rig.stallNextCommit();
      const passing = rig.pass(100);
      await start.reached;
      expect(await mes.send(operation, orderOf(operation, 'fill-and-weigh', 7))).toBe('Success');
      start.release();
      await passing;
      expect([mes.batchesOf(operation), rig.owner('tank'), rig.tag('tank/xv.CMD')]).toEqual([[], undefined, false]);
    }
    await rig.pass(200);
    expect((await rig.batch((await mes.order('Update')).batch ?? '')).status.parameters).toEqual({ seconds: 7 });
    expect(await mes.send('RevokeStart', 'Update')).toBe('InvalidStatus');
    expect(await rig.verify()).toMatchObject({ faults: [] });
  });
});
