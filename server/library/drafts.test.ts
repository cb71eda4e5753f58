import { expect, test } from 'vitest';
import type { Draft } from '../protocol/index.ts';
import { Rig } from '../testing/rig.ts';
import { discardDraft, keepDraft, listDrafts, readActivity, readDraft } from './drafts.ts';
import { readVersion } from './versions.ts';

const FILL = { kind: 'PhaseTemplate', name: 'fill' } as const;
const MINE = { ...FILL, author: 'author' };
const CONFLICT = { code: 'draft-conflict' };

async function open() {
  const rig = await Rig.open();
  const { store, library } = rig.site;
  return {
    rig,
    store,
    stored: (await readVersion(store.reads, FILL.kind, FILL.name)).text,
    keep: (revision: string, replaces?: string, more: Partial<Draft> = {}) =>
      keepDraft(store, { ...MINE, base: 1, revision, savedAt: '', text: `text ${revision}`, ...more }, replaces),
    save: (text: string, bases: number[], draft?: string) =>
      library.save([{ file: 'test', text }], 'author', { bases, draft }),
    revisions: async () => (await listDrafts(store.reads)).map(({ revision }) => revision),
  };
}

test('a draft is kept as typed, and never runs', async () => {
  const { rig, store, keep } = await open();
  const text = 'kind: [\r\n\t# 20 °C \0 😀  ';
  await keep('a', undefined, { text });
  await keep('b', undefined, { name: 'fresh', base: 0 });
  expect(await readDraft(store.reads, MINE)).toMatchObject({ text, base: 1, revision: 'a' });
  expect(await rig.site.library.planPhase('fill', 'tank')).toMatchObject({ templateVersion: 1 });
  await expect(rig.site.library.planPhase('fresh', 'tank')).rejects.toThrow('There is no PhaseTemplate named fresh');
  await expect(keep('c', 'a', { base: 2 })).rejects.toThrow('There is no version 2');
});

test('of two writes on one revision, the second is refused', async () => {
  const { store, keep, revisions } = await open();
  await keep('a');
  await expect(keep('b')).rejects.toMatchObject(CONFLICT);
  const outcomes = await Promise.allSettled([keep('c', 'a'), keep('d', 'a')]);
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  await expect(discardDraft(store, MINE, 'a')).rejects.toMatchObject(CONFLICT);
  expect(await revisions()).toEqual(['c']);
  await discardDraft(store, MINE, 'c');
  expect(await revisions()).toEqual([]);
  await keep('e', 'c');
  expect(await revisions()).toEqual(['e']);
});

test('authors see that others have drafts, and read only their own', async () => {
  const { store, keep } = await open();
  await keep('a', undefined, { author: 'admin' });
  await keep('b', undefined, { kind: 'Unit', base: 0 });
  expect(await readActivity(store.reads, FILL)).toEqual({
    version: 1,
    drafts: [{ ...FILL, author: 'admin', base: 1, revision: 'a', savedAt: '' }],
  });
  await expect(readDraft(store.reads, MINE)).rejects.toMatchObject({ code: 'not-found' });
});

test('a version ends the revision that it was made from, and no other draft', async () => {
  const { stored, keep, save, revisions } = await open();
  await keep('a');
  await keep('b', undefined, { author: 'admin' });
  await expect(save('kind: [', [1], 'a')).rejects.toMatchObject({ code: 'not-admitted' });
  await expect(save(stored, [0], 'a')).rejects.toMatchObject({ code: 'version-conflict' });
  await save(stored, [1], 'b');
  expect(await revisions()).toEqual(['b', 'a']);
  await save(stored, [2], 'a');
  expect(await revisions()).toEqual(['b']);
});

test('several documents are saved only if each is at its base', async () => {
  const { stored, save } = await open();
  const both = `${stored.replace('name: fill', 'name: refill')}---\n${stored}`;
  await expect(save(both, [0, 2])).rejects.toThrow('fill is at version 1');
  await expect(save(both, [0])).rejects.toMatchObject({ code: 'invalid-request' });
  expect((await save(both, [0, 1])).items).toMatchObject([{ version: 1 }, { version: 2 }]);
});
