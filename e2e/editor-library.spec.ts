import { readFile } from 'node:fs/promises';
import type { Locator, Page } from '@playwright/test';
import { button, expect, expectAccessible, test } from './support/browser.ts';

function phase(name: string, initialStep = 'wet'): string {
  return `# Kept by the buffer suite.
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: ${name} }
spec:
  actionChart: { initialStep: ${initialStep}, steps: [{ name: wet }] }
`;
}

function row(page: Page, name: string): Locator {
  return page.getByRole('row').filter({ has: page.getByRole('rowheader').getByText(name, { exact: true }) });
}

async function exported(page: Page, control: Locator): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return readFile(await download.path(), 'utf8');
}

async function pick(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Import').click()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
  );
}

test('an operator can search, see what uses a document, read and export @thorough', async ({ page, plant }) => {
  await plant.start('blend-buffer');
  await plant.admin.post('/drafts/PhaseTemplate/unborn?base=0&revision=a', 'kind: [');
  await plant.visit(page, 'operator', '/library');
  await expect(row(page, 'unborn')).toContainText('Draft by admin');
  await page.getByRole('button', { name: /^blend-buffer is used by 1 run/ }).click();
  await expect(page.getByRole('definition').getByRole('link', { name: 'mixer-1', exact: true })).toBeVisible();
  await expect(page.getByRole('button', { name: /^(New|Import|Duplicate)/ })).toHaveCount(0);
  await expectAccessible(page, 'library');

  await page.getByRole('combobox', { name: 'Kind' }).selectOption('Units');
  await page.getByRole('searchbox').fill('MIXER-1');
  await page.reload();
  await expect(page.getByRole('rowheader')).toHaveText([/^mixer-1/]);
  const { text } = (await plant.admin.get('/documents/Unit/mixer-1')).body;
  expect(await exported(page, button(page, 'Export mixer-1'))).toBe(text);
  await page.getByRole('link', { name: 'mixer-1' }).click();
  await expect(page.getByText('Read-only', { exact: true })).toBeVisible();
  await expect(button(page, 'Save version')).toBeDisabled();
  expect(await exported(page, button(page, 'Export'))).toBe(text);
});

test('a new document of each kind is a draft, and can be saved as it is @thorough', async ({ page, plant }) => {
  await plant.visit(page, 'author', '/library');
  await button(page, 'New phase').click();
  for (const [name, fault] of [
    ['blend-buffer', 'already a phase'],
    ['a/b', 'must be a name'],
  ] as const) {
    await page.getByRole('textbox', { name: 'Name' }).fill(name);
    await button(page, 'Create').click();
    await expect(page.getByRole('alert')).toContainText(fault);
  }
  await expectAccessible(page, 'library-new');
  await button(page, 'Cancel').click();
  for (const kind of ['phase', 'unit', 'scenario']) {
    await button(page, `New ${kind}`).click();
    await expect(page.getByRole('textbox', { name: 'Name' })).toBeFocused();
    await page.keyboard.type(`größe-${kind}\n`);
    await expect(page.getByText('Draft saved')).toBeVisible();
    await page.goBack();
    await expect(row(page, `größe-${kind}`)).toContainText('Your draft');
    await page.getByRole('link', { name: `größe-${kind}` }).click();
    await button(page, 'Save version').click();
    await expect(page.getByText('Saved as version 1.')).toBeVisible();
    await page.goBack();
  }
  const { document } = (await plant.admin.get('/documents/PhaseTemplate/größe-phase')).body;
  expect(document.spec).toEqual({ actionChart: { initialStep: 'start', steps: [{ name: 'start' }] } });
});

test('a duplicate keeps its comments, and leaves nothing when discarded @thorough', async ({ page, plant }) => {
  await plant.admin.post('/documents', phase('rinse'));
  await plant.visit(page, 'author', '/library');
  await button(page, 'Duplicate rinse').click();
  await button(page, 'Create').click();
  expect(await exported(page, button(page, 'Export'))).toBe(phase('rinse-copy'));
  await button(page, 'Discard draft').click();
  await button(page, 'Discard').click();
  await expect(row(page, 'rinse')).toBeVisible();
  expect(await plant.admin.items('/drafts')).toEqual([]);
});

test('an import shows what is in the files before it stores anything', async ({ page, plant }) => {
  await plant.admin.post('/documents', `${phase('same')}---\n${phase('changed')}`);
  await plant.visit(page, 'author', '/library');
  await pick(page, {
    'many.yaml':
      `\uFEFF${[phase('same'), `${phase('changed')}# More\n`, phase('fresh'), phase('broken', 'dry')].join('---\n')}`.replaceAll(
        '\n',
        '\r\n',
      ),
    'scrap.yaml': 'steps: [',
    'latin.yaml': Buffer.from(`# 20 °C\n${phase('latin')}`, 'latin1'),
    'huge.yaml': '#'.repeat(5 * 2 ** 20 + 1),
  });
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('alert')).toHaveText([
    /latin.yaml is not UTF-8/,
    /huge.yaml is over the limit of 5 MB/,
  ]);
  await expect(dialog.getByRole('listitem')).toHaveText([
    /Same as version 1/,
    /Changed from version 1/,
    /^fresh.*New/,
    /Not admitted.*Line 28:.*dry/,
    /^imported-1.*Not admitted/,
  ]);
  await expectAccessible(page, 'library-import');
  expect((await plant.admin.get('/documents/PhaseTemplate/fresh')).status).toBe(404);

  await button(dialog, 'Save 2 versions').click();
  await expect(dialog.getByText(/^Saved as version/)).toHaveText([/2/, /1/]);
  await button(dialog.getByRole('listitem', { name: 'broken' }), 'Keep as draft').click();
  await dialog.getByRole('link', { name: 'Open the draft' }).click();
  expect(await exported(page, button(page, 'Export'))).toBe(phase('broken', 'dry'));
});

test('an import does not replace a version that it has not shown', async ({ page, plant }) => {
  await plant.visit(page, 'author', '/library');
  await pick(page, { 'rinse.yaml': phase('rinse') });
  await expect(button(page, 'Save 1 version')).toBeVisible();
  await plant.admin.post('/documents', phase('rinse'));
  await button(page, 'Save 1 version').click();
  await expect(page.getByRole('alert')).toContainText('rinse exists already');
});

test('the exported library, dropped back on the page, is no different', async ({ page, plant }) => {
  const { length } = await plant.admin.items('/documents');
  await plant.visit(page, 'author', '/library');
  const text = await exported(page, button(page, `Export ${length} documents`));
  const dataTransfer = await page.evaluateHandle(`{
    const files = new DataTransfer();
    files.items.add(new File([${JSON.stringify(text)}], 'library.yaml'));
    files;
  }`);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await expect(page.getByRole('dialog').getByText('Same as version 1')).toHaveCount(length);
  await expect(page.getByText('Not admitted')).toHaveCount(0);
});
