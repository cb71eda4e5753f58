/** Compares what the load was told with what the server has afterwards, through the HTTP interface and the CLI. */
import { expect } from '@playwright/test';
import type { Client } from '../support/api-client.ts';
import { phaseline } from '../support/server.ts';
import type { Load, Worked } from './load.ts';
import { MESSAGES, PASSES, type LoadedPlant } from './plant.ts';

export async function everyItem(client: Client, path: string) {
  const items = [];
  for (let query = ''; ;) {
    const { body } = await client.get(path + query);
    items.push(...body.items);
    if (body.next === null) return items;
    query = `?after=${encodeURIComponent(body.next)}`;
  }
}

async function expectDoneOnce(admin: Client, { path, values, seen }: Worked): Promise<void> {
  const journal = await everyItem(admin, `${path}/journal`);
  const all = (type: string, field: string) =>
    journal.filter((entry) => entry.type === type).map((each) => each[field]);
  expect(
    {
      shown: journal.slice(0, seen.size).map(({ seq, hash }) => [seq, hash]),
      starts: journal.filter(({ command, actor }) => command === 'Start' && actor === 'admin').length,
      refusals: all('refusal', 'text'),
      messages: all('message', 'text'),
      writes: all('write', 'tag').length,
      calls: all('call', 'service').length,
      prompts: all('prompt', 'prompt').length,
      answers: all('answer', 'value'),
      results: all('result', 'value'),
      outputs: all('outputs', 'outputs').filter((outputs) => 'assay' in outputs),
    },
    path,
  ).toEqual({
    shown: [...seen],
    starts: 1,
    refusals: [],
    messages: values.flatMap(() => MESSAGES),
    writes: values.length * PASSES,
    calls: values.length,
    prompts: values.length,
    answers: values,
    results: values,
    outputs: values.map((value) => ({ weight: value, assay: value })),
  });
}

/** `others` are the phases that the test started beside the load. */
export async function expectNothingLostOrRepeated(
  { admin, cells }: LoadedPlant,
  { runs, orders }: Load,
  others: string[],
) {
  expect(Math.min(runs.length, orders.length)).toBeGreaterThan(0);
  const phases = (await everyItem(admin, '/phases')).filter(({ id }) => !others.includes(id));
  const batches = await everyItem(admin, '/batches');
  const ordered = batches.filter(({ jobOrderId }) => jobOrderId);
  const made = [
    ...phases.map(({ id }) => `/phases/${id}`),
    ...batches.filter(({ jobOrderId }) => !jobOrderId).map(({ id }) => `/batches/${id}`),
  ];
  expect(made.sort()).toEqual(runs.map(({ path }) => path).sort());
  for (const run of runs) await expectDoneOnce(admin, run);

  expect(ordered.map(({ jobOrderId }): string => jobOrderId).sort()).toEqual(orders.toSorted());
  expect(await everyItem(admin, '/jobs/orders')).toEqual([]);
  for (const { id } of ordered) {
    const messages = (await everyItem(admin, `/batches/${id}/journal`)).filter(({ type }) => type === 'message');
    expect(messages.map(({ text }) => text)).toEqual(['resting', 'rested']);
  }

  // The tally is read, raised and written, so a write that was lost or an action that ran twice shows in the plant.
  for (const cell of cells) {
    const worked = runs.filter((run) => run.cell === cell).flatMap(({ values }) => values);
    const { body } = await admin.get(`/units/${cell}`);
    expect(body, cell).toMatchObject({ owner: null, tags: [{ value: worked.length * PASSES }] });
  }
}

export async function expectChainsIntact(data: string): Promise<void> {
  expect(await phaseline(['verify', '--data', data])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('intact'),
  });
}
