import { expect, test } from 'vitest';
import { listDocuments, readVersion } from '../library/versions.ts';
import type { Pin, VersionAction } from '../protocol/index.ts';
import { sha256 } from '../store/chain.ts';
import { Rig, SIGNATURE } from '../testing/rig.ts';
import { SCOPE, Station } from '../testing/station.ts';
import { checkApprovals } from './check.ts';
import { listSubmitted, listVersions } from './history.ts';
import { runVersions } from './run-versions.ts';

const fill = (version: number): Pin => ({ kind: 'PhaseTemplate', name: 'fill', version });
const recipe = (version: number, name = 'fill-twice'): Pin => ({ kind: 'Recipe', name, version });
const unit = (name: string, version = 1): Pin => ({ kind: 'Unit', name, version });

function officeOf(rig: Rig) {
  const db = rig.site.store.reads;
  return {
    db,
    decide: (action: VersionAction, version: Pin, user = 'supervisor', shown?: Pin[]) =>
      rig.site.library.decide({
        action,
        version,
        actor: 'author',
        comment: 'größe',
        shown,
        sign: (meaning, subject) =>
          Promise.resolve({ ...SIGNATURE, user, meaning, hash: sha256(JSON.stringify(subject)) }),
      }),
    /** Saves the document again, with this replaced in its text. */
    edit: async (of: Pin, from = '', to = '', author = 'author') => {
      const { text } = await readVersion(db, of.kind, of.name, of.version);
      await rig.site.library.save([{ file: 'edit', text: text.replace(from, to) }], author);
    },
    versionsOf: async (run: string) => {
      const versions = await runVersions(db, run);
      return versions.map(({ name, version, approved }) => `${name} ${version}${approved ? ' approved' : ''}`);
    },
  };
}

test("a recipe's approval pins its templates, and each run keeps what was approved when it was created", async () => {
  const rig = await Rig.withRecipes();
  const { db, decide, edit, versionsOf } = officeOf(rig);
  const before = await rig.createBatch('fill-twice', 'tank');

  await decide('submit', recipe(1));
  expect(await listSubmitted(db)).toMatchObject([{ ...recipe(1), decisions: [{ by: 'author', signature: null }] }]);
  await expect(decide('approve', recipe(1), 'author')).rejects.toThrow('author is the author of version 1');
  const both = await Promise.allSettled([decide('approve', recipe(1)), decide('approve', recipe(1))]);
  expect(both).toMatchObject([{ value: { status: 'approved' } }, { reason: { code: 'approval-refuses' } }]);
  expect(await listSubmitted(db)).toEqual([]);
  expect(await listDocuments(db, 'Recipe')).toContainEqual(
    expect.objectContaining({ ...recipe(1), status: 'approved' }),
  );

  await edit(fill(1), "'opening'", "'opening wide'");
  const pinned = await rig.startBatch('fill-twice', 'tank');
  expect(await rig.messages(pinned)).toEqual(['opening']);
  const approved = ['fill-twice 1 approved', 'fill 1 approved', 'top-up 1 approved', 'assay 1 approved', 'tank 1'];
  expect(await versionsOf(pinned)).toEqual(approved);
  expect(await versionsOf(before)).toEqual(['fill-twice 1', 'fill 1', 'top-up 1', 'assay 1', 'tank 1']);
  await decide('approve', unit('tank'));
  expect(await versionsOf(await rig.create('fill', 'tank'))).toEqual(['fill 2', 'tank 1 approved']);

  await edit(recipe(1));
  expect(await versionsOf(await rig.createBatch('fill-twice', 'tank'))).toContain('fill 2');
  const proposal = await rig.site.library.proposeApproval(recipe(2));
  expect(proposal).toMatchObject({ baseline: 1, bars: [] });
  expect(proposal.templates[0]).toMatchObject({ ...fill(2), baseline: 1 });

  await decide('retire', recipe(2));
  expect(await versionsOf(await rig.createBatch('fill-twice', 'tank'))).toContain('fill 1 approved');
  await decide('retire', fill(1));
  await expect(rig.createBatch('fill-twice', 'tank')).rejects.toThrow('Version 1 of PhaseTemplate fill is retired');
  await decide('retire', recipe(1));
  await expect(rig.createBatch('fill-twice', 'tank')).rejects.toThrow('Every version of Recipe fill-twice is retired');
  await expect(decide('approve', recipe(2))).rejects.toThrow('is retired, so it cannot be approved');
  expect(await versionsOf(pinned)).toEqual(approved);
  const history = await listVersions(db, recipe(1));
  expect(history.map(({ decisions }) => decisions.map(({ status }) => status))).toEqual([
    ['retired'],
    ['submitted', 'approved', 'retired'],
  ]);

  await edit(unit('bench'), 'class: desk', 'class: table');
  await decide('retire', unit('bench', 2));
  expect(rig.site.plant.unit('bench')?.version).toMatchObject({ version: 1, class: 'desk' });

  expect(await checkApprovals(db)).toEqual([]);
  rig.sql(`delete from "versionDecisions" where name = 'bench'`);
  rig.sql(`insert into "versionDecisions" values (1, 'Unit', 'lab', 1, 'approved')`);
  rig.sql(`update documents set text = '' where name = 'assay'`);
  expect(await checkApprovals(db)).toEqual([
    expect.stringContaining('with another text of version 1 of PhaseTemplate assay'),
    expect.stringMatching(/Version 2 of Unit bench was retired .* the list of decisions does not say so/),
    'Version 1 of Unit lab is listed as approved, and the site chain has no such entry',
  ]);
});

test('a template is not approved in a recipe that was approved with another version of it', async () => {
  const rig = await Rig.withRecipes();
  const { decide, edit, versionsOf } = officeOf(rig);
  await decide('approve', recipe(1));
  await edit(fill(1), "'opening'", "'opening wide'");
  await decide('approve', fill(2));
  const batch = await rig.createBatch('fill-twice', 'tank');
  // The pins of a batch whose Work Master carried the later template.
  rig.sql('update runs set pins = ?', JSON.stringify([recipe(1), fill(2)]));
  expect(await versionsOf(batch)).toEqual(['fill-twice 1 approved', 'fill 2']);
});

test('nothing is approved that misleads, no longer fits, was not shown or is by the signer', async () => {
  const rig = await Rig.withRecipes();
  const { decide, edit } = officeOf(rig);
  const topUp = (version: number): Pin => ({ kind: 'OperationTemplate', name: 'top-up', version });
  const shown = (await rig.site.library.proposeApproval(recipe(1))).templates;

  await edit(topUp(1), 'to: fill }', 'to: fill, conditionST: 1 > 2 }');
  await expect(decide('approve', topUp(2))).rejects.toThrow('order-differs-from-graph');
  await expect(decide('approve', recipe(1))).rejects.toThrow(/version 2 of OperationTemplate top-up.*order-differs/);
  await decide('reject', topUp(2));

  await edit(fill(1), 'maxValue: 300 }', 'maxValue: 300 }\n    - { name: rate, type: REAL }');
  await expect(decide('approve', recipe(1))).rejects.toThrow('parameter-mismatch');

  await edit(fill(1), '', '', 'supervisor');
  await expect(decide('approve', recipe(1))).rejects.toThrow('supervisor is the author of version 3 of PhaseTemplate');
  await decide('approve', fill(3), 'second');
  await expect(decide('approve', recipe(1), 'supervisor', shown)).rejects.toThrow('changed since they were shown');
  expect((await decide('approve', recipe(1))).pins).toEqual(expect.arrayContaining([fill(3), topUp(1)]));

  await decide('reject', { kind: 'PhaseTemplate', name: 'weigh', version: 1 });
  await expect(decide('approve', recipe(1, 'fill-and-weigh'))).rejects.toThrow('weigh is rejected or retired');
  expect(rig.sql(`select seq from "siteChain" where entry like '%decision-refused%'`)).toHaveLength(6);
});

test('real equipment is planned from approved versions only, by hand and for an order', async () => {
  const station = await Station.open();
  const { rig } = station;
  const { decide, edit, versionsOf } = officeOf(rig);
  await rig.save(`
apiVersion: phaseline/v1
kind: Unit
metadata: { name: skid }
spec: { class: skid, scope: ${SCOPE}, connection: { endpoint: 'opc.tcp://127.0.0.1:1' } }
---
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: on-skid }
spec:
  procedure:
    initialStep: weigh
    steps: [{ name: weigh, templateRef: { kind: PhaseTemplate, name: weigh }, unit: skid }]`);
  const onSkid = recipe(1, 'on-skid');
  const lacking = (versions: string) => ({
    code: 'not-approved',
    message: expect.stringContaining(`Not approved: ${versions}.`),
  });
  const order = () => rig.site.library.planForScope({ recipe: 'on-skid', pins: [], scope: SCOPE, equipment: [] });

  const neither = lacking('version 1 of Recipe on-skid, version 1 of Unit skid');
  await expect(rig.createBatch('on-skid', null)).rejects.toMatchObject(neither);
  expect(await order()).toMatchObject({ ok: false, message: neither.message });
  await decide('approve', onSkid);
  await expect(rig.createBatch('on-skid', null)).rejects.toMatchObject(lacking('version 1 of Unit skid'));
  await decide('approve', unit('skid'));
  await expect(rig.create('weigh', 'skid')).rejects.toMatchObject(lacking('version 2 of PhaseTemplate weigh'));

  // With later versions unapproved, the approved ones stand.
  await edit(onSkid);
  await edit(unit('skid'));
  const batch = await rig.createBatch('on-skid', null);
  expect(await versionsOf(batch)).toEqual(['on-skid 1 approved', 'weigh 2 approved', 'skid 1 approved']);
  expect(await order()).toMatchObject({ ok: true });

  const carried = [onSkid, { kind: 'PhaseTemplate', name: 'weigh', version: 1 } as const];
  expect(
    await rig.site.library.planForScope({ recipe: 'on-skid', pins: carried, scope: SCOPE, equipment: [] }),
  ).toMatchObject({ message: lacking('version 1 of PhaseTemplate weigh as a part of this recipe').message });
});
