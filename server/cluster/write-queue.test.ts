import { expect, test } from 'vitest';
import { Nodes } from '../testing/nodes.ts';

test('a renewal of the lease does not wait behind a backlog of writes, which keep their order', async () => {
  const { store, id } = (await Nodes.open(1)).node(0).cluster;
  const done: (number | 'renewal')[] = [];
  const backlog = [0, 1, 2, 3].map((index) => store.write('endTurn', 'none', id).then(() => done.push(index)));
  await store.write('renewNode', { node: id, turns: [], silent: [] });
  done.push('renewal');
  await Promise.all(backlog);
  expect(done.slice(0, 2), 'it waits only for the write under way').toContain('renewal');
  expect(done.filter((each) => each !== 'renewal')).toEqual([0, 1, 2, 3]);
});
