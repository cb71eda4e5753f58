import { describe, expect, it } from 'vitest';
import { JOB_STATUS, type JobConfiguration, type JobOrder } from '../../../engine/jobs/index.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { fromJson } from '../../store/schema.ts';
import { orderOf, SCOPE, Station } from '../../testing/station.ts';
import { EVERY_CHECK, orderLimit, unlisted } from './acceptance.ts';

const limitOf = (maxDownloadableJobOrders: number): JobConfiguration => ({
  kind: 'jobacceptance',
  id: '',
  value: { maxDownloadableJobOrders },
});

function chained({ rig }: Station, type: string): unknown[] {
  const rows = rig.sql('select entry from "siteChain" where entry like ? order by seq', `%"type":"${type}"%`);
  return (rows as { entry: string }[]).map(({ entry }) => fromJson(entry));
}

describe('orders', () => {
  it('takes calls that are in flight together in their order, and numbers every change', async () => {
    const mes = await Station.open();
    const sent = (['Store', 'Store', 'Start', 'Update', 'RevokeStart', 'Pause', 'Abort', 'Cancel'] as const).map(
      (operation) => mes.send(operation, 'A'),
    );
    const seen = mes.jobs.responseById(SCOPE, 'A');
    expect((await Promise.all(sent)).join(' ')).toBe(
      'Success UnableToAccept Success Success Success InvalidStatus Success InvalidStatus',
    );
    expect((await seen).response?.state).toBe('Aborted');
    expect(await mes.jobs.index(SCOPE)).toEqual([{ jobOrderId: 'A', state: 'Aborted', hasResult: true }]);
    expect(await mes.send('Clear', 'A')).toBe('Success');

    const changes = await mes.jobs.changes(SCOPE, 0, 10);
    expect(changes.map(({ seq, cause, kind, event }) => [seq, cause, kind, event?.state])).toEqual([
      [1, 'Store', 'order', 'NotAllowedToStartReady'],
      [2, 'Start', 'progress', 'AllowedToStartReady'],
      [3, 'Update', 'order', 'AllowedToStartReady'],
      [4, 'RevokeStart', 'progress', 'NotAllowedToStartReady'],
      [5, 'Abort', 'progress', 'Aborted'],
      [6, 'Clear', 'removed', undefined],
    ]);
    expect(await mes.data('A')).toEqual({ BatchEndState: 'NotStarted', Disposition: 'Pending' });
    expect((await mes.jobs.responsesByState(SCOPE, ['Aborted'])).responses).toHaveLength(1);

    await mes.send('Store', 'A');
    expect(await mes.data('A'), "the earlier order's response").toEqual({});
    expect(await mes.rig.verify()).toMatchObject({ faults: [] });
  });

  it("puts each accepted command on the site's chain once, with its Comment", async () => {
    const mes = await Station.open();
    const store = { comment: 'Rush', delivery: { source: 'mes', id: '1' } };
    await mes.send('Store', 'A', store);
    await mes.send('Store', 'A', store);
    expect(await mes.send('Cancel', 'A', { comment: 'x'.repeat(LIMITS.stringBytes + 1) })).toBe('InvalidRequest');
    await mes.send('Cancel', 'A', { comment: 'Withdrawn' });
    await mes.run('B');
    await mes.send('Abort', 'B', { comment: 'Wrong drum' });
    expect(chained(mes, 'job-commanded')).toMatchObject([
      { actor: 'mes', scope: SCOPE, jobOrderId: 'A', operation: 'Store', comment: 'Rush' },
      { jobOrderId: 'A', operation: 'Cancel', comment: 'Withdrawn' },
      { jobOrderId: 'B', operation: 'StoreAndStart' },
      { jobOrderId: 'B', operation: 'Abort', comment: 'Wrong drum' },
    ]);
    expect(await mes.rig.verify()).toMatchObject({ faults: [] });
  });

  it('keeps an id to its scope, and refuses ids and scopes that could be no topic', async () => {
    const mes = await Station.open();
    await mes.send('Store', '__proto__');
    for (const operation of ['Store', 'Update', 'Start', 'Cancel'] as const)
      expect(await mes.send(operation, '__proto__', { scope: 'other' })).toBe('UnknownJobOrderId');
    expect((await mes.jobs.responseById('other', '__proto__')).status).toBe(JOB_STATUS.UnknownJobOrderId);
    expect(await mes.send('Store', 'a/b')).toBe('InvalidRequest');
    expect(await mes.send('Start', '')).toBe('InvalidRequest');
    expect(await mes.send('Start', 'a/b')).toBe('UnknownJobOrderId');
    for (const scope of ['', 'a..b', 'a.#', 'a.'.repeat(20) + 'a'])
      expect(await mes.send('Store', { id: 'B' }, { scope })).toBe('InvalidRequest');
    expect(await mes.send('Pause', '__proto__', { version: 'v1' })).toBe('InvalidCommand');
    expect((await mes.jobs.scopes()).map(({ scope, orders }) => [scope, orders])).toEqual([[SCOPE, 1]]);

    const scopes = Array.from({ length: LIMITS.scopes }, (_, index) => `s${index}`);
    await mes.rig.site.store.write('openJobScopes', scopes, '');
    expect((await mes.configure(limitOf(1), { scope: 'late' })).status).toBe(JOB_STATUS.UnableToAccept);
    expect(chained(mes, 'job-refused').at(-1)).toMatchObject({ scope: 'late', operation: 'config.jobacceptance' });
  });

  it('applies a duplicate once and answers it alike, also after a crash', async () => {
    const mes = await Station.open();
    const delivery = (id: string) => ({ delivery: { source: 'mes', id } });
    const early = await mes.call('Start', 'A', delivery('0'));
    const twice = [mes.send('Store', 'A', delivery('1')), mes.send('Store', 'A', delivery('1'))];
    expect(await Promise.all(twice)).toEqual(['Success', 'Success']);
    await mes.rig.crash(0);
    expect(await mes.call('Start', 'A', delivery('0'))).toEqual(early);
    await mes.send('Cancel', 'A');
    expect(await mes.send('Store', 'A', delivery('1'))).toBe('Success');
    expect(await mes.state('A')).toBeUndefined();
    expect(await mes.send('Store', 'A', { delivery: { source: 'another', id: '1' } })).toBe('Success');
    expect(await mes.state('A')).toBe('NotAllowedToStartReady');
  });

  it('trims the change stream and the refusals, and pages the orders', async () => {
    const mes = await Station.open();
    await mes.send('Store', 'first');
    mes.rig.sql('update "jobScopes" set head = ?', LIMITS.changesPerScope);
    await Promise.all(['second', 'third'].map((id) => mes.send('Store', id)));
    expect(await mes.jobs.scopes()).toMatchObject([
      { head: LIMITS.changesPerScope + 2, oldest: LIMITS.changesPerScope + 1 },
    ]);
    const page = await mes.jobs.orders({ scope: SCOPE, limit: 2 });
    const rest = await mes.jobs.orders({ scope: SCOPE, limit: 2, after: page.next ?? '' });
    expect([...page.items, ...rest.items].map(({ order }) => order.id)).toEqual(['first', 'second', 'third']);

    await mes.send('Start', 'old');
    mes.rig.sql(
      'insert into "jobRefusals" select ?, at, scope, operation, null, actor, status, reason, comment from "jobRefusals"',
      LIMITS.jobRefusals,
    );
    await mes.send('Start', 'new');
    expect((await mes.jobs.refusals({ limit: 9 })).items.map(({ jobOrderId }) => jobOrderId)).toEqual(['new', null]);
  });
});

describe('acceptance', () => {
  const CHECKS: [string, JobConfiguration, Partial<JobOrder>][] = [
    ['checkEquipmentId', { kind: 'equipment', id: 'x', value: { id: 'x' } }, { equipment: [{ id: 'x' }] }],
    ['checkPersonnelId', { kind: 'personnel', id: 'x', value: { id: 'x' } }, { personnel: [{ id: 'x' }] }],
    ['checkPhysicalAssetId', { kind: 'physicalasset', id: 'x', value: { id: 'x' } }, { physicalAssets: [{ id: 'x' }] }],
    ['checkMaterialClassId', { kind: 'materialclass', id: 'x', value: {} }, { materials: [{ materialClassId: 'x' }] }],
    [
      'checkMaterialDefinitionId',
      { kind: 'materialdefinition', id: 'x', value: {} },
      { materials: [{ materialDefinitionId: 'x' }] },
    ],
    ['checkWorkMaster', { kind: 'workmaster', id: 'x', value: { id: 'x' } }, { workMasters: [{ id: 'x' }] }],
  ];

  it("holds an order against each of the scope's lists, and says which check failed for which id", async () => {
    const mes = await Station.open();
    for (const [setting, entry, needs] of CHECKS) {
      const order = { id: setting, ...needs };
      expect(await mes.send('Store', order)).toBe('UnableToAccept');
      const [refusal] = (await mes.jobs.refusals({ jobOrderId: setting, limit: 1 })).items;
      expect(refusal?.reason).toMatch(new RegExp(`"x" .*${setting}`));
      await mes.configure(entry);
      expect(await mes.send('Store', order)).toBe('Success');
      await mes.configure(entry, { remove: true });
      expect(await mes.send('Update', order)).toBe('UnableToAccept');
      expect(await unlisted(order, { ...EVERY_CHECK, [setting]: false }, () => Promise.resolve(false))).toEqual([]);
    }
  });

  it("takes nothing under a scope's own 0, and anything under the site's", async () => {
    const mes = await Station.open();
    await mes.configure(limitOf(0));
    expect(await mes.send('Store', 'A')).toBe('UnableToAccept');
    void mes.configure(limitOf(1));
    const sent = [
      mes.send('Store', 'A'),
      mes.send('Store', 'B'),
      mes.send('Update', 'A'),
      mes.send('Cancel', 'A'),
      mes.send('Store', 'B'),
    ];
    expect((await Promise.all(sent)).join(' ')).toBe('Success UnableToAccept Success Success Success');
    await mes.configure(limitOf(1), { remove: true });
    expect(await mes.send('Store', orderOf('C'))).toBe('Success');

    const five = { ...EVERY_CHECK, maxDownloadableJobOrders: 5 };
    expect([orderLimit(undefined, five), orderLimit(9, five)]).toEqual([5, 9]);
    expect(orderLimit(undefined, { ...five, checkMaxDownloadableJobOrders: false })).toBeNull();
  });
});

describe('what the publisher keeps', () => {
  it('gives the lease to one holder, fences the one before, and never lowers a sequence', async () => {
    const { jobs, rig } = await Station.open();
    expect([
      await jobs.takeLease('a', 3_000),
      await jobs.takeLease('b', 3_000),
      await jobs.takeLease('a', 3_000),
    ]).toEqual([1, null, 1]);
    expect(await jobs.advancePublication(1, SCOPE, 0)).toBe(1);
    rig.clock.jump(3_000);
    expect(await jobs.lease()).toBeNull();
    expect(await jobs.takeLease('b', 3_000)).toBe(2);
    expect(await jobs.advancePublication(1, SCOPE, 0)).toBeNull();
    await jobs.resetPublication(SCOPE, 'admin');
    expect(await jobs.scopes()).toMatchObject([{ cursor: null, resets: 1, sequence: 1 }]);
    await jobs.releaseLease('b');
    expect(await jobs.takeLease('a', 3_000)).toBe(3);
    expect(await jobs.advancePublication(3, SCOPE, 0)).toBe(2);
  });

  it('raises one alarm of the site while its cause stands', async () => {
    const { jobs, rig } = await Station.open();
    await jobs.raiseAlarm('index', 'Too large');
    await jobs.raiseAlarm('index', 'Too large');
    expect(await rig.alarms()).toMatchObject([{ kind: 'job-control', text: 'Too large', phase: '', clearedAt: null }]);
    await jobs.clearAlarm('index');
    expect((await rig.alarms())[0]?.clearedAt).not.toBeNull();
  });
});
