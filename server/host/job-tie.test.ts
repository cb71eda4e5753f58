import { describe, expect, it } from 'vitest';
import { JOB_STATUS } from '../../engine/jobs/index.ts';
import { orderOf, SCOPE, Station } from '../testing/station.ts';

const PH = { kind: 'result', name: 'ph', value: 1, actor: 'token:lab', provenance: null } as const;
const long = (id: string) => orderOf(id, 'fill-and-weigh', 100);

/** Its holding and stopping charts take five seconds. */
const SLOW_YAML = `
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: slow }
spec:
  cmRoles: [inlet]
  actionChart:
    initialStep: a
    steps: [{ name: a, onControlGap: Extend, actionST: "WRITE('inlet.CMD', FALSE); WAIT(500);" }, { name: b, pausePoint: true }]
    transitions: [{ from: a, to: b }]
  holdingChart: &slow { initialStep: a, steps: [{ name: a, actionST: WAIT(5); }] }
  stoppingChart: *slow
---
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: slowly }
spec: { procedure: { initialStep: a, steps: [{ name: a, templateRef: { kind: PhaseTemplate, name: slow } }] } }`;

async function slowStation(): Promise<Station> {
  const mes = await Station.open();
  await mes.rig.save(SLOW_YAML);
  await mes.configure({ kind: 'workmaster', id: 'slowly', value: { id: 'slowly' } });
  return mes;
}

describe('a job and its batch', () => {
  it('ends with the actuals, and is not run again by a Reset', async () => {
    const mes = await Station.open();
    const { rig } = mes;
    await mes.send('Store', 'A');
    const receipt = { key: 'token:lab 1', fingerprint: '', status: 200, body: '{}', expiresAt: '2999' };
    await rig.site.store.write('keepEarlyResult', 'A', PH, '', receipt);
    expect(rig.sql('select * from receipts'), 'or a retry would deliver it twice').toEqual([receipt]);
    await mes.send('Start', 'A');
    await rig.pass(4_000);
    const ended = await mes.order('A');
    const batch = ended.batch ?? '';
    expect(ended).toMatchObject({ state: 'Completed', hasResult: true, waiting: null });
    const { startedAt, endedAt } = (await rig.batch(batch)).status;
    expect(ended.response).toMatchObject({ startTime: startedAt, endTime: endedAt, equipment: [{ id: 'tank' }] });
    expect(await mes.data('A')).toEqual({
      'second/assay.ph': 1,
      BatchID: batch,
      LotID: 'A',
      BatchEndState: 'Complete',
      Disposition: 'Pending',
    });
    expect((await mes.jobs.changes(SCOPE, 0, 9)).at(-1)?.event?.response).toEqual(ended.response);

    await rig.commandBatch(batch, 'Reset');
    await rig.pass(500);
    expect((await rig.commandBatch(batch, 'Start')).verdict).toMatchObject({
      message: expect.stringContaining('only once') as string,
    });
    await rig.crash(0);
    expect((await rig.commandBatch(batch, 'Start')).verdict.ok).toBe(false);
    expect((await rig.batch(batch)).state).toBe('Idle');
    expect(await mes.order('A')).toEqual(ended);
    expect(await mes.events('A')).toEqual(['NotAllowedToStartReady', 'AllowedToStartReady', 'Running', 'Completed']);
  });

  it("lets the MES resume its own Pause, and neither an operator's Hold nor a gap's", async () => {
    const mes = await Station.open();
    const { rig } = mes;
    const batch = await mes.run(long('A'));
    const pause = { delivery: { source: 'mes', id: '1' }, comment: 'No drums' };
    expect(await mes.send('Pause', 'A', pause)).toBe('Success');
    await rig.pass(500);
    expect([await mes.state('A'), (await rig.batch(batch)).message, rig.tag('tank/xv.CMD')]).toEqual([
      'Suspended',
      'Held by mes: No drums',
      false,
    ]);
    await rig.crash(0);
    expect(await mes.send('Resume', 'A')).toBe('Success');
    await rig.pass(500);
    expect(await mes.send('Pause', 'A', pause)).toBe('Success');
    expect([await mes.state('A'), rig.tag('tank/xv.CMD')]).toEqual(['Running', true]);

    const hold = rig.stallNextCommit();
    const held = rig.commandBatch(batch, 'Hold');
    await hold.reached;
    const late = mes.send('Pause', 'A');
    await mes.jobs.refuse({
      scope: SCOPE,
      operation: 'other',
      jobOrderId: null,
      actor: '',
      status: JOB_STATUS.InvalidRequest,
      reason: '',
    });
    hold.release();
    await held;
    await rig.pass(500);
    expect([await late, await mes.send('Resume', 'A'), await mes.state('A')]).toEqual([
      'InvalidStatus',
      'InvalidStatus',
      'Held',
    ]);
    await rig.commandBatch(batch, 'Restart');
    await rig.pass(500);

    await rig.crash(120_000);
    await rig.pass(500);
    expect([await mes.send('Resume', 'A'), await mes.state('A')]).toEqual(['InvalidStatus', 'Held']);
    await rig.commandBatch(batch, 'Abort');
    await rig.pass(500);
    expect(await mes.data('A')).toMatchObject({
      ControlGap1: expect.stringContaining('Verdict Hold') as string,
      BatchEndState: 'Aborted',
    });
    expect((await mes.events('A')).join(' ')).toBe(
      'AllowedToStartReady Running Suspended Running Held Running Held Aborted',
    );
  });

  it("takes a Pause from the MES once a gap or an operator's Pause has a part in it", async () => {
    const mes = await slowStation();
    const { rig } = mes;
    await mes.run(orderOf('gap', 'slowly'));
    await mes.send('Pause', 'gap');
    expect(await mes.send('Resume', 'gap'), 'while it is Holding').toBe('InvalidStatus');
    await rig.crash(120_000);
    await rig.pass(6_000);
    expect([await mes.send('Resume', 'gap'), await mes.state('gap')]).toEqual(['InvalidStatus', 'Held']);
    await mes.send('Abort', 'gap');

    const { view } = await rig.commandBatch(await mes.run(orderOf('paused', 'slowly')), 'Pause');
    expect(view.state).toBe('Pausing');
    expect(await mes.send('Pause', 'paused')).toBe('Success');
    await rig.pass(6_000);
    expect([await mes.send('Resume', 'paused'), await mes.state('paused')]).toEqual(['InvalidStatus', 'Held']);
  });

  it('has no result, and cannot be cleared or deleted, until a stopping batch has ended', async () => {
    const mes = await slowStation();
    const { rig } = mes;
    const batch = await mes.run(orderOf('A', 'slowly'));
    expect(await mes.send('Stop', 'A')).toBe('Success');
    expect(await mes.order('A')).toMatchObject({ state: 'Completed', hasResult: false });
    expect([await mes.send('Clear', 'A'), await mes.send('Abort', 'A')]).toEqual(['InvalidStatus', 'InvalidStatus']);
    expect((await mes.jobs.deleteOrder('A', 'admin', 'Test')).status).toBe(JOB_STATUS.InvalidStatus);
    await rig.pass(6_000);
    expect([(await mes.order('A')).hasResult, (await mes.data('A')).BatchEndState]).toEqual([true, 'Stopped']);
    expect(await mes.send('Clear', 'A')).toBe('Success');
    await rig.commandBatch(batch, 'Abort');
    expect((await mes.data('A')).BatchEndState).toBe('Aborted');

    for (const id of ['gone', 'reused']) {
      await mes.run(orderOf(id, 'slowly'));
      expect([await mes.send('Stop', id, { version: 'v1' }), await mes.state(id)]).toEqual(['Success', undefined]);
      if (id === 'reused') await mes.send('Store', id);
      await rig.pass(6_000);
    }
    expect((await mes.data('gone')).BatchEndState).toBe('Stopped');
    expect(await mes.order('reused')).toMatchObject({ state: 'NotAllowedToStartReady', batch: null });
    expect((await mes.jobs.deleteOrder('reused', 'admin', 'Test')).status).toBe(JOB_STATUS.Success);
    expect(await mes.jobs.scopes()).toMatchObject([{ orders: 0 }]);
  });

  it('runs each order once, and agrees with its batch, after a crash on either side of every commit', async () => {
    const mes = await Station.open();
    const { rig } = mes;
    for (let cut = 0, crashed = true; crashed; cut++) {
      const id = `A${cut}`;
      await mes.send('StoreAndStart', id);
      await rig.site.store.write('keepEarlyResult', id, { ...PH, value: 0 }, '');
      crashed = await rig.crashAtCommit(Math.floor(cut / 2), cut % 2 === 1, 2_000);
      // Recovery goes on committing, and could come between the two reads.
      await rig.site.host.settle();
      const { state, batch } = await mes.order(id);
      const expected = batch ? (await rig.batch(batch)).state.replace('Complete', 'Completed') : 'AllowedToStartReady';
      expect(state).toBe(expected);
      await rig.pass(2_000);
      expect(mes.batchesOf(id)).toHaveLength(1);
      expect(await mes.events(id)).toEqual(['AllowedToStartReady', 'Running', 'Completed']);
      expect(crashed || cut > 6).toBe(true);
    }
    expect(await rig.verify()).toMatchObject({ faults: [] });
  });
});
