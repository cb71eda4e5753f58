/** The tarball of `npm pack`, installed by npm in a folder from which nothing of the checkout can be found. */
import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { Client } from './support/api-client.ts';
import { launchServer, temporaryFolder } from './support/server.ts';

const CHECKOUT = fileURLToPath(new URL('..', import.meta.url));
const ADDON = 'node_modules/better-sqlite3/build/Release/better_sqlite3.node';
const IMPORT = /^(?:import|(?:import|export) .* from) ['"]([^'"]+)['"];$/;

/** One demo phase, as the demo's own recipe takes minutes. With a byte-order mark and CRLF. */
const RECIPE = `\uFEFFapiVersion: phaseline/v1
kind: recipe
metadata: { name: rühren }
spec:
  procedure:
    initialStep: stir
    steps: [{ name: stir, templateRef: { kind: PhaseTemplate, name: agitate }, parameters: { duration: '1' } }]
`.replaceAll('\n', '\r\n');

const CONSUMER = `
import { admit, type Problem } from 'phaseline/engine';
const problems: Problem[] = admit([{ file: 'a.yaml', text: 'kind: [' }]).problems;
export const codes = problems.map(({ code }) => code);
// @ts-expect-error An error only if the types have come along.
export const line: string | undefined = problems[0]?.line;
`;

let home: string;
const installed = (path: string): string => join(home, 'node_modules', path);

async function run(command: string, args: string[], cwd = home): Promise<string> {
  // Other tests are running the build, which `prepare` must not replace.
  const env = { ...process.env, PHASELINE_PREPARING: '1', FORCE_COLOR: undefined, NODE_PATH: undefined };
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

test.beforeAll(async () => {
  test.setTimeout(300_000);
  home = temporaryFolder();
  const tarball = (await run('npm', ['pack', '--silent', '--pack-destination', home], CHECKOUT)).trim();
  writeFileSync(join(home, 'package.json'), '{ "type": "module" }');
  // The lock file only picks versions, those in npm's cache. npm drops from it all that the tarball does not ask for.
  cpSync(join(CHECKOUT, 'package-lock.json'), join(home, 'package-lock.json'));
  await run('npm', ['install', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund', `./${tarball}`]);
  expect(readdirSync(installed(''))).not.toContain('vite');
  // Its install script would compile for minutes to make this same file.
  cpSync(join(CHECKOUT, ADDON), join(home, ADDON));
});

test('serve --demo serves its pages, runs a batch and prints its record', async () => {
  const server = await launchServer({ cli: installed('.bin/phaseline'), opcua: true }).running;
  const page = await (await fetch(server.url)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)?.[1] ?? '', server.url));
  expect(script.headers.get('content-type')).toContain('javascript');

  const [author, operator] = [await Client.signIn(server.url, 'author'), await Client.signIn(server.url, 'operator')];
  expect((await author.post('/documents', RECIPE)).body).toMatchObject({ items: [{ name: 'rühren' }] });
  const id = await operator.startBatch('rühren', 'mixer-1', 'Lot 批 로트');
  await expect.poll(async () => (await operator.batch(id)).state, { intervals: [200] }).toBe('Complete');
  const record = await fetch(`${server.url}/api/v1/batches/${id}/record.pdf`, { headers: operator.headers });
  expect(await record.text()).toMatch(/^%PDF[^]*%%EOF\s*$/);
  expect(await server.stop()).toBe(0);
});

test('init makes a folder that passes, beside what npm has put there', async () => {
  const phaseline = (...args: string[]): Promise<string> => run(installed('.bin/phaseline'), args);
  await phaseline('init', '.');
  expect(await phaseline('validate', '--strict', '.')).toContain('3 documents in 3 files: no problems');
  expect(await phaseline('test', '.')).toContain('1 passed, 0 failed');
});

test('a strict TypeScript program imports the engine', async () => {
  writeFileSync(join(home, 'consumer.ts'), CONSUMER);
  await run(join(CHECKOUT, 'node_modules/.bin/tsc'), ['--strict', '--module', 'nodenext', 'consumer.ts']);
  expect((await import(join(home, 'consumer.js'))).codes).toEqual(['yaml-syntax']);
});

/** A run loads only some modules, and would also find a package that merely came with another. */
test('every package that its modules import is declared', () => {
  const { dependencies } = JSON.parse(readFileSync(installed('phaseline/package.json'), 'utf8'));
  const dist = installed('phaseline/dist');
  const imported = readdirSync(dist, { recursive: true, encoding: 'utf8' })
    .filter((file) => /^(?:server|engine).*\.js$/.test(file))
    .flatMap((file) => readFileSync(join(dist, file), 'utf8').split('\n'))
    .flatMap((line) => IMPORT.exec(line)?.[1] ?? [])
    .filter((source) => !isBuiltin(source))
    .flatMap((source) => /^(?:@[^/]+\/)?\w[^/]*/.exec(source) ?? []);
  expect(imported).toEqual(expect.arrayContaining(['mqtt', 'zod']));
  expect(imported.filter((name) => !(name in dependencies))).toEqual([]);
});

/** The server says that it runs before its OPC UA side has read them. */
test('the NodeSets have come along', () => {
  const nodeSets = readdirSync(join(CHECKOUT, 'nodesets')).filter((file) => file.endsWith('.xml'));
  expect(readdirSync(installed('phaseline/nodesets'))).toEqual(nodeSets);
});
