import { execFileSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { Client, test } from './support/api-client.ts';
import { phaseline, startServer, temporaryFolder, type CommandResult } from './support/server.ts';

function expectOneLine({ code, stdout, stderr }: CommandResult, cause: string): void {
  expect({ code, stdout, lines: stderr.trim().split('\n') }).toEqual({
    code: 1,
    stdout: '',
    lines: [expect.stringContaining(cause)],
  });
}

test('a start that is refused says why in one line, and harms nothing @thorough', async ({ plant }) => {
  const { server, operator } = plant;
  const id = await operator.start('weigh', 'bench');
  const serve = (...args: string[]) => phaseline(['serve', '--port', '0', '--data', server.data, ...args]);
  expectOneLine(await serve(), 'in use by another server');
  expectOneLine(await serve('--port', 'http'), '--port must be');
  const env = { PHASELINE_ENGINE__UNSCANNED_SECONDS: 'soon' };
  expectOneLine(
    await phaseline(['serve', '--port', '0', '--data', temporaryFolder()], { env }),
    'engine.unscannedSeconds',
  );

  await server.kill();
  const before = await phaseline(['verify', '--data', server.data]);
  const other = await startServer({ demo: false });
  expectOneLine(await serve('--port', String(other.port)), `Port ${other.port} on 127.0.0.1 is already in use`);
  await other.kill();
  expect(await phaseline(['verify', '--data', server.data])).toEqual(before);

  plant.server = await server.restart();
  expect(await operator.promptOf(id)).toMatchObject({ text: 'How much was added?' });
});

test("the demo is loaded once, and an author's version stays the latest", async ({ plant }) => {
  const { author } = plant;
  const { text } = (await author.get('/documents/PhaseTemplate/blend-buffer')).body;
  await author.post('/documents', `# Edited\n${text}`);
  const library = await author.items('/documents');
  expect(library).toContainEqual(expect.objectContaining({ name: 'blend-buffer', version: 2 }));
  plant.server = await plant.server.restart();
  expect(await author.items('/documents')).toEqual(library);
});

test('a new site gets its first admin once, and further accounts from the command line @thorough', async () => {
  const data = `${temporaryFolder()}/new`;
  const token = await phaseline(['token', 'create', 'mes', '--role', 'system', '--data', data]);
  const server = await startServer({ data, demo: false });
  const stranger = new Client(server.url);
  const mes = stranger.with({ authorization: `Bearer ${token.stdout.trim()}` });
  expect((await mes.get('/me')).body.role).toBe('system');
  await phaseline(['token', 'revoke', 'mes', '--data', data]);
  expect((await mes.get('/me')).status).toBe(401);

  expect((await stranger.get('/setup')).body).toEqual({ needed: true, demo: false });
  const setUp = (user: string, password = 'long enough') =>
    stranger.post('/setup', { user, fullName: 'Site Admin', password });
  expect((await setUp('first', 'short')).status).toBe(422);
  const race = await Promise.all([setUp('first'), setUp('second')]);
  expect(race.map(({ status }) => status).sort((a, b) => a - b)).toEqual([201, 409]);

  const add = () =>
    phaseline(['user', 'add', 'night', '--role', 'operator', '--full-name', 'Night Operator', '--data', data], {
      input: 'long enough\r\n',
    });
  expect((await add()).code).toBe(0);
  expectOneLine(await add(), 'already a user named night');
  const night = await Client.signIn(server.url, 'night', 'long enough');
  const user = (...args: string[]) => phaseline(['user', ...args, '--data', data], { input: 'longer still\n' });
  await user('change', 'Night', '--display');
  const renewed = await night.post('/me/activity');
  expect(renewed.headers.get('set-cookie')).toContain(`${night.headers.cookie}; Max-Age=34560000`);
  await user('disable', 'night');
  expect((await night.get('/me')).status).toBe(401);
  expect((await user('list')).stdout).toMatch(/^night +operator +Night Operator +disabled, display$/m);
  await Promise.all([user('enable', 'night'), user('password', 'night')]);
  const again = await Client.signIn(server.url, 'night', 'longer still');
  await user('remove', 'night');
  expect((await again.get('/me')).status).toBe(401);

  const anchor = /Anchor: (\w+)/.exec((await phaseline(['verify', '--data', data])).stdout)?.[1] ?? '';
  expect((await phaseline(['verify', '--data', data, '--anchor', anchor])).code).toBe(0);
  expect((await phaseline(['verify', '--data', data, '--anchor', '0'.repeat(64)])).code).toBe(1);
  expect(await server.stop()).toBe(0);
});

test('with a certificate the server speaks HTTPS, and its cookie is Secure', async ({ playwright }) => {
  const [cert, key] = [`${temporaryFolder()}/cert.pem`, `${temporaryFolder()}/key.pem`];
  const selfSigned = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost'.split(' ');
  execFileSync('openssl', [...selfSigned, '-out', cert, '-keyout', key], { stdio: 'pipe' });
  const swapped = { PHASELINE_TLS__CERT: key, PHASELINE_TLS__KEY: cert };
  expectOneLine(await phaseline(['serve', '--port', '0', '--data', temporaryFolder()], { env: swapped }), 'tls.cert');

  const server = await startServer({ env: { PHASELINE_TLS__CERT: cert, PHASELINE_TLS__KEY: key } });
  const client = await playwright.request.newContext({ ignoreHTTPSErrors: true });
  const data = { user: 'operator', password: 'demo' };
  const answer = await client.post(`https://127.0.0.1:${server.port}/api/v1/login`, { data });
  expect([server.url, answer.headers()['set-cookie']]).toEqual([
    `https://127.0.0.1:${server.port}`,
    expect.stringContaining('; Secure'),
  ]);
  await server.kill();
});

test.describe('behind a trusted proxy', () => {
  test.use({ env: { PHASELINE_TRUSTED_PROXY: 'loopback' } });

  test("the client's address is recorded, the cookie is Secure, and a token is shown once", async ({ plant }) => {
    const proxied = new Client(plant.server.url, { 'x-forwarded-for': '192.0.2.7', 'x-forwarded-proto': 'https' });
    const cookie = (await proxied.post('/login', { user: 'admin', password: 'demo' })).headers.get('set-cookie') ?? '';
    expect(cookie).toContain('; Secure');
    const admin = proxied.with({ cookie });
    expect(JSON.stringify(await admin.items('/audit'))).toContain('192.0.2.7');

    const make = () => admin.with({ 'idempotency-key': 'once' }).post('/tokens', { name: 'mes', role: 'system' });
    expect([(await make()).status, (await make()).status]).toEqual([201, 409]);
    expect(await admin.items('/tokens')).toMatchObject([{ name: 'mes', createdBy: 'admin' }]);
  });
});
