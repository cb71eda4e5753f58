import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { Client, signedBy } from './support/api-client.ts';
import { expect, expectAccessible, test } from './support/browser.ts';
import { pdfText } from './support/pdf.ts';

const TEXTS = ['<script>', '=1+1', 'größe 温度'];
const LOT = 'größe/温度';

test("an auditor finds people's words unchanged on the record's page, in its PDF and in its CSV @thorough", async ({
  page,
  plant,
}) => {
  const { admin, server } = plant;
  await plant.add('PhaseTemplate', 'label', {
    parameters: [{ name: 'chill', type: 'REAL', unit: '°C', default: -5 }],
    outputs: ['chill_actual', 'never_assigned'].map((name) => ({ name, type: 'REAL', unit: '°C' })),
    actionChart: {
      initialStep: 'ask',
      steps: [
        {
          name: 'ask',
          actionST: `MESSAGE('<script>'); label := PROMPT_TEXT('größe 温度'); chill_actual := AWAIT_RESULT('chill', -9, 0);`,
        },
      ],
    },
  });
  await plant.add('Recipe', 'labelling', {
    procedure: {
      initialStep: 'label',
      steps: [{ name: 'label', templateRef: { kind: 'PhaseTemplate', name: 'label' } }],
    },
  });
  const batch = await admin.startBatch('labelling', 'mixer-1', LOT);
  const lab = await Client.withToken(server, 'system');
  await lab.post('/results', { batch, name: 'chill', value: -4.5, provenance: { probe: 'TT-7' } });
  await expect.poll(() => admin.items('/prompts')).toHaveLength(1);
  const [prompt] = await admin.items('/prompts');
  const operator = await Client.signIn(server.url, 'operator');
  await operator.post(`/prompts/${prompt.id}/answer`, { value: '=1+1', ...signedBy('operator') });
  await expect.poll(async () => (await admin.batch(batch)).state).toBe('Complete');

  const region = (name: string) => page.getByRole('region', { name, exact: true });
  const download = async (name: string): Promise<Buffer> => {
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()]);
    expect(file.suggestedFilename()).toBe(`batch-record-größe_温度.${name.toLowerCase()}`);
    return readFileSync(await file.path());
  };
  await plant.visit(page, 'supervisor', `/records/${batch}`);
  for (const name of TEXTS) await expect(page.getByRole('cell', { name, exact: true })).toBeVisible();
  await expect(region('Summary')).toContainText('the chain verifies');
  await expect(region('Prompts')).toContainText(/Demo Operator.*\d\d:\d\d:\d\d.*Answered a prompt/);
  await expect(region('Results')).toContainText('probe: TT-7');
  await expect(page.getByRole('main')).not.toContainText('never_assigned');
  await expectAccessible(page, 'record');

  const pdf = await pdfText(await download('PDF'));
  for (const text of [...TEXTS, 'chill -5 °C -4.5 °C', 'probe: TT-7', 'Unapproved']) expect(pdf).toContain(text);
  expect(pdf).toMatch(/Demo Operator \(operator\) · [\d-]+ [\d:]+ \S+ · Answered a prompt/);

  const rows: string[][] = parse(await download('CSV'), { bom: true });
  expect(rows.flat()).toEqual(expect.arrayContaining(['<script>', "'=1+1", 'größe 温度', '-4.5']));

  expect(JSON.parse(String(await download('JSON')))).toMatchObject({
    lotId: LOT,
    prompts: [{ answer: { value: '=1+1' } }],
    outputs: [{ name: 'chill_actual', value: -4.5 }],
  });
  expect((await admin.get('/batches/none/record.pdf')).status).toBe(404);
  expect((await admin.get(`/batches/${batch}/record.pdf?timeZone=Mars`)).body.detail).toContain('not a time zone');
});
