import { expect } from '@playwright/test';
import { signedBy, test, type Client, type Plant } from './support/api-client.ts';
import { launchServer, phaseline } from './support/server.ts';

const GAP_SECONDS = 4;
const QUICK_GAPS = {
  PHASELINE_ENGINE__UNSCANNED_SECONDS: '2',
  PHASELINE_ENGINE__CONTROL_GAP_SECONDS: String(GAP_SECONDS),
};

async function dwellSeconds(operator: Client, id: string): Promise<number> {
  const [step] = (await operator.status(id)).sfcStatus.activeSteps;
  return step?.name === 'dwell' ? step.elapsedSeconds : 0;
}

async function midDwell({ operator }: Plant): Promise<string> {
  const id = await operator.start('fill', 'tank', { seconds: 300 });
  await expect.poll(() => dwellSeconds(operator, id)).toBeGreaterThan(2.5);
  return id;
}

/** The outage is what is being tested, so here time has to pass. */
async function outlastThreshold(): Promise<void> {
  const end = Date.now() + (GAP_SECONDS + 0.5) * 1_000;
  await expect.poll(() => Date.now(), { intervals: [100] }).toBeGreaterThan(end);
}

async function expectIntact({ server }: Plant): Promise<void> {
  expect(await phaseline(['verify', '--data', server.data])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('intact'),
  });
}

test('kill -9 in a dwell: the phase, its unit, its tags and the session are where they were', async ({ plant }) => {
  const { operator } = plant;
  const id = await midDwell(plant);
  plant.server = await plant.server.restart();
  expect(await dwellSeconds(operator, id)).toBeGreaterThan(0.5);
  expect((await operator.get('/units/tank')).body).toMatchObject({
    owner: { id, state: 'Running' },
    tags: [{ value: true }, {}],
  });
  expect(await operator.messages(id)).toEqual(['opening']);
  expect(await operator.journal(id, 'write')).toHaveLength(1);
  await expectIntact(plant);
});

test('kill -9 at a prompt and just after its answer: nothing is repeated or lost', async ({ plant }) => {
  const { operator } = plant;
  const id = await operator.start('weigh', 'bench');
  const prompt = await operator.promptOf(id);
  plant.server = await plant.server.restart();
  expect(await operator.items('/prompts')).toEqual([prompt]);

  const answer = () =>
    operator
      .with({ 'idempotency-key': 'a' })
      .post(`/prompts/${prompt.id}/answer`, { value: 7, ...signedBy('operator') });
  const accepted = await answer();
  plant.server = await plant.server.restart();
  expect(await answer()).toMatchObject({ status: 200, body: accepted.body });
  await operator.reaches(id, 'Complete');
  expect((await operator.status(id)).outputs).toEqual({ weight: 7 });
  expect(await operator.messages(id)).toEqual(['asking', 'answered', 'settled']);
  expect(await operator.journal(id, 'prompt')).toHaveLength(1);
  await expectIntact(plant);
});

test('an Idempotency-Key makes one phase, however often and whenever it is sent', async ({ plant }) => {
  const keyed = plant.operator.with({ 'idempotency-key': 'lot-7' });
  const create = () => keyed.post('/phases', { template: 'fill', unit: 'tank' });
  const replies = await Promise.all([create(), create(), create()]);
  plant.server = await plant.server.restart();
  replies.push(await create());
  const phases = await keyed.items('/phases');
  expect(phases).toHaveLength(1);
  for (const reply of replies) expect(reply).toMatchObject({ status: 201, body: { id: phases[0].id } });
  expect((await keyed.post('/phases', { template: 'weigh', unit: 'tank' })).body.code).toBe('key-reused');
});

test.describe('with a short threshold', () => {
  test.use({ env: QUICK_GAPS });

  test('further kills during recovery do not erase the gap', async ({ plant }) => {
    const { operator, server } = plant;
    const id = await midDwell(plant);
    await server.kill();
    const killedAt = Date.now();
    await outlastThreshold();

    // The port opens just before the runs are recovered, and answers only after that.
    const recovering = launchServer({ data: server.data, port: server.port, env: QUICK_GAPS });
    recovering.running.catch(() => {});
    const waitsOrAnswers = () =>
      fetch(`${server.url}/healthz`, { signal: AbortSignal.timeout(50) }).then(
        () => true,
        (error) => error.name === 'TimeoutError',
      );
    await expect.poll(waitsOrAnswers, { intervals: [10] }).toBe(true);
    await recovering.kill();
    plant.server = await (await server.restart()).restart();

    await operator.reaches(id, 'Held');
    const gap = (await operator.items('/control-gaps')).at(-1);
    expect(gap).toMatchObject({ phase: id, verdict: 'Hold', steps: ['dwell'] });
    expect(Date.parse(gap.from)).toBeLessThanOrEqual(killedAt);
    expect(gap.seconds).toBeGreaterThan(GAP_SECONDS);
    expect((await operator.command(id, 'Restart')).status).toBe(422);
    expect((await operator.command(id, 'Restart', signedBy('operator'))).status).toBe(200);
    await expectIntact(plant);
  });

  test('a frozen server gives a control gap and an alarm', async ({ plant }) => {
    const { operator, server } = plant;
    const id = await midDwell(plant);
    process.kill(server.pid, 'SIGSTOP');
    await outlastThreshold();
    process.kill(server.pid, 'SIGCONT');
    await operator.reaches(id, 'Held');
    const [gap] = await operator.items('/control-gaps');
    expect(gap.seconds).toBeGreaterThan(GAP_SECONDS);
    expect(gap.dwells[0].afterSeconds).toBe(gap.dwells[0].beforeSeconds);

    const [alarm] = await operator.items('/alarms?open=true');
    expect(alarm).toMatchObject({ phase: id, kind: 'control-gap' });
    expect((await operator.post(`/alarms/${alarm.id}/acknowledge`)).body.acknowledgedBy).toBe('operator');
    await operator.command(id, 'Restart', signedBy('operator'));
    expect(await operator.items('/alarms?open=true')).toEqual([]);
  });

  test('SIGTERM ends the server cleanly, and the time down is a gap like any other', async ({ plant }) => {
    const id = await midDwell(plant);
    expect(await plant.server.stop()).toBe(0);
    await outlastThreshold();
    plant.server = await plant.server.restart();
    await plant.operator.reaches(id, 'Held');
    expect(await dwellSeconds(plant.operator, id)).toBeGreaterThan(2.4);
  });
});
