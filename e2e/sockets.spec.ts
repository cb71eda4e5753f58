import { expect } from '@playwright/test';
import { Client, signedBy, test } from './support/api-client.ts';

function outcome(client: Client): Promise<string> {
  const socket = client.connect();
  return new Promise<string>((resolve) => {
    socket.on('heartbeat', () => resolve('heard')).on('connect_error', () => resolve('refused'));
  }).finally(() => socket.close());
}

test('a socket needs a session or a token, and ends with it', async ({ plant: { server, operator } }) => {
  const clients = [
    operator,
    await Client.withToken(server, 'viewer'),
    new Client(server.url),
    operator.with({ origin: 'http://localhost:1' }),
  ];
  expect(await Promise.all(clients.map(outcome))).toEqual(['heard', 'heard', 'refused', 'refused']);

  const socket = operator.connect();
  await expect.poll(() => socket.connected).toBe(true);
  await operator.post('/logout');
  await expect.poll(() => socket.connected).toBe(false);
});

test('a socket is sent what it watches, at once and then only when it changes', async ({ plant: { operator } }) => {
  const socket = operator.connect();
  const updates = new Map<string, { length?: number; state?: string }[]>();
  socket.on('update', (topic, value) => updates.set(topic, [...(updates.get(topic) ?? []), value]));
  for (const topic of ['prompts', 'alarms', 'phase:none', 42]) socket.emit('watch', topic);
  await expect.poll(() => updates.size).toBe(2);

  const id = await operator.start('weigh', 'bench');
  socket.emit('watch', `phase:${id}`);
  await expect.poll(() => updates.get('prompts')?.length).toBe(2);
  await operator.post(`/prompts/${(await operator.promptOf(id)).id}/answer`, { value: 1, ...signedBy('operator') });
  await expect.poll(() => updates.get(`phase:${id}`)?.at(-1)?.state).toBe('Complete');
  socket.close();

  expect([...updates.keys()].sort()).toEqual(['alarms', `phase:${id}`, 'prompts']);
  expect(updates.get('prompts')?.map((prompts) => prompts.length)).toEqual([0, 1, 0]);
  expect(updates.get('alarms')).toEqual([[]]);
  expect(updates.get(`phase:${id}`)?.at(-1)).toMatchObject({
    journalSeq: (await operator.items(`/phases/${id}/journal`)).length,
  });
});
