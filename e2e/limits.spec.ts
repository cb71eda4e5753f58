/** The published limits, each just at and just past it. The figures are written out, so that changing one fails here. */
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { everyItem } from './endurance/audit.ts';
import { Client, openPlant, type Plant } from './support/api-client.ts';
import { commandType, postEvent, wireCall } from './support/job-clients.ts';
import { phaseline, temporaryFolder } from './support/server.ts';
import * as sized from './support/sized-documents.ts';

const [KB, MB] = [2 ** 10, 2 ** 20];
const env = { NODE_OPTIONS: '--max-old-space-size=256' };

const IN_DOCUMENTS = [
  { name: 'bytes', write: sized.withBytes, limit: 5 * MB, named: '5 MB', status: 413 },
  { name: 'steps', write: sized.withSteps, limit: 5_000, named: '5000', status: 422 },
  { name: 'sub-charts', write: sized.withSubCharts, limit: 16, named: '16', status: 422 },
  { name: 'blocks', write: sized.withBlocks, limit: 200, named: '200', status: 422 },
  { name: 'parentheses', write: sized.withParentheses, limit: 200, named: '200', status: 422 },
  { name: 'string', write: sized.withString, limit: 64 * KB, named: '64 KB', status: 422 },
  { name: 'variables', write: sized.withVariables, limit: MB, named: '1 MB', status: 422 },
];

const ALIAS_BOMB = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]\n`).reduce(
  (text, line) => text + line,
  'a0: &a0 [x]\n',
);

function folderWith(files: Record<string, string>): string {
  const folder = temporaryFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, `${name}.yaml`), text);
  return folder;
}

async function validate(folder: string) {
  const { code, stdout } = await phaseline(['validate', '--json', folder], { env });
  const problems: { severity: string }[] = JSON.parse(stdout).problems;
  return { code, errors: problems.filter(({ severity }) => severity === 'error') };
}

const refusal = (named: string) => ({ code: 'limit-exceeded', message: expect.stringContaining(named) });

test.describe('the commands', () => {
  const documents = (over: number): Record<string, string> =>
    Object.fromEntries(IN_DOCUMENTS.map(({ name, write, limit }, n) => [`${n}`, write(name, limit + over)]));

  test('admit documents that are at a limit', async () => {
    expect(await validate(folderWith(documents(0)))).toEqual({ code: 0, errors: [] });
  });

  test('name the limit that a document is past, and refuse an alias bomb and a file of 2 GB', async () => {
    const folder = folderWith({ ...documents(1), bomb: ALIAS_BOMB, huge: 'kind: Unit\n' });
    truncateSync(join(folder, 'huge.yaml'), 2 ** 31);
    const errors = [...IN_DOCUMENTS.map(({ named }) => named), 'aliases', '50 MB'].map(refusal);
    expect(await validate(folder)).toMatchObject({ code: 1, errors });
  });

  test('hold a phase after 10 s of 1,000 entries a second, and never one that makes 990', async () => {
    const flood = (perScan: number, script: object[]): string => {
      const action = `WHILE TRUE DO FOR n := 1 TO ${perScan} DO MESSAGE('again'); END_FOR; WAIT(T#100ms); END_WHILE;`;
      const [phase, steps] = [`flood-${perScan}`, [{ command: 'Start' }, ...script]];
      return `${sized.withAction(phase, action)}\n---\n${sized.documentOf('Scenario', phase, { phase, script: steps })}`;
    };
    const [running, held] = [{ expect: { state: 'Running' } }, { expect: { state: 'Held', reason: '1000 journal' } }];
    const folder = folderWith({
      at: flood(100, [{ advance: '9900ms' }, running, { advance: '300ms' }, held]),
      below: flood(99, [{ advance: '20s' }, running]),
    });
    const { stdout } = await phaseline(['test', '--json', folder], { env });
    expect(JSON.parse(stdout).scenarios).toMatchObject([{ failure: null }, { failure: null }]);
  });
});

test.describe('the server', () => {
  let plant: Plant;
  test.beforeAll(async () => {
    plant = await openPlant({ env });
  });
  test.afterAll(() => plant.server.kill());

  /** On a unit of its own, which no phase that was left Held can own. */
  async function create(template: string, parameters: object = {}) {
    const unit = `unit-${template}`;
    await plant.author.post('/documents', sized.documentOf('Unit', unit, { class: 'desk', simulation: {} }));
    return plant.operator.post('/phases', { template, unit, parameters });
  }

  async function run(template: string, end: string, parameters: object = {}): Promise<string> {
    const { id } = (await create(template, parameters)).body;
    await plant.operator.command(id, 'Start');
    await plant.operator.reaches(id, end);
    return id;
  }

  async function save(text: string): Promise<void> {
    expect(await plant.author.post('/documents', text)).toMatchObject({ status: 201 });
  }

  for (const { name, write, limit, named, status } of IN_DOCUMENTS) {
    test(`refuses a document past the limit on ${name}, and runs one that is at it`, async () => {
      const past = await plant.author.post('/documents', write(name, limit + 1));
      expect(past).toMatchObject({ status, body: { detail: expect.stringContaining(named) } });
      expect((await plant.author.get(`/documents/PhaseTemplate/${name}`)).status).toBe(404);
      await save(write(name, limit));
      const id = await run(name, 'Complete');
      const journal = await everyItem(plant.operator, `/phases/${id}/journal`);
      expect(journal.filter(({ type }) => type === 'message')).toMatchObject([{ text: 'end' }]);
    });
  }

  test('refuses an alias bomb', async () => {
    expect((await plant.author.post('/documents', ALIAS_BOMB)).body.problems).toMatchObject([refusal('aliases')]);
  });

  test('reads a request of 5 MB and no more, also when its length is not told', async () => {
    const send = async (bytes: number): Promise<number> => {
      const body = new Blob(['{ "template": "weigh", "unit": "bench" }'.padEnd(bytes)]).stream();
      const init = { method: 'POST', headers: plant.operator.headers, body, duplex: 'half' } as const;
      return (await fetch(`${plant.server.url}/api/v1/phases`, init)).status;
    };
    expect([await send(5 * MB), await send(5 * MB + 1)]).toEqual([201, 413]);
    const crowded = await plant.operator.post('/phases', Array(100_000).fill(0));
    expect(crowded).toMatchObject({ status: 413, body: { detail: expect.stringContaining('100000 values') } });
  });

  test('holds parameters to the limits on a string and on all variables', async () => {
    const names = Array.from({ length: 16 }, (_, n) => `p${n}`);
    const parameters = names.map((name) => ({ name, type: 'STRING', default: '' }));
    await save(sized.withAction('given', 'MESSAGE(LEN(p0));', { parameters }));
    const detail = async (values: object) => (await create('given', values)).body.detail;
    expect(await detail({ p0: sized.textOf(64 * KB + 1) })).toContain('64 KB');
    await run('given', 'Complete', { p0: sized.textOf(64 * KB) });
    // Each takes eight bytes besides its text.
    const full = Object.fromEntries(names.map((name) => [name, sized.textOf(64 * KB - 8)]));
    expect(await detail({ ...full, p0: sized.textOf(64 * KB - 7) })).toContain('1 MB');
    await run('given', 'Complete', full);
  });

  test('holds a phase whose string or variables grow past the limit', async () => {
    const text = `'${sized.textOf(64 * KB - 1)}'`;
    const array = 'VAR a : ARRAY[1..16] OF STRING; END_VAR';
    const cases = [
      ['grown', `s := ${text}; s := CONCAT(s, 'x'); MESSAGE('at'); s := CONCAT(s, 'x');`, '64 KB'],
      ['filled', `${array} FOR n := 1 TO 15 DO a[n] := ${text}; END_FOR; MESSAGE('at'); a[16] := a[1];`, '1 MB'],
    ] as const;
    for (const [name, action, named] of cases) {
      await save(sized.withAction(name, action));
      const id = await run(name, 'Held');
      expect(await plant.operator.messages(id)).toEqual(['at']);
      expect((await plant.operator.status(id)).message).toContain(named);
    }
  });

  test('holds a phase that floods its journal', async () => {
    await save(sized.withAction('flood', "WHILE TRUE DO MESSAGE('again'); END_WHILE;"));
    const { id } = (await create('flood')).body;
    await plant.operator.command(id, 'Start');
    const held = { state: 'Held', message: expect.stringContaining('1000 journal entries a second for 10 s') };
    await expect.poll(() => plant.operator.status(id), { timeout: 100_000, intervals: [200] }).toMatchObject(held);
  });

  test('reads OPC UA JSON of 100 structures inside each other, and no more', async () => {
    const { headers } = await Client.withToken(plant.server, 'system');
    const token = String(headers.authorization).replace('Bearer ', '');
    const store = async (structures: number) => {
      // The order is the outermost.
      const parameter = `${'{ "ID": "p", "Subparameters": ['.repeat(structures - 2)}{ "ID": "p" }${']}'.repeat(structures - 2)}`;
      const data = `{ "JobOrder": { "JobOrderID": "deep-${structures}", "JobOrderParameters": [${parameter}] } }`;
      return (await postEvent(plant.server, token, wireCall(commandType('Store'), data))).json();
    };
    expect(await store(100)).toMatchObject({ ReturnStatus: '1' });
    for (const structures of [101, 10_000])
      expect(await store(structures)).toMatchObject({ ReturnStatus: '4294967296' });
    const refusals = await plant.operator.items('/jobs/refusals');
    const named = { reason: expect.stringContaining('nested more than 200 levels') };
    expect(refusals).toMatchObject([named, named]);
  });
});
