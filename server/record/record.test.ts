import { expect, test } from 'vitest';
import { layOutRecord } from '../protocol/record-layout.ts';
import { readJournal } from '../records/runs.ts';
import { sha256 } from '../store/chain.ts';
import { Rig, SIGNATURE } from '../testing/rig.ts';
import { layOutForPrint } from './record-pdf.ts';
import { recordOf } from './record.ts';

const DOSING = `
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: dose }
spec:
  parameters:
    - { name: Amount, type: REAL, unit: kg, default: 4 }
    - { name: soak, type: TIME, default: 2m }
  outputs:
    - { name: amount_actual, type: REAL, unit: kg }
    - { name: soak_actual, type: TIME }
  actionChart:
    initialStep: ask
    steps:
      - { name: ask, verifyPrompts: true, actionST: "amount_actual := PROMPT_VALUE('How much?', 0, 10, 'kg');" }
---
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: dosing }
spec:
  procedure:
    initialStep: dose
    steps:
      - { name: dose, templateRef: { kind: PhaseTemplate, name: dose } }
      - { name: assay, templateRef: { kind: PhaseTemplate, name: assay } }
    transitions: [{ from: dose, to: assay }]
`;

function signed(user: string, meaning: string, subject: object) {
  return { ...SIGNATURE, user, meaning, hash: sha256(JSON.stringify(subject)) };
}

function record(rig: Rig, batch: string) {
  return recordOf(rig.site.store.reads, batch, rig.clock.wallMs);
}

async function cautions(rig: Rig, batch: string) {
  return layOutRecord(await record(rig, batch)).cautions.map(({ title }) => title);
}

test('a record has what was asked for beside what was done, keeps it through a Reset, and tells of tampering', async () => {
  const rig = await Rig.open();
  await rig.save(DOSING);
  const batch = await rig.createBatch('dosing', 'bench');
  const answered = { phase: `${batch}.dose`, prompt: 1, text: 'How much?', value: 4.2 };
  const signature = signed('operator', 'Answered a prompt', answered);
  const countersignature = signed('supervisor', 'Countersigned an answer', { ...answered, user: 'operator' });
  await rig.requestOfBatch(batch, { kind: 'command', command: 'Start', actor: 'operator' });
  const provenance = { instrument: 'pH-7' };
  await rig.requestOfBatch(batch, { kind: 'result', name: 'ph', value: 6.5, actor: 'token:lab', provenance });
  await rig.pass(500);
  expect(await cautions(rig, batch)).toEqual(['Unapproved', 'Not final']);
  await rig.requestOfBatch(batch, {
    kind: 'answer',
    prompt: 1,
    value: 4.2,
    unit: 'kg',
    actor: 'operator',
    signature,
  });
  await rig.requestOfBatch(batch, { kind: 'countersign', prompt: 1, actor: 'supervisor', signature: countersignature });
  await rig.pass(1_000);
  await rig.requestOfBatch(batch, { kind: 'command', command: 'Reset', actor: 'operator' });
  await rig.pass(1_000);

  const done = await record(rig, batch);
  expect(done).toMatchObject({
    state: 'Idle',
    endState: 'Complete',
    chainFaults: [],
    parameters: [
      { path: 'dose', name: 'Amount', value: 4, unit: 'kg', actual: { value: 4.2, unit: 'kg' } },
      { path: 'dose', name: 'soak', value: 120, unit: 's', actual: undefined },
    ],
    outputs: [
      { path: 'dose', name: 'amount_actual', value: 4.2 },
      { path: 'assay', name: 'ph', value: 6.5 },
    ],
    elements: [
      { path: 'dose', unit: 'bench', state: 'Complete' },
      { path: 'assay', state: 'Complete' },
    ],
    prompts: [{ text: 'How much?', answer: { value: 4.2, unit: 'kg', signature, countersignature } }],
    results: [
      { used: false, value: 6.5, provenance },
      { used: true, path: 'assay', actor: 'token:lab', provenance },
    ],
  });
  expect(JSON.stringify(done)).not.toContain('soak_actual');

  const seq = done.prompts[0]?.seq;
  rig.sql(`update journal set entry = replace(entry, 'How much', 'How many') where seq = ?`, seq);
  expect((await record(rig, batch)).chainFaults).toContain(`Run ${batch}: journal entry ${seq} was altered`);
  expect(await cautions(rig, batch)).toContain('This record does not verify');
});

test('an entry that is no JSON any more is named, hides no other, and bars release', async () => {
  const rig = await Rig.withRecipes();
  const batch = await rig.startBatch('fill-twice', 'tank');
  await rig.commandBatch(batch, 'Stop');
  await rig.pass(1_000);
  const sound = await record(rig, batch);
  rig.sql('update journal set entry = ? where seq = 2', '{"type":"command"');

  const { chainFaults, timeline, obstacles } = await record(rig, batch);
  const notice = 'Journal entry 2 cannot be read, so the hash chain is broken.';
  expect(chainFaults).toContain(`Run ${batch}: journal entry 2 was altered`);
  expect(await cautions(rig, batch)).toContain('This record does not verify');
  expect(timeline).toEqual(
    sound.timeline.with(1, { seq: 2, at: sound.createdAt, path: '', type: 'notice', text: notice }),
  );
  expect(obstacles).toEqual([notice, ...sound.obstacles]);
  const { items } = await readJournal(rig.site.store.reads, batch, { after: 1, limit: 2 });
  expect(items).toMatchObject([{ text: notice, damaged: true }, { seq: 3 }]);
});

test('the record of a batch that an outage held and an operator aborted has the gap, its alarm and where it ended', async () => {
  const rig = await Rig.withRecipes();
  const batch = await rig.startBatch('fill-and-weigh', 'tank');
  await rig.pass(2_000);
  await rig.crash(660_000);
  await rig.pass(1_000);
  expect((await record(rig, batch)).elements).toMatchObject([{ path: 'fill', state: 'Held', endedAt: null }]);
  await rig.commandBatch(batch, 'Abort');
  await rig.pass(1_000);

  const aborted = await record(rig, batch);
  expect(aborted).toMatchObject({
    elements: [{ path: 'fill', state: 'Aborted', endedAt: aborted.endedAt }],
    exceptions: [{ kind: 'control-gap', gap: { verdict: 'Hold', open: true } }, { kind: 'abort' }],
    alarms: [{ kind: 'control-gap', path: 'fill' }],
    outputs: [],
  });
  expect(aborted.timeline).toContainEqual(expect.objectContaining({ type: 'step', path: 'fill', text: 'dwell' }));

  const flood = { seq: 0, at: aborted.createdAt, path: '', type: 'message', text: 'x'.repeat(50_000) };
  const printed = layOutForPrint({
    ...aborted,
    timeline: [...Array(50).fill(flood), { ...flood, signature: SIGNATURE }],
  });
  expect(printed.sections.at(-1)?.rows).toHaveLength(41);
  expect(printed.cautions.at(-1)).toMatchObject({
    title: 'Timeline cut short',
    text: expect.stringContaining('other 10 entries'),
  });
});
