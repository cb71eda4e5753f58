import { readFile } from 'node:fs/promises';
import { Client, RIG_YAML, signedBy } from './support/api-client.ts';
import { button, expect, expectAccessible, phaseState, sign, signIn, test } from './support/browser.ts';
import { pdfText } from './support/pdf.ts';

const GAP_SECONDS = 4;
const RULING = 'Level steady: <script> größe 温度';

test.use({
  env: { PHASELINE_ENGINE__UNSCANNED_SECONDS: '2', PHASELINE_ENGINE__CONTROL_GAP_SECONDS: String(GAP_SECONDS) },
});

test('a lot goes through an outage, a signed Restart, a ruling and its release to a PDF', async ({ page, plant }) => {
  test.setTimeout(300_000);
  const link = (name: string) => page.getByRole('link', { name, exact: true });
  const region = (name: string) => page.getByRole('region', { name, exact: true });
  const exception = (name: string) => page.getByRole('article', { name, exact: true });
  const signWith = async (comment: string): Promise<void> => {
    await page.getByLabel('Comment').fill(comment);
    await sign(page);
    await expect(page.getByRole('dialog')).toBeHidden();
  };

  await plant.admin.post('/documents', RIG_YAML);
  await plant.add('Recipe', 'top-up', {
    procedure: {
      initialStep: 'charge',
      steps: [
        { name: 'charge', templateRef: { kind: 'PhaseTemplate', name: 'fill' } },
        { name: 'check', templateRef: { kind: 'PhaseTemplate', name: 'weigh' } },
      ],
      transitions: [{ from: 'charge', to: 'check' }],
    },
  });
  const operator = await Client.signIn(plant.server.url, 'operator');
  const { id } = (await operator.post('/batches', { recipe: 'top-up', unit: 'tank', lotId: 'R-1' })).body;

  await test.step('the power fails in a dwell, and the operator signs the Restart', async () => {
    await plant.visit(page, 'operator', `/batches/${id}`);
    await button(page, 'Start').click();
    const dwell = async () => (await operator.status(`${id}.charge`)).sfcStatus.activeSteps[0]?.elapsedSeconds ?? 0;
    await expect.poll(dwell, { intervals: [100] }).toBeGreaterThan(3);
    await plant.server.kill();
    const killedAt = Date.now();
    await expect.poll(() => Date.now() - killedAt).toBeGreaterThan(GAP_SECONDS * 1_000);
    await plant.restart();

    await expect(phaseState(page)).toHaveText('Held');
    await button(page, 'Restart').click();
    await page.getByLabel('Reason').fill('Valve and level checked');
    await sign(page);
    await expect(phaseState(page)).toHaveText('Running');
  });

  await test.step('a Hold and an answer out of bounds come before its end', async () => {
    await expect(page.getByText('How much was added?').first()).toBeVisible({ timeout: 30_000 });
    const prompt = await operator.promptOf(`${id}.check`);
    const answer = (value: number) =>
      operator.post(`/prompts/${encodeURIComponent(prompt.id)}/answer`, { value, ...signedBy('operator') });
    await answer(70);
    await button(page, 'Hold').click();
    await expect(phaseState(page)).toHaveText('Held');
    await button(page, 'Restart').click();
    await expect(phaseState(page)).toHaveText('Running');
    await answer(7);
    await expect(phaseState(page)).toHaveText('Complete');
    await page.getByRole('tab', { name: 'Journal' }).click();
    await expect(page.getByRole('listitem').filter({ hasText: /operator .*7 kg/ })).toContainText(
      /Demo Operator \(operator\) · .*\d\d:\d\d:\d\d.* · \w/,
    );
    await button(page, 'Sign out').click();
  });

  await test.step('the supervisor weighs the evidence, and keeps the gap open at first', async () => {
    await signIn(page, 'supervisor');
    await expect(page.getByRole('row', { name: /R-1/ })).toContainText('3 of 3 open');
    await expectAccessible(page, 'lots');
    await page.getByLabel('Search the lots').fill('R-2');
    await expect(page.getByText('Nothing here matches “R-2”')).toBeVisible();
    await page.getByLabel('Search the lots').fill('top-up r-1');
    await expect(page.getByRole('row', { name: /R-1/ })).toBeVisible();
    await link('See the gaps').click();
    await expect(page.getByRole('row', { name: /fill on tank/ })).toContainText(/dwell.*R-1.*Hold.*Needs a ruling/);
    await expectAccessible(page, 'control-gaps');
    await link('fill on tank').click();
    await expect(region('What happened')).toContainText(
      /Nothing was in control for \d+s.*Valve and level checked.*Demo Operator/,
    );
    await expect(page.getByRole('list', { name: 'Trends' })).toContainText(/inlet.CMD\s*TRUE → (TRUE|FALSE)/);
    await button(page, 'Investigate').click();
    await signWith('Asked for the level log');
    await expect(region('Ruling')).toContainText(/Under investigation.*Asked for the level log.*Demo Supervisor/);
    await expectAccessible(page, 'control-gap');
    await link('Review the lot').click();
  });

  await test.step('the lot can be released only when each exception is signed off', async () => {
    await expect(page.getByText('Unapproved')).toBeVisible();
    await expect(region('Outputs')).toContainText('check.weight7');
    await expect(page.getByRole('list', { name: 'Trends' })).toContainText('inlet.CMD');
    await expectAccessible(page, 'review');
    await button(page, 'Sign off 2 together').click();
    await signWith('A slip of the finger, and a pause to weigh again');
    await expect(exception('Hold')).toContainText('Signed off');
    await expect(exception('Refused answer')).toContainText('Signed off');
    await expect(button(page, 'Release the lot')).toBeDisabled();
    await button(page, 'Accept').click();
    await signWith(RULING);
    await expect(exception('Control gap')).toContainText(RULING);
    const other = await page.context().newPage();
    await other.goto(`${plant.server.url}/review`);
    await expect(other.getByRole('row', { name: /R-1/ })).toContainText('Ready to release');
    await button(page, 'Release the lot').click();
    await sign(page);
    await expect(region('Decision')).toContainText(/Released.*Demo Supervisor \(supervisor\)/);
    await expect(other.getByText('No lot waits for a decision')).toBeVisible();
    await other.close();
  });

  await test.step('the PDF has the gap, the ruling and both signers', async () => {
    await link('Batch record').click();
    const [download] = await Promise.all([page.waitForEvent('download'), link('PDF').click()]);
    const text = await pdfText(await readFile(await download.path()));
    for (const part of ['R-1', 'Released', 'Valve and level checked', 'Demo Operator', 'Demo Supervisor', RULING]) {
      expect(text).toContain(part);
    }
  });
});
