import { describe, expect, test } from 'vitest';
import { Rig } from '../testing/rig.ts';

const VALVE = 'tank/xv.CMD';
const diskFull = () => Promise.reject(new Error('disk full'));

describe('commit, then act', () => {
  test('no tag is written, caller answered or state shown before the commit', async () => {
    const rig = await Rig.open();
    const id = await rig.create('fill', 'tank');
    const commit = rig.stallNextCommit();
    let answered = false;
    const start = rig.command(id, 'Start').then(() => (answered = true));
    await commit.reached;
    await rig.passUnsettled(500);
    expect([rig.tag(VALVE), await rig.state(id), rig.owner('tank'), answered]).toEqual([
      false,
      'Idle',
      undefined,
      false,
    ]);

    commit.release();
    await start;
    expect([rig.tag(VALVE), await rig.state(id), rig.owner('tank')]).toEqual([true, 'Running', id]);
  });

  test('what arrives during a commit shares the next one', async () => {
    const rig = await Rig.open();
    await rig.create('weigh', 'bench');
    const before = rig.commits;
    const ids = await Promise.all(Array.from({ length: 50 }, () => rig.create('weigh', 'bench')));
    expect(new Set(ids).size).toBe(50);
    expect(rig.commits - before).toBe(2);
    expect(rig.sql('select count(*) as plans from plans')).toEqual([{ plans: 1 }]);
  });

  test('a dwell writes only the stamp, once a second, and an idle site nothing', async () => {
    const rig = await Rig.open();
    await rig.pass(1_000);
    const idle = rig.commits;
    await rig.pass(5_000);
    expect(rig.commits).toBe(idle);

    const id = await rig.start('fill', 'tank');
    const [stored, started] = [rig.sql('select run from runs'), rig.commits];
    await rig.pass(5_000);
    expect(rig.commits - started).toBe(5);
    expect(rig.sql('select run from runs')).toEqual(stored);
    expect(await rig.elapsedSeconds(id)).toBe(5);
  });

  test('after a failed commit nothing is sent, and the runs are loaded again', async () => {
    const rig = await Rig.open();
    const bystander = await rig.start('weigh', 'bench');
    const id = await rig.create('fill', 'tank');
    rig.onNextCommit(diskFull);
    const requests = [rig.command(id, 'Start'), rig.answer(bystander, 3)];
    for (const request of requests) {
      await expect(request).rejects.toMatchObject({
        code: 'unavailable',
        message: expect.stringContaining('disk full'),
      });
    }
    await expect(rig.command(id, 'Start')).rejects.toMatchObject({ code: 'unavailable' });

    await rig.pass(1_500);
    expect([rig.tag(VALVE), await rig.state(id), rig.owner('tank')]).toEqual([false, 'Idle', undefined]);
    expect((await rig.answer(bystander, 4)).verdict.ok).toBe(true);
    await rig.command(id, 'Start');
    expect(await rig.messages(id)).toEqual(['opening']);
    expect((await rig.verify()).faults).toEqual([]);
  });

  test('a store that stays down for long enough gives a control gap', async () => {
    const rig = await Rig.open();
    const id = await rig.start('fill', 'tank');
    await rig.pass(3_000);
    for (let attempt = 0; attempt < 70; attempt++) rig.onNextCommit(diskFull);
    await rig.pass(75_000);
    expect(await rig.gaps()).toMatchObject([{ seconds: 71, verdict: 'Hold' }]);
    expect([await rig.state(id), await rig.elapsedSeconds(id)]).toEqual(['Held', 3]);
  });

  test('a commit whose answer is lost is read back, and counts', async () => {
    const rig = await Rig.open();
    const id = await rig.create('fill', 'tank');
    rig.onNextCommit((commit) => commit().then(() => Promise.reject(new Error('connection reset'))));
    expect((await rig.command(id, 'Start')).view.state).toBe('Running');
    expect([rig.tag(VALVE), rig.site.host.outage]).toEqual([true, null]);
  });

  test('a run whose epoch has passed is dropped, and the rest of the commit is retried', async () => {
    const rig = await Rig.open();
    const [taken, other] = [await rig.start('fill', 'tank'), await rig.start('weigh', 'bench')];
    const commit = rig.stallNextCommit();
    await rig.passUnsettled(1_000);
    await commit.reached;
    rig.sql('update runs set epoch = epoch + 1 where id = ?', taken);
    const [hold, answer] = [rig.command(taken, 'Hold'), rig.answer(other, 3)];
    commit.release();

    await expect(hold).rejects.toMatchObject({ code: 'unavailable' });
    expect((await answer).verdict.ok).toBe(true);
    expect([rig.tag(VALVE), await rig.state(taken), rig.owner('tank')]).toEqual([true, 'Running', taken]);
    expect((await rig.verify()).faults).toEqual([]);
  });

  test('a dropped run holds what the store has for it, not what its refused commit took or gave up', async () => {
    const rig = await Rig.withRecipes();
    const [starting, stopping] = [await rig.create('fill', 'tank'), await rig.start('weigh', 'bench')];
    const waiting = await rig.startBatch('bench-then-tank', null);
    rig.sql('update runs set epoch = epoch + 1 where id in (?, ?)', starting, stopping);
    await expect(rig.command(starting, 'Start')).rejects.toMatchObject({ code: 'unavailable' });
    await expect(rig.command(stopping, 'Stop')).rejects.toMatchObject({ code: 'unavailable' });
    await rig.pass(200);
    expect([rig.owner('tank'), rig.owner('bench'), rig.queue('bench')]).toEqual([undefined, stopping, [waiting]]);
    expect(rig.site.host.outage).toBeNull();
  });
});

describe('a run that the engine fails on', () => {
  test('is shown and alarmed, stops no other, and keeps its gap', async () => {
    const rig = await Rig.open();
    const [broken, other] = [await rig.start('fill', 'tank'), await rig.start('weigh', 'bench')];
    await rig.pass(2_000);
    const read = rig.site.plant.read.bind(rig.site.plant);
    rig.site.plant.read = () => {
      throw new Error('a bug');
    };
    await expect(rig.command(broken, 'Hold')).rejects.toMatchObject({ code: 'internal' });
    rig.site.plant.read = read;

    await rig.answer(other, 3);
    await rig.pass(70_000);
    expect(await rig.state(other)).toBe('Complete');
    expect((await rig.status(broken)).message).toContain('a bug');
    expect(await rig.alarms()).toMatchObject([{ phase: broken, priority: 'high', clearedAt: null }]);
    expect(rig.owner('tank')).toBe(broken);

    await rig.command(broken, 'Stop');
    expect(await rig.gaps()).toMatchObject([{ phase: broken, seconds: 70 }]);
    expect((await rig.alarms()).at(-1)?.clearedAt).not.toBeNull();
  });

  test('does not keep the server from starting', async () => {
    const rig = await Rig.open();
    const [broken, other] = [await rig.start('fill', 'tank'), await rig.start('weigh', 'bench')];
    rig.sql('update runs set run = ? where id = ?', '{"state":', broken);
    await rig.crash(500);
    await rig.crash(500);
    expect((await rig.answer(other, 3)).verdict.ok).toBe(true);
    expect(await rig.alarms()).toMatchObject([{ phase: broken, text: expect.stringContaining('no longer scans') }]);
    expect(rig.owner('tank')).toBe(broken);
  });
});
