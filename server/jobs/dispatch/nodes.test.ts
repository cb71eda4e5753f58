import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { JOB_STATUS } from '../../../engine/jobs/index.ts';
import { Nodes } from '../../testing/nodes.ts';
import { RIG_YAML } from '../../testing/rig.ts';
import { orderOf, SCOPE } from '../../testing/station.ts';

const CALL = { scope: SCOPE, actor: 'mes', version: 'v2' } as const;

test('an order that a processor stores is told to every node, runs once on an engine node, and obeys the processor', async () => {
  const nodes = await Nodes.open(2);
  const { jobs } = (await nodes.add(['processor'])).site;
  await nodes.save(RIG_YAML.replace(/name: tank }\nspec:/, `$&\n  scope: ${SCOPE}`));
  await nodes.pass(300);
  const told = new Set<string>();
  for (const event of ['changed', 'configured', 'noted'] as const)
    nodes.node(0).site.jobs.on(event, (scope) => told.add(`${event} ${scope}`));

  await jobs.command({ ...CALL, operation: 'Start', jobOrderId: 'A' });
  await nodes.pass(100);
  expect([...told]).toEqual([`noted ${SCOPE}`]);
  await jobs.configure({ ...CALL, entry: { kind: 'workmaster', id: 'fill-twice', value: { id: 'fill-twice' } } });
  await nodes.pass(100);
  expect([...told].slice(1)).toEqual([`configured ${SCOPE}`, `changed ${SCOPE}`]);

  // `pass` would wait for a start or a call that itself waits for time to pass on another node.
  const soon = <Value>(read: () => Promise<Value>) =>
    expect.poll(
      async () => {
        await Promise.all(nodes.all.map(({ clock }) => clock.run(50, () => setImmediate())));
        await Promise.all(nodes.all.map(({ cluster }) => cluster.membership.renewing ?? Promise.resolve()));
        return read();
      },
      { interval: 5, timeout: 20_000 },
    );
  for (const id of ['A', 'B']) await jobs.command({ ...CALL, operation: 'StoreAndStart', order: orderOf(id) });
  await soon(async () => (await jobs.order('A'))?.state).toBe('Running');
  for (const { site } of nodes.all) await soon(async () => (await site.jobs.order('B'))?.waiting).toContain('tank');
  expect(await nodes.store.reads.selectFrom('runs').select('jobOrderId').execute()).toEqual([{ jobOrderId: 'A' }]);

  const abort = jobs.command({ ...CALL, operation: 'Abort', jobOrderId: 'A' });
  await soon(() => Promise.race([abort, setImmediate()])).toMatchObject({ status: JOB_STATUS.Success });
  expect((await jobs.order('A'))?.state).toBe('Aborted');
});
