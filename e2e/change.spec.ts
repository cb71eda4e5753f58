import type { Locator, Page } from '@playwright/test';
import { button, expect, expectAccessible, sign, test } from './support/browser.ts';

const FIRST = `apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: rinse }
spec:
  description: Rinse
  actionChart:
    initialStep: wet
    steps:
      - name: wet
        actionST: |
          MESSAGE('Wetting');
          WAIT(30);
      - { name: soak, timeoutSeconds: 60 }
      - { name: dry }
    transitions:
      - { from: wet, to: soak }
      - { from: soak, to: dry, conditionST: soak.T >= T#5s }
`;
const SECOND = `${FIRST.replace('WAIT(30)', 'WAIT(45)').replaceAll('soak', 'spray')}  holdingChart:
    initialStep: shut
    steps:
      - { name: shut, description: <script>größe 温度 }
`;
const RECIPE = `apiVersion: phaseline/v1
kind: Recipe
metadata: { name: clean }
spec:
  procedure:
    initialStep: wash
    steps:
      - { name: wash, unit: mixer-1, templateRef: { kind: PhaseTemplate, name: rinse } }
`;

function changes(page: Page): Locator {
  return page.getByRole('list', { name: 'Changes' }).getByRole('listitem');
}

function drawn(page: Page, how: string): Promise<string[]> {
  return page
    .locator(`.chart [role=group][data-altered=${how}]`)
    .evaluateAll((marked) => marked.map((each) => each.ariaLabel?.split('.')[0] ?? '').sort());
}

async function submit(page: Page, reason: string): Promise<void> {
  await button(page, 'Submit for approval').click();
  await page.getByLabel('Reason for the change').fill(reason);
  await button(page, 'Submit').click();
  await expect(page.getByText('Submitted', { exact: true })).toBeVisible();
}

async function decide(page: Page, verb: string, comment: string): Promise<void> {
  await button(page, verb).first().click();
  await page.getByLabel('Comment').fill(comment);
  await sign(page);
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('a change is submitted, judged on its drawn difference, pinned by a recipe, and restored', async ({
  page,
  plant,
}) => {
  test.slow();
  const save = async (text: string) => expect((await plant.admin.post('/documents', text)).status).toBe(201);
  const head = page.locator('.editor-head');

  await test.step('a first approval of a recipe shows all that it pins', async () => {
    await save(`${FIRST}---\n${RECIPE}`);
    await plant.visit(page, 'author', '/edit/Recipe/clean');
    await submit(page, 'New cleaning recipe');
    await plant.visit(page, 'supervisor', '/approvals');
    await expect(page.getByRole('row', { name: /^clean/ })).toContainText('New cleaning recipe');
    await expectAccessible(page, 'approvals');
    await page.getByRole('link', { name: 'clean', exact: true }).click();
    await expect.poll(() => drawn(page, 'added')).toEqual(['Initial step wash']);
    await decide(page, 'Approve', '');
    await expect(page.locator('.signature-line')).toContainText('Demo Supervisor');
  });

  await test.step('an edit of a template reaches the recipe only in a new version', async () => {
    await save(SECOND);
    await plant.visit(page, 'author', '/edit/Recipe/clean');
    await expect(head).toContainText('These have newer versions: rinse.');
    await button(page, 'Take them up in version 2').click();
    await expect(head).toContainText('Saved as version 2.');
    await submit(page, 'Spray, and do not soak');
  });

  await test.step('the supervisor finds the change below a recipe whose text is the same, and rejects it', async () => {
    await plant.visit(page, 'supervisor', '/approvals/Recipe/clean/2');
    await expect(page.getByText('The two texts are the same.')).toBeVisible();
    await page.getByRole('button', { name: /^rinse.*version 1 → 2/ }).click();
    await expect.poll(() => drawn(page, 'changed')).toEqual(['Initial step wet']);
    expect(await drawn(page, 'added')).toEqual([
      'Step spray',
      'Transition from spray to dry',
      'Transition from wet to spray',
    ]);
    expect(await drawn(page, 'removed')).toEqual([
      'Step soak',
      'Transition from soak to dry',
      'Transition from wet to soak',
    ]);
    await expect(changes(page).first().locator('mark')).toHaveText(['30', '45']);
    await expectAccessible(page, 'approval');
    await page.getByLabel('Draw').selectOption('Version 2');
    await expect.poll(() => drawn(page, 'removed')).toEqual([]);
    await button(page, 'Holding chart').click();
    await expect(page.locator('[data-step=shut][data-altered=added]')).toContainText('<script>größe 温度');
    await decide(page, 'Reject', 'The spray ball is not qualified');
  });

  await test.step('the author reads why, and restores the template from its history', async () => {
    await plant.visit(page, 'author', '/edit/Recipe/clean');
    await expect(head).toContainText('The spray ball is not qualified');
    await page.getByRole('link', { name: 'Library', exact: true }).click();
    await page
      .getByRole('row', { name: /^rinse Rinse/ })
      .getByRole('link', { name: 'Version 2: history' })
      .click();
    await expect(changes(page)).toHaveCount(8);
    await expectAccessible(page, 'history');
    await button(page, 'Restore as draft').click();
    await expect(head).toContainText('Draft saved');
    await button(page, 'Save version').click();
    await expect(head).toContainText('Saved as version 3.');
    await page.getByRole('link', { name: 'History' }).click();
    await page.getByLabel('Compare from version 1').check();
    await expect(page.getByText('The two texts are the same.')).toBeVisible();
  });

  await test.step('the supervisor retires the rejected version', async () => {
    await plant.visit(page, 'supervisor', '/history/Recipe/clean');
    await decide(page, 'Retire', 'Withdrawn');
    await expect(page.getByRole('rowheader')).toHaveText(['2 Retired', '1 Approved']);
    await page.getByRole('link', { name: 'Pinned templates' }).click();
    await expect(page.getByRole('button', { name: /^rinse.*version 1/ })).toBeVisible();
  });
});
