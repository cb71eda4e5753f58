import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { JOB_STATUS } from '../../engine/jobs/index.ts';
import { listBatches } from '../records/runs.ts';
import { Rig } from '../testing/rig.ts';
import { batchTarget } from './targets.ts';

/** Too long for an index of PostgreSQL's, even when compressed. */
const LONG = `x${randomBytes(4_000).toString('hex')}`;

test('no text that a user can give fails a commit or a query', async () => {
  const rig = await Rig.open();
  const { library, host, jobs, store } = rig.site;
  await rig.save(`
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: say }
spec:
  parameters: [{ name: words, type: STRING }]
  actionChart: { initialStep: say, steps: [{ name: say, actionST: 'MESSAGE(words);' }] }
---
apiVersion: phaseline/v1
kind: Recipe
metadata: { name: awkward }
spec:
  parameters: [{ name: words, type: STRING }]
  procedure:
    initialStep: say
    steps: [{ name: say, templateRef: { kind: PhaseTemplate, name: say }, parameters: { words: { from: words } } }]`);
  const [lotId, words] = ['a\0b\u0001', 'nul \0, half \uD800'];
  const parameters = { words };
  const planned = await library.planBatch('awkward', 'tank', parameters);
  const { id } = (await host.create({ ...planned, lotId, parameters, actor: 'operator' }, batchTarget)).view;
  await rig.commandBatch(id, 'Start');
  await rig.pass(1_000);
  expect(await rig.messages(`${id}.say`)).toEqual([words]);
  const { items } = await listBatches(store.reads, host, { lotId, limit: 1 });
  expect(items).toMatchObject([{ id, lotId, state: 'Complete' }]);
  expect((await rig.verify()).faults).toEqual([]);

  const entry = { kind: 'equipment', id: LONG, value: { id: LONG } } as const;
  expect((await jobs.configure({ scope: 'line', actor: 'mes', entry })).status).toBe(JOB_STATUS.InvalidRequest);
  const points = [LONG, 'tank/valve.OPEN'].map((address) => ({ address, wallMs: 1, value: 1 }));
  await store.write('addTagPoints', points, { fromMs: 0, toMs: 1 });
  const recorded = store.reads.selectFrom('tagPoints').select('address').where('wallMs', '=', 1);
  expect(await recorded.execute()).toEqual([{ address: 'tank/valve.OPEN' }]);
});
