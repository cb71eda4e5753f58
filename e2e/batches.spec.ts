import { expect } from '@playwright/test';
import { Client, RECIPES_YAML, signedBy, test } from './support/api-client.ts';
import { phaseline } from './support/server.ts';

test.beforeEach(async ({ plant: { author } }) => {
  expect((await author.post('/documents', RECIPES_YAML)).status).toBe(201);
});

test('a script creates a batch and watches it, and of two answers to its prompt one wins', async ({ plant }) => {
  const { operator, author, server } = plant;
  const order = { recipe: 'fill-and-weigh', unit: 'tank', lotId: 'L-1' };
  const misfit = await operator.post('/batches', { ...order, unit: 'bench', parameters: { seconds: 301 } });
  expect(misfit).toMatchObject({ status: 422, body: { code: 'mismatch', details: { length: 2 } } });
  expect((await operator.post('/batches', { ...order, lotId: ' ' })).body.detail).toContain('lotId');
  expect((await author.post('/batches', order)).status).toBe(403);

  const id = await operator.startBatch('fill-and-weigh', 'tank', 'L-1', { seconds: 0 });
  const socket = operator.connect();
  const latest = new Map<string, unknown>();
  socket.on('update', (topic, value) => latest.set(topic, value));
  for (const topic of ['batches', `batch:${id}`, `phase:${id}.weigh`]) socket.emit('watch', topic);
  await expect.poll(() => latest.get('batches')).toMatchObject([{ id, lotId: 'L-1', progress: { path: 'weigh' } }]);
  await expect.poll(() => operator.promptOf(`${id}.weigh`)).toMatchObject({ batch: id, lotId: 'L-1' });

  const answer = `/prompts/${(await operator.promptOf(`${id}.weigh`)).id}/answer`;
  const supervisor = await Client.signIn(server.url, 'supervisor');
  const replies = await Promise.all([
    operator.post(answer, { value: 1, ...signedBy('operator') }),
    supervisor.post(answer, { value: 2, ...signedBy('supervisor') }),
  ]);
  const statuses = replies.map(({ status }) => status);
  expect([...statuses].sort((a, b) => a - b)).toEqual([200, 409]);
  expect(replies[statuses.indexOf(409)]?.body).toMatchObject({ code: 'not-open' });

  const outputs = { 'weigh.weight': statuses.indexOf(200) + 1 };
  await expect.poll(() => latest.get(`batch:${id}`)).toMatchObject({ status: { state: 'Complete', outputs } });
  await expect.poll(() => latest.get(`phase:${id}.weigh`)).toMatchObject({ state: 'Complete' });
  await expect.poll(() => latest.get('batches')).toEqual([]);
  socket.close();
  const types = (await operator.items(`/batches/${id}/journal`)).map(({ type }: { type: string }) => type);
  expect(types.filter((type: string) => type === 'answer' || type === 'refusal')).toEqual(['answer', 'refusal']);
  expect([await operator.items('/batches?lotId=L-1'), await operator.items('/phases')]).toMatchObject([[{ id }], []]);
  for (const path of [`/phases/${id}`, `/phases/${id}.none/journal`, '/batches/none/journal']) {
    expect((await operator.get(path)).status).toBe(404);
  }
});

test('kill -9 between two phases neither skips nor repeats one, and the queue stands', async ({ plant }) => {
  const { operator } = plant;
  const lab = await Client.withToken(plant.server, 'system');
  const id = await operator.startBatch('fill-twice', 'tank', 'L-1');
  const waiting = [
    await operator.startBatch('fill-and-weigh', 'tank', 'L-2', { seconds: 300 }),
    await operator.startBatch('fill-and-weigh', 'tank', 'L-3'),
  ];
  await expect.poll(() => operator.items('/results/awaited')).toMatchObject([{ batch: id, name: 'ph' }]);

  // Outside Automatic the batch stands between two phases for as long as the kill needs.
  await operator.post(`/batches/${id}/mode`, { mode: 'SemiAutomatic' });
  expect((await lab.post('/results', { batch: id, name: 'ph', value: 0 })).status).toBe(200);
  await expect.poll(async () => (await operator.batch(id)).status.awaitsAdvance).toBe(true);
  plant.server = await plant.server.restart();
  expect((await operator.get('/units/tank')).body).toMatchObject({
    owner: { id, lotId: 'L-1' },
    queue: waiting.map((each) => ({ id: each })),
  });
  expect((await operator.batch(id)).status.children).toMatchObject([
    { state: 'Complete' },
    { children: [{ state: 'Complete' }, { state: 'Idle' }] },
  ]);

  await operator.post(`/batches/${id}/mode`, { mode: 'Automatic' });
  plant.server = await plant.server.restart();
  await expect.poll(async () => (await operator.get('/units/tank')).body.owner?.id).toBe(waiting[0]);
  expect((await operator.batch(id)).state).toBe('Complete');
  for (const phase of ['first', 'second.fill']) {
    expect(await operator.messages(`${id}.${phase}`)).toEqual(['opening', 'shut']);
  }
  expect(await operator.journal(`${id}.second.assay`, 'await-result')).toHaveLength(1);
  expect((await phaseline(['verify', '--data', plant.server.data])).code).toBe(0);
});
