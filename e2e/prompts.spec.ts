import { signedBy } from './support/api-client.ts';
import { button, expect, expectAccessible, sign, test } from './support/browser.ts';

test('each kind of prompt is answered from the inbox, and signed anew', async ({ page, plant }) => {
  const id = await plant.run(
    {
      actionST: `mass := PROMPT_VALUE('Weigh the salt', 0, 2000, 'kg');
      grade := PROMPT_CHOICE('Which grade?', 'Technical', 'Pharma');
      lot := PROMPT_TEXT('Scan the <b>lot</b>');`,
    },
    'reactor-1',
  );
  await plant.start('blend-buffer');
  await plant.visit(page, 'operator', '/prompts');
  await expect(page.getByRole('article')).toHaveText([/reactor-1.*work.*Weigh the salt/, /mixer-1.*prepare.*drum/]);

  await page.getByLabel('Value').fill('1,250');
  await button(page, 'Answer').click();
  await expect(page.getByRole('alert')).toContainText('Which do you mean?');
  await expectAccessible(page, 'prompts');
  await page.getByLabel('Value').fill('12,5');
  await page.keyboard.press('Enter');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('12.5 kg');
  await sign(page, 'wrong');
  await expect(dialog.getByRole('alert')).toHaveText([/password/]);
  await expect(dialog).toContainText('12.5 kg');
  await expectAccessible(page, 'sign');
  await sign(page);

  await button(page, 'Pharma').click();
  await expect(dialog.getByLabel('Password')).toBeEmpty();
  await expect(dialog.getByLabel('Password')).toBeFocused();
  await sign(page);
  await page.getByRole('article', { name: 'Scan the <b>lot</b>' }).getByLabel('Text').fill(' 0042 ');
  await button(page, 'Answer').click();
  await sign(page);

  await expect(page.getByRole('article')).toHaveText([/drum/]);
  expect(await plant.admin.journal(id, 'answer')).toMatchObject([
    { value: 12.5 },
    { value: 'Pharma' },
    { value: '0042' },
  ]);
});

test("a batch's prompt names its lot, and a second person countersigns", async ({ page, plant }) => {
  const chartOf = (step: object): object => ({ initialStep: 'clear', steps: [{ name: 'clear', ...step }] });
  await plant.add('PhaseTemplate', 'check', {
    actionChart: chartOf({ verifyPrompts: true, actionST: "who := PROMPT('Is the line clear?');" }),
  });
  await plant.add('Recipe', 'checked', {
    procedure: chartOf({ templateRef: { kind: 'PhaseTemplate', name: 'check' } }),
  });
  const { body: batch } = await plant.admin.post('/batches', { recipe: 'checked', lotId: 'L-17', unit: 'mixer-1' });
  await plant.admin.post(`/batches/${batch.id}/commands`, { command: 'Start' });
  const id = `${batch.id}.clear`;
  await plant.visit(page, 'operator', '/prompts');
  await expect(page.getByRole('article')).toContainText('Lot L-17 · mixer-1 · check · Step clear');
  await expect(page.getByRole('link', { name: 'Lot L-17' })).toHaveAttribute('href', `/batches/${batch.id}`);
  await button(page, 'Acknowledge').click();
  await expect(page.getByRole('dialog')).toContainText('Lot L-17');
  await sign(page);
  await button(page, 'Countersign').click();
  await page.getByLabel('User name').fill('operator');
  await sign(page);
  await expect(page.getByRole('alert')).toContainText('a second person must countersign');
  await page.getByLabel('User name').fill('supervisor');
  await sign(page);

  await expect(page.getByRole('article')).toHaveCount(0);
  await expect
    .poll(() => plant.admin.journal(id, 'countersign'))
    .toMatchObject([{ signature: { user: 'supervisor' } }]);
});

test('someone who is overtaken while signing learns who answered, and what', async ({ page, plant }) => {
  await plant.run({ actionST: "ph := PROMPT_VALUE('Read the pH', 0, 14);" });
  await plant.visit(page, 'operator', '/prompts');
  await page.getByLabel('Value').fill('7');
  await button(page, 'Answer').click();
  const items = await plant.admin.items('/prompts');
  await plant.admin.post(`/prompts/${encodeURIComponent(items[0].id)}/answer`, { value: 6.8, ...signedBy('admin') });

  await expect(page.getByRole('article')).toContainText(/Admin.* answered first: 6\.8/);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expectAccessible(page, 'overtaken');
  await button(page, 'Dismiss').click();
  await expect(page.getByRole('article')).toHaveCount(0);
});
