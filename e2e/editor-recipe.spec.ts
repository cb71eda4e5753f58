import { readFile } from 'node:fs/promises';
import { button, expect, expectAccessible, test } from './support/browser.ts';

test('an operation and a recipe are built from nothing, with an earlier output bound @thorough', async ({
  page,
  plant,
}) => {
  test.slow();
  const step = (name: string) => page.locator(`[data-step="${name}"]`);
  const select = (name: string) => step(name).locator('.chart-step-body').click();
  const field = (label: string) =>
    page.getByRole('region', { name: 'Selection', exact: true }).getByLabel(label, { exact: true });
  const enter = async (label: string, text: string): Promise<void> => {
    await field(label).fill(text);
    await field(label).press('Enter');
  };
  const create = async (noun: string, name: string, first: string): Promise<void> => {
    await button(page, `New ${noun}`).click();
    await page.getByRole('textbox', { name: 'Name' }).fill(name);
    await page.getByLabel('First step').selectOption({ label: first });
    await button(page, 'Create').click();
    await select(first);
  };
  const pick = async (command: string, template: string): Promise<void> => {
    await button(page, command).click();
    await page.getByRole('combobox', { name: 'Find a template' }).fill(template);
    await page.keyboard.press('Enter');
  };
  const save = async (version: number): Promise<void> => {
    await expect(problems.getByRole('listitem')).toHaveCount(0);
    await button(page, 'Save version').click();
    await expect(page.getByText(`Saved as version ${version}.`)).toBeVisible();
  };
  const problems = page.getByRole('region', { name: 'Problems', exact: true });

  await test.step('an operation, whose dose comes from an assay', async () => {
    await plant.visit(page, 'author', '/library');
    await create('operation', 'trim', 'dose-to-strength');
    await expect(button(page, 'Add interlock')).toHaveCount(0);
    await pick('Add step', 'sample-and-assay');
    await button(page, 'Run earlier').click();
    await expect(step('sample-and-assay').locator('.chart-order')).toHaveText('1');
    await select('dose-to-strength');
    await field('Source of assay').selectOption('Output sample-and-assay.assay');
    await expect(button(page, 'Run earlier')).toBeDisabled();
    await page.locator('.chart-canvas').press('[');
    await expect(page.getByRole('status', { name: 'Chart messages' })).toContainText('has no value yet');
    await select('sample-and-assay');
    await enter('Name', 'sample');
    await expect(step('dose-to-strength')).toContainText('assay ← sample.assay');
    await select('dose-to-strength');
    await expectAccessible(page, 'editor-operation');
    await save(1);
  });

  await test.step('a recipe, with a class of unit, a budget and an inline sub-chart', async () => {
    await page.getByRole('link', { name: 'Library' }).click();
    await create('recipe', 'trimmed', 'trim');
    await field('Runs on').selectOption('Any unit of class reactor');
    await enter('Budget', '20m');
    await expect(step('trim')).toContainText('Operation on any reactor');
    await pick('Add inline sub-chart', 'agitate');
    await button(page, 'Open unit-procedure').click();
    await expect(step('agitate')).toBeVisible();
    await page.keyboard.press('Escape');
    await page.keyboard.press('Alt+ArrowUp');
    await expect(step('trim').locator('.chart-order')).toHaveText('2');
  });

  await test.step('down into the operation, and back to the draft', async () => {
    await button(page, 'Open trim').click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('trim');
    await select('sample');
    await pick('Add step', 'agitate');
    await save(2);
    await page.getByRole('navigation', { name: 'Opened from' }).getByRole('link', { name: 'trimmed' }).click();
    await expect(field('Budget')).toHaveValue('20m');
    await page.getByRole('tab', { name: 'Run order' }).click();
    await expect(page.getByRole('rowheader')).toHaveText(
      ['unit-procedure', 'agitate', 'trim', 'sample', 'agitate', 'dose-to-strength'].map(
        (name) => new RegExp(`^${name}`),
      ),
    );
    await expectAccessible(page, 'editor-run-order');
    await save(1);
  });

  await test.step('exported with all it needs', async () => {
    await page.getByRole('link', { name: 'Library' }).click();
    const downloading = page.waitForEvent('download');
    await button(page, 'Export trimmed with all it needs').click();
    const text = await readFile(await (await downloading).path(), 'utf8');
    expect(text.match(/(?<=^kind: ).*/gm)).toEqual([
      'Recipe',
      'PhaseTemplate',
      'OperationTemplate',
      'PhaseTemplate',
      'PhaseTemplate',
    ]);
  });
});
