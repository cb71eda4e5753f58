import { expect, test } from 'vitest';
import type { Request } from '../../engine/phase/index.ts';
import { phaseTarget } from '../host/targets.ts';
import { linkHash, sha256 } from '../store/chain.ts';
import { Rig } from '../testing/rig.ts';
import { checkRunSignatures } from './signatures.ts';
import { verifyRun, verifySite } from './verify.ts';

type Link = { runId: string; seq: number; entry: string };

/** Two runs under way, signed as the routes sign. */
async function signedRuns() {
  const rig = await Rig.open();
  const send = async (phase: string, request: object, meaning: string, subject: object) => {
    const at = new Date(rig.clock.wallMs).toISOString();
    const hash = sha256(JSON.stringify({ phase, ...subject }));
    const signature = { user: 'operator', fullName: 'Demo Operator', at, meaning, hash };
    const { verdict } = await rig.site.host.request(phaseTarget(phase), {
      actor: 'operator',
      signature,
      ...request,
    } as Request);
    expect(verdict.ok).toBe(true);
    await rig.pass(200);
  };
  const command = (id: string, name: string) =>
    send(id, { kind: 'command', command: name }, `Commanded ${name}`, { command: name });
  const [fill, weigh] = [await rig.create('fill', 'tank'), await rig.create('weigh', 'bench')];
  for (const name of ['Start', 'Hold', 'Restart', 'Hold']) await command(fill, name);
  await command(weigh, 'Start');
  const answer = { prompt: 1, text: 'How much was added?', value: 7, unit: 'kg' };
  await send(weigh, { kind: 'answer', ...answer }, 'Answered a prompt', answer);
  return { rig, fill, weigh, send, command };
}

function rehash(rig: Rig, links: Link[]): void {
  const heads = new Map<string, string>();
  for (const { runId, seq, entry } of links) {
    const hash = linkHash(heads.get(runId) ?? '', runId, seq, entry);
    heads.set(runId, hash);
    rig.sql('update journal set entry = ?, hash = ? where runId = ? and seq = ?', entry, hash, runId, seq);
  }
  for (const [id, head] of heads) rig.sql('update runs set journalHead = ? where id = ?', head, id);
}

test('a signature fits only its own entry, even when every hash of the chain is made anew', async () => {
  const { rig, fill, weigh } = await signedRuns();
  const { reads } = rig.site.store;
  expect((await verifySite(reads)).faults).toEqual([]);
  const links = rig.sql('select * from journal order by runId, seq') as Link[];
  const signed = (run: string) => links.filter(({ runId, entry }) => runId === run && entry.includes('"signature"'));
  const [start, hold, restart, holdAgain] = signed(fill) as [Link, Link, Link, Link];
  const [otherStart, answer] = signed(weigh) as [Link, Link];
  const signatureOf = ({ entry }: Link) => ({ signature: JSON.parse(entry).signature });

  const forgeries: [Link, object][] = [
    [otherStart, signatureOf(start)],
    [restart, signatureOf(hold)],
    [holdAgain, signatureOf(hold)],
    [hold, { reason: 'Never given' }],
    [answer, { value: 8 }],
    [answer, { signature: { ...signatureOf(answer).signature, meaning: 'Released the lot' } }],
  ];
  for (const [place, change] of forgeries) {
    const forged = { ...place, entry: JSON.stringify({ ...JSON.parse(place.entry), ...change }) };
    rehash(
      rig,
      links.map((link) => (link === place ? forged : link)),
    );
    const fault = expect.stringContaining(`Run ${place.runId}: journal entry ${place.seq} has a signature by operator`);
    expect((await rig.verify()).faults).toEqual([]);
    expect((await verifySite(reads)).faults).toEqual([fault]);
    expect(await verifyRun(reads, place.runId)).toEqual([fault]);
    expect(await verifyRun(reads, place.runId === fill ? weigh : fill)).toEqual([]);
  }
});

test('the value of a skipped call is signed, though the first release did not record it', async () => {
  const { rig, fill, send, command } = await signedRuns();
  await command(fill, 'Abort');
  const flush = await rig.create('flush', 'tank');
  await command(flush, 'Start');
  await rig.crash(0);
  await rig.pass(200);
  const skip = { command: 'Restart', resolve: 'Skip', value: 3 };
  await send(flush, { kind: 'command', ...skip }, 'Commanded Restart', skip);
  const faultsOfRestart = () => checkRunSignatures(rig.site.store.reads, flush);
  expect(await faultsOfRestart()).toEqual([]);
  rig.sql(`update journal set entry = replace(entry, '"value":3', '"value":4')`);
  expect(await faultsOfRestart()).toHaveLength(1);
  rig.sql(`update journal set entry = replace(entry, '"resolve":"Skip","value":4,', '')`);
  expect(await faultsOfRestart()).toEqual([]);
});

test('what the first release signed and did not record is no fault in its runs, and is one in any later run', async () => {
  const { rig, fill, weigh } = await signedRuns();
  const signedToo = (run: string, text: string, subject: object) => {
    const [link] = rig.sql('select * from journal where runId = ? and entry like ?', run, `%${text}%`) as [Link];
    const entry = JSON.parse(link.entry.replace('7 kg', '7'));
    entry.signature.hash = sha256(JSON.stringify({ phase: run, ...subject }));
    rig.sql('update journal set entry = ? where runId = ? and seq = ?', JSON.stringify(entry), run, link.seq);
  };
  signedToo(fill, 'Commanded Restart', { command: 'Restart', value: 3 });
  signedToo(weigh, 'Answered a prompt', { prompt: 1, text: 'How much was added?', value: 7, unit: 'kg' });
  const faults = () => checkRunSignatures(rig.site.store.reads);
  expect(await faults()).toHaveLength(2);
  rig.sql(`update siteChain set entry = replace(entry, '"documentHash"', '"leftOut"')`);
  expect(await faults()).toEqual([]);
  rig.sql(`update journal set entry = replace(entry, 'Commanded Restart', 'Commanded Hold')`);
  expect(await faults()).toHaveLength(1);
});

test('a signature in the site chain fits only its own subject', async () => {
  const { store } = (await Rig.open()).site;
  const subject = {
    run: 'one',
    lotId: 'L1',
    journalSeq: 1,
    journalHead: '',
    comment: '',
    disposition: 'Released',
  } as const;
  const at = '2026-01-01T00:00:00.000Z';
  const signature = {
    user: 'supervisor',
    fullName: 'Demo Supervisor',
    at,
    meaning: 'Released',
    hash: sha256(JSON.stringify(subject)),
  };
  const release = (run: string) =>
    store.write('audit', { at, actor: 'supervisor', type: 'lot-released', subject: { ...subject, run }, signature });
  const [, moved] = [await release('one'), await release('other')];
  expect((await verifySite(store.reads)).faults.filter((fault) => fault.includes('given for something else'))).toEqual([
    expect.stringContaining(`The site chain's entry ${moved} `),
  ]);
});
