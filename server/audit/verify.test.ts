import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Rig } from '../testing/rig.ts';
import { verifySite } from './verify.ts';

test('a database of the first release verifies, and each later tampering is named', async () => {
  const rig = await Rig.restore(readFileSync(new URL('../store/fixtures/schema-2.sql', import.meta.url), 'utf8'));
  const { store } = rig.site;
  const faults = async () => (await verifySite(store.reads)).faults.join('\n');
  const logOut = () => store.write('audit', { at: '2026-01-01T00:00:00.000Z', actor: 'operator', type: 'logout' });
  await rig.pass(200);
  const last = await logOut();
  expect(await faults()).toBe('');

  for (const [tampering, fault] of [
    [
      `update controlGaps set entry = replace(entry, '"Hold"', '"Count"')`,
      /control gap of journal entry \d+ is not in the queue/,
    ],
    [`update documents set author = 'admin' where name = 'fill'`, /PhaseTemplate fill, version 1, is not as/],
    [`update journal set seq = -seq where seq in (2, 3)`, /journal entry 2 is missing/],
    [`update journal set seq = 5 + seq where seq < 0`, /journal entry 2 was altered/],
    [`update journal set entry = '{"at":"","prompt":1,"signature":7}' where seq = 1`, /journal entry 1 was altered/],
    [`delete from siteChain where seq = ${last}`, `cut short after entry ${last - 1} of ${last}`],
  ] as const) {
    expect(await faults()).not.toMatch(fault);
    rig.sql(tampering);
    expect(await faults()).toMatch(fault);
  }
  await logOut();
  expect(await faults()).toContain(`The site chain's entry ${last} is missing`);
});

test('a version is named whose text is as saved, but not the parsed form that would run', async () => {
  const rig = await Rig.withRecipes();
  const faults = async () => (await verifySite(rig.site.store.reads)).faults;
  expect(await faults()).toEqual([]);
  rig.sql(`update documents set document = replace(document, 'opening', 'shutting') where name = 'fill'`);
  expect(await faults()).toEqual(['PhaseTemplate fill, version 1, is not as the site chain has it']);
});
