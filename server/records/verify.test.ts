import { expect, test } from 'vitest';
import { linkHash } from '../store/chain.ts';
import { Rig } from '../testing/rig.ts';

async function withFinishedRun() {
  const rig = await Rig.open();
  const id = await rig.start('fill', 'tank', { seconds: 0 });
  return { rig, id };
}

test.each([
  ["update journal set entry = replace(entry, 'opening', 'closing')", 'was altered'],
  ['delete from journal where seq = 3', 'entry 3 is missing'],
  ['delete from journal where seq = (select max(seq) from journal)', 'is missing'],
  ['insert into journal select runId, 99, entry, hash, path from journal where seq = 1', 'past its head'],
  ['update runs set journalSeq = 1, journalHead = (select hash from journal where seq = 1)', 'cut short'],
  ['delete from runs', 'is missing'],
  ["update runs set createdBy = 'admin'", 'its creation'],
  ["update plans set plan = plan || ' '", 'its plan'],
  ["update documents set text = '' where name = 'fill'", 'PhaseTemplate fill'],
  ["update siteChain set entry = replace(entry, 'author', 'admin') where seq = 2", "site chain's entry 2 was altered"],
  ['delete from siteChain where seq = (select max(seq) from siteChain)', 'final head'],
])('verify finds: %s', async (tampering, fault) => {
  const { rig } = await withFinishedRun();
  expect((await rig.verify()).faults).toEqual([]);
  rig.sql(tampering);
  expect((await rig.verify()).faults.join('\n')).toContain(fault);
});

test('a journal that is hashed anew disagrees with the site chain', async () => {
  const { rig, id } = await withFinishedRun();
  let head = '';
  for (const { seq, entry } of rig.sql('select * from journal order by seq') as { seq: number; entry: string }[]) {
    const forged = entry.replace('opening', 'closing');
    head = linkHash(head, id, seq, forged);
    rig.sql('update journal set entry = ?, hash = ? where seq = ?', forged, head, seq);
  }
  rig.sql('update runs set journalHead = ?', head);
  expect((await rig.verify()).faults).toEqual([expect.stringContaining('rewritten')]);
});

test('only an anchor shows that a run was removed without a trace', async () => {
  const { rig } = await withFinishedRun();
  const { head } = await rig.verify();
  await rig.create('weigh', 'bench');
  expect((await rig.verify(head)).faults).toEqual([]);
  for (const table of ['runs', 'journal']) rig.sql(`delete from ${table}`);
  rig.sql(`delete from siteChain where entry like '%"run":%'`);
  expect((await rig.verify()).faults).toEqual([]);
  expect((await rig.verify(head)).faults).toEqual([expect.stringContaining('anchor')]);
});
