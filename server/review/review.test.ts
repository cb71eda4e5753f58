import { describe, expect, it } from 'vitest';
import { sha256 } from '../store/chain.ts';
import { Rig } from '../testing/rig.ts';
import { SCOPE, Station } from '../testing/station.ts';
import { checkReviews } from './check.ts';
import { findGap, listRuledGaps, whatFollowed } from './gaps.ts';
import { listReviews, reviewOf, reviewRevision } from './reviews.ts';
import { rejectLot, releaseLot, ruleOnGap, signOff, type Signing } from './signing.ts';

const OUTAGE_MS = 660_000;
const ALL = { limit: 100 };

/** `meanwhile` happens while the password is being checked. */
function supervisor(rig: Rig, comment = 'Seen', meanwhile?: () => Promise<unknown>): Signing {
  const sign: Signing['sign'] = async (meaning, subject) => {
    await meanwhile?.();
    const at = new Date(rig.clock.wallMs).toISOString();
    return { user: 'supervisor', fullName: 'Demo Supervisor', at, meaning, hash: sha256(JSON.stringify(subject)) };
  };
  return { site: rig.site, comment, sign };
}

async function openGaps(rig: Rig): Promise<string[]> {
  return (await listRuledGaps(rig.site.store.reads, { ...ALL, open: true })).items.map(({ id }) => id);
}

async function finish(rig: Rig, batch: string): Promise<void> {
  await rig.deliver(batch, 1);
  await rig.pass(5_000);
}

describe('review', () => {
  it.each([
    `update "siteChain" set entry = '{' where seq = ?`,
    `update "siteChain" set entry = '{"at":""}' where seq = ?`,
    'delete from "siteChain" where seq = ?',
  ])('does not take a rejection for none after: %s', async (harm) => {
    const rig = await Rig.withRecipes();
    const db = rig.site.store.reads;
    const batch = await rig.startBatch('fill-twice', 'tank');
    expect(await reviewRevision(db)).toBe(0);
    await rejectLot(supervisor(rig), batch);
    const siteSeq = await reviewRevision(db);
    rig.sql(harm, siteSeq);
    const damage = `The site chain is broken: entry ${siteSeq}, a signed act of review, cannot be read.`;
    expect((await listReviews(db, ALL)).items).toMatchObject([
      { id: batch, disposition: 'Rejected', decision: null, damage, obstacles: [damage] },
    ]);
    await expect(reviewOf(db, batch)).rejects.toThrow(damage);
    await expect(releaseLot(supervisor(rig), batch)).rejects.toThrow(damage);
  });

  it('lists a gap and its lot when its ruling cannot be read, and signs nothing more on them', async () => {
    const rig = await Rig.withRecipes();
    const db = rig.site.store.reads;
    const batch = await rig.startBatch('fill-twice', 'tank');
    await rig.crash(OUTAGE_MS);
    await rig.pass(500);
    const [gap = ''] = await openGaps(rig);
    await ruleOnGap(supervisor(rig), gap, 'accept');
    rig.sql(`update "siteChain" set entry = '{' where seq = ?`, await reviewRevision(db));
    const damage = expect.stringContaining('cannot be read');
    expect((await listRuledGaps(db, ALL)).items).toMatchObject([{ id: gap, rulings: [], open: false, damage }]);
    expect((await listReviews(db, ALL)).items).toMatchObject([
      { id: batch, disposition: 'Pending', openCount: 1, obstacles: [damage] },
    ]);
    await expect(ruleOnGap(supervisor(rig), gap, 'accept')).rejects.toThrow('cannot be read');
  });

  it('takes a job through an outage, a ruling and a release that nothing undoes', async () => {
    const mes = await Station.open();
    const { rig } = mes;
    const db = rig.site.store.reads;
    const batch = await mes.run('A');
    await rig.crash(OUTAGE_MS);
    await rig.pass(500);
    for (const command of ['Restart', 'Hold', 'Restart'] as const) {
      await rig.commandBatch(batch, command);
      await rig.pass(500);
    }
    await expect(releaseLot(supervisor(rig), batch)).rejects.toThrow('The batch has not ended: it is Running.');
    await finish(rig, batch);

    const { exceptions, obstacles } = await reviewOf(db, batch);
    expect(exceptions.map(({ kind }) => kind)).toEqual(['control-gap', 'hold']);
    expect(obstacles).toEqual(['1 control gap awaits a final ruling.', '1 exception is not signed off.']);
    const [gapSeq = 0, holdSeq = 0] = exceptions.map(({ seq }) => seq);
    const [gap = ''] = await openGaps(rig);
    const followed = await whatFollowed(db, await findGap(db, gap));
    expect(followed).toContainEqual(expect.objectContaining({ command: 'Restart', signature: expect.anything() }));
    expect(followed.at(-1)).toMatchObject({ state: 'Running' });

    await expect(signOff(supervisor(rig), batch, [holdSeq, gapSeq])).rejects.toThrow('takes a ruling');
    await expect(signOff(supervisor(rig), batch, [1])).rejects.toThrow('no exception 1');
    await signOff(supervisor(rig), batch, [holdSeq, holdSeq]);
    await ruleOnGap(supervisor(rig, 'Asked the lab'), gap, 'investigate');
    expect(await openGaps(rig)).toEqual([gap]);
    await expect(releaseLot(supervisor(rig), batch)).rejects.toThrow('awaits a final ruling');
    expect((await rig.commandBatch(batch, 'Reset')).verdict).toMatchObject({ message: expect.stringMatching(/ruled/) });
    await ruleOnGap(supervisor(rig, 'größe 温度'), gap, 'accept');
    await expect(ruleOnGap(supervisor(rig), gap, 'reject')).rejects.toThrow('that is final');
    expect(await openGaps(rig)).toEqual([]);
    expect((await findGap(db, gap)).rulings.map(({ comment }) => comment)).toEqual(['Asked the lab', 'größe 温度']);

    await expect(releaseLot(supervisor(rig), batch, 'an older head')).rejects.toThrow('has grown');
    const changed: string[] = [];
    mes.jobs.on('changed', (scope) => changed.push(scope));
    await releaseLot(supervisor(rig), batch);
    expect(changed, 'so that its response is published again').toEqual([SCOPE]);
    expect([await mes.state('A'), await mes.data('A')]).toMatchObject(['Closed', { Disposition: 'Released' }]);
    await expect(rejectLot(supervisor(rig), batch)).rejects.toThrow('has been released');

    await rig.crash(0);
    expect((await rig.batch(batch)).status.refusals.Reset).toContain('has been released');
    expect((await rig.commandBatch(batch, 'Reset')).verdict.ok).toBe(false);
    await rig.deliver(batch, 7);
    expect((await listReviews(db, { ...ALL, disposition: 'Released' })).items).toMatchObject([
      { id: batch, openCount: 0, exceptionCount: 2, decision: { signature: { meaning: 'Released the lot' } } },
    ]);
    expect(await checkReviews(db)).toEqual([]);

    rig.sql(`update "reviewActs" set kind = 'accept' where kind = 'investigate'`);
    rig.sql(`update "siteChain" set entry = replace(entry, 'lot-released', 'lot-rejected')`);
    rig.sql(`delete from journal where seq = ?`, gapSeq);
    const findings = (await checkReviews(db)).join('\n');
    for (const finding of ['lacks it', 'does not sign', 'given for something else', 'is not what was signed'])
      expect(findings).toContain(finding);
  });

  it('tells the MES of a rejected lot at once, and of a release after its order was cleared', async () => {
    const mes = await Station.open();
    const { rig } = mes;
    const spoiled = await mes.run('A');
    await rig.crash(OUTAGE_MS);
    await rig.pass(500);
    const [gap = ''] = await openGaps(rig);
    await ruleOnGap(supervisor(rig), gap, 'reject');
    expect([await mes.state('A'), await mes.data('A')]).toMatchObject(['Held', { Disposition: 'Rejected' }]);
    await rig.commandBatch(spoiled, 'Restart');
    await finish(rig, spoiled);
    expect([await mes.state('A'), await mes.data('A')]).toMatchObject(['Completed', { Disposition: 'Rejected' }]);
    await expect(releaseLot(supervisor(rig), spoiled)).rejects.toThrow('has been rejected');

    const clean = await mes.run('B');
    await finish(rig, clean);
    await rig.commandBatch(clean, 'Reset');
    await mes.send('Clear', 'B');
    await rig.pass(500);
    await releaseLot(supervisor(rig), clean);
    const { response } = await mes.jobs.responseById(SCOPE, 'B');
    expect([response?.state, await mes.data('B')]).toMatchObject(['Closed', { Disposition: 'Released' }]);
  });

  it('judges in the transaction, whatever happens while a supervisor signs', async () => {
    const rig = await Rig.withRecipes();
    const db = rig.site.store.reads;
    const stopped = async () => {
      const batch = await rig.startBatch('fill-twice', 'tank');
      await rig.commandBatch(batch, 'Stop');
      await rig.pass(500);
      const seqs = (await reviewOf(db, batch)).exceptions.map(({ seq }) => seq);
      await signOff(supervisor(rig), batch, seqs);
      return batch;
    };

    const aborted = await stopped();
    const abort = () => rig.commandBatch(aborted, 'Abort').then(() => rig.pass(500));
    await expect(releaseLot(supervisor(rig, '', abort), aborted)).rejects.toThrow('can only be rejected');

    const unsettled = await stopped();
    const commit = rig.stallNextCommit();
    let reset: Promise<unknown> | undefined;
    const resetting = () => ((reset = rig.commandBatch(unsettled, 'Reset')), commit.reached);
    await expect(releaseLot(supervisor(rig, '', resetting), unsettled)).rejects.toThrow('has grown');
    commit.release();
    await reset;
    await rig.pass(500);

    const contested = await stopped();
    const rival = () => releaseLot(supervisor(rig), contested);
    await expect(rejectLot(supervisor(rig, 'Off colour', rival), contested)).rejects.toThrow('has been released');
    expect((await rig.commandBatch(contested, 'Abort')).verdict.ok).toBe(false);

    await rig.createBatch('fill-twice', 'tank');
    const pending = await listReviews(db, { ...ALL, disposition: 'Pending' });
    expect(pending.items).toMatchObject([
      { id: unsettled, state: 'Idle', endState: 'Stopped', obstacles: [] },
      { id: aborted, endState: 'Aborted', openCount: 1 },
    ]);

    const lone = await rig.start('fill', 'tank');
    await rig.pass(1_000);
    await rig.crash(OUTAGE_MS);
    const [gap = ''] = await openGaps(rig);
    await ruleOnGap(supervisor(rig), gap, 'accept');
    expect(await findGap(db, gap)).toMatchObject({ phase: lone, batch: null, open: false });
    expect(await checkReviews(db)).toEqual([]);
  });
});
