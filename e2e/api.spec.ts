import { request } from 'node:http';
import { expect, test } from '@playwright/test';
import { Client, openPlant, RIG_YAML, signedBy, type Plant } from './support/api-client.ts';

const [, BENCH = '', , FILL = ''] = RIG_YAML.split('---');

let plant: Plant;
test.beforeAll(async () => {
  plant = await openPlant();
});
test.afterAll(() => plant.server.kill());

test('a session is an HttpOnly cookie that ends at logout', async () => {
  const { headers } = await new Client(plant.server.url).post('/login', { user: ' Admin', password: 'demo' });
  expect(headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Strict/);
  const admin = await Client.signIn(plant.server.url, 'admin');
  expect((await admin.get('/me')).body).toEqual({ user: 'admin', fullName: 'Demo Admin', role: 'admin' });
  await admin.post('/logout');
  expect((await admin.get('/me')).status).toBe(401);
});

test('wrong passwords are refused and then slowed, for that user alone', async () => {
  const stranger = new Client(plant.server.url);
  const guesses = await Promise.all(
    Array.from({ length: 10 }, () => stranger.post('/login', { user: 'guest', password: 'x' })),
  );
  expect(guesses.map(({ status }) => status).sort((a, b) => a - b)).toEqual([...Array(8).fill(401), 429, 429]);
  expect(guesses.map(({ body }) => body.detail)).toContain('The user name or the password is wrong.');
  expect((await plant.operator.command('any', 'Hold', signedBy('guest'))).status).toBe(429);
  expect((await stranger.post('/login', { user: 'operator', password: 'demo' })).status).toBe(200);
});

test('a write from another origin, or to another name, is refused', async () => {
  const { operator, server } = plant;
  const create = { template: 'weigh', unit: 'bench' };
  expect((await operator.with({ origin: 'http://localhost:1' }).post('/phases', create)).status).toBe(403);
  expect((await operator.with({ origin: server.url }).post('/phases', create)).status).toBe(201);
  const status = await new Promise((resolve) => {
    const headers = { ...operator.headers, host: 'other.test' };
    request(`${server.url}/api/v1/phases`, { method: 'POST', headers }, (response) =>
      resolve(response.resume().statusCode),
    ).end();
  });
  expect(status).toBe(403);
});

test('every error is a problem document', async () => {
  const { operator, author } = plant;
  const failures = [
    [await operator.send('POST', '/phases', '{"template":'), 400, 'not valid JSON'],
    [await author.send('POST', '/documents', Buffer.from('# 20 °C', 'latin1')), 400, 'UTF-8'],
    [await operator.get('/phases/%E0'), 400, 'cannot be read'],
    [await author.post('/documents', '#'.repeat(5 * 2 ** 20 + 1)), 413, '5 MB'],
    [await operator.post('/phases', { template: 'fill' }), 422, 'unit: is required'],
    [await operator.post('/phases', { template: 'fil', unit: 'tank' }), 422, 'Did you mean fill?'],
    [await operator.post('/phases', { template: 'fill', unit: 'bench' }), 422, 'inlet'],
    [await operator.post('/phases', { template: 'fill', unit: 'tank', parameters: { seconds: 301 } }), 422, '300'],
    [await operator.command('none', 'Start'), 404, 'no phase none'],
    [await operator.get('/nothing'), 404, 'no route'],
    [await operator.send('DELETE', '/phases'), 405, 'POST, GET'],
  ] as const;
  for (const [{ status, headers, body }, expected, detail] of failures) {
    expect({ status, body }).toMatchObject({
      status: expected,
      body: { status: expected, detail: expect.stringContaining(detail) },
    });
    expect(headers.get('content-type')).toContain('application/problem+json');
  }
});

test('documents become versions all together or not at all', async () => {
  const { author } = plant;
  const desk = BENCH.replace('bench', 'desk');
  const broken = await author.post('/documents', `${desk}---${FILL.replace('to: dwell', 'to: dwel')}`);
  expect(broken.status).toBe(422);
  expect(broken.body.problems).toContainEqual(expect.objectContaining({ code: 'unknown-step', document: 'fill' }));
  expect((await author.get('/documents/Unit/desk')).status).toBe(404);
  expect((await author.post('/documents', '')).status).toBe(422);

  const saves = await Promise.all([author.post('/documents?base=0', desk), author.post('/documents?base=0', desk)]);
  expect(saves.map(({ status }) => status).sort((a, b) => a - b)).toEqual([201, 409]);
  const { document } = (await author.get('/documents/Unit/desk')).body;
  expect((await author.post('/documents?base=1', document)).body.items).toMatchObject([
    { version: 2, author: 'author' },
  ]);
  expect((await author.get('/documents/Unit/desk/versions/1')).body.text).toContain('name: desk');
  expect((await author.get('/units/desk')).body).toMatchObject({ simulated: true, owner: null });
});

test('commands answer with the phase, or with the reason', async () => {
  const { operator } = plant;
  const id = await operator.start('fill', 'tank', { seconds: 300 });
  const rival = (await operator.post('/phases', { template: 'fill', unit: 'tank' })).body;
  expect(rival.status.state).toBe('Idle');
  expect(await operator.command(rival.id, 'start')).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining(id) },
  });
  expect((await operator.command(id, 'RESUME')).status).toBe(409);
  expect((await operator.get('/units/tank')).body.owner.id).toBe(id);
  const first = (await operator.get('/phases?unit=tank&limit=1')).body;
  expect([...first.items, ...(await operator.items(`/phases?unit=tank&after=${first.next}`))]).toMatchObject([
    { id: rival.id },
    { id },
  ]);

  const force = { from: 'dwell', to: 'shut', reason: 'Full by eye', ...signedBy('supervisor') };
  expect((await operator.post(`/phases/${id}/force`, force)).status).toBe(409);
  expect((await operator.post(`/phases/${id}/mode`, { mode: 'manual' })).body.status.mode).toBe('Manual');
  expect((await operator.post(`/phases/${id}/force`, force)).status).toBe(200);
  await operator.reaches(id, 'Complete');
  expect(await operator.journal(id, 'force')).toMatchObject([{ actor: 'operator', signature: { user: 'supervisor' } }]);
});

test('a prompt takes one answer, in bounds, signed by a person who may operate', async () => {
  const { operator } = plant;
  const id = await operator.start('weigh', 'bench');
  const path = `/prompts/${(await operator.promptOf(id)).id}/answer`;
  const token = await Client.withToken(plant.server, 'admin');
  const refusals = [
    await operator.post(path, { value: 5 }),
    await operator.post(path, { value: 11, ...signedBy('operator') }),
    await operator.post(path, { value: 5, unit: 'lb', ...signedBy('operator') }),
    await operator.post(path, { value: 5, signature: { user: 'operator', password: 'wrong' } }),
    await operator.post(path, { value: 5, ...signedBy('author') }),
    await token.post(path, { value: 5, ...signedBy('operator') }),
  ];
  expect(refusals.map(({ status }) => status)).toEqual([422, 422, 422, 403, 403, 403]);

  const answers = await Promise.all(
    ['operator', 'supervisor'].map((user) => operator.post(path, { value: 5, ...signedBy(user) })),
  );
  expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409]);
  await operator.reaches(id, 'Complete');
  expect((await operator.post(path, { value: 5, ...signedBy('operator') })).status).toBe(409);
  expect(await operator.journal(id, 'answer')).toMatchObject([
    {
      signature: {
        fullName: expect.stringMatching(/^Demo /),
        meaning: 'Answered a prompt',
        hash: expect.stringMatching(/^[\da-f]{64}$/),
      },
    },
  ]);
});

test('a countersignature comes from a second person', async () => {
  const { operator } = plant;
  const id = await operator.start('witness', 'bench');
  const prompt = `/prompts/${(await operator.promptOf(id)).id}`;
  await operator.post(`${prompt}/answer`, signedBy('operator'));
  expect((await operator.post(`${prompt}/countersign`, signedBy('operator'))).status).toBe(409);
  expect((await operator.post(`${prompt}/countersign`, signedBy('supervisor'))).body.state).toBe('Complete');
});

test('a system delivers an awaited result', async () => {
  const lab = await Client.withToken(plant.server, 'system');
  const phase = await plant.operator.start('assay', 'bench');
  expect(await lab.items('/results/awaited')).toMatchObject([{ phase, name: 'ph' }]);
  const result = { phase, name: 'ph', value: 7.2, provenance: { sample: 'S-1' } };
  const admin = await Client.signIn(plant.server.url, 'admin');
  expect((await admin.post('/results', result)).status).toBe(403);
  expect((await lab.post('/results', { ...result, value: 15 })).status).toBe(422);
  expect(
    (await lab.post('/results', { ...result, provenance: JSON.parse(`${'['.repeat(101)}${']'.repeat(101)}`) })).status,
  ).toBe(422);
  expect((await lab.post('/results', result)).body.status.outputs).toEqual({ ph: 7.2 });
  expect((await lab.post('/results', result)).status).toBe(409);
});

test('a journal of long entries comes in pages of a bounded size', async () => {
  const admin = await Client.signIn(plant.server.url, 'admin');
  const actionST =
    "s := 'x'; FOR i := 1 TO 15 DO s := CONCAT(s, s); END_FOR; FOR i := 1 TO 100 DO MESSAGE(s); END_FOR;";
  const spec = { actionChart: { initialStep: 'a', steps: [{ name: 'a', actionST }] } };
  await admin.post('/documents', {
    apiVersion: 'phaseline/v1',
    kind: 'PhaseTemplate',
    metadata: { name: 'wordy' },
    spec,
  });
  const id = await admin.start('wordy', 'bench');
  await expect.poll(async () => (await admin.status(id)).state).toBe('Complete');
  const first = (await admin.get(`/phases/${id}/journal`)).body;
  const second = (await admin.get(`/phases/${id}/journal?after=${first.next}`)).body;
  expect([first.items.length + second.items.length, first.items.length < 70, second.next]).toEqual([105, true, null]);
});

test('any page address gives the app, under a policy that suits plain HTTP', async () => {
  const page = await fetch(`${plant.server.url}/edit/PhaseTemplate/fill`);
  expect(await page.text()).toContain('<script');
  expect(page.headers.get('content-security-policy')).not.toContain('upgrade-insecure-requests');
  const statuses = ['/assets/gone.js', '/healthz', '/readyz'].map(
    async (path) => (await fetch(plant.server.url + path)).status,
  );
  expect(await Promise.all(statuses)).toEqual([404, 200, 200]);
});

test("the pages' job routes give a refusal as a problem, and Update changes only what it names", async () => {
  const mes = await Client.withToken(plant.server, 'system');
  const startTime = '2099-01-01T06:00:00.000Z';
  const order = { scope: 'demo.line1', id: 'J-1', workMaster: 'buffered-product', priority: 3, startTime };
  expect((await mes.post('/jobs/orders', order)).status).toBe(201);
  const failures = [
    [await mes.post('/jobs/orders', { ...order, id: 'J/2' }), 422, 'letters'],
    [await mes.post('/jobs/orders', { ...order, id: 'J-2', workMaster: 'none' }), 422, 'Work Master "none"'],
    [await mes.post('/jobs/orders/J-1/commands', { command: 'Pause' }), 409, 'does not apply'],
    [await mes.post('/jobs/orders/J-1/commands', { command: 'Start', priority: 1 }), 422, 'Only Update'],
    [await mes.post('/jobs/orders/J-2/commands', { command: 'Start' }), 404, 'no job order J-2'],
  ] as const;
  for (const [{ body }, status, detail] of failures) {
    expect(body).toMatchObject({ status, detail: expect.stringContaining(detail) });
  }
  await mes.post('/jobs/orders/J-1/commands', { command: 'Update', priority: null });
  expect((await mes.get('/jobs/orders/J-1')).body).toMatchObject({ priority: null, order: { startTime } });
  expect(await mes.items('/jobs/orders?state=NotAllowedToStart')).toMatchObject([{ id: 'J-1' }]);
});
