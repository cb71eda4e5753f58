import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { button, expect, expectAccessible, test } from './support/browser.ts';
import { phaseline } from './support/server.ts';

const KETTLE = 'engine/plcopen/fixtures/kettle.xml';

async function drop(page: Page, files: Record<string, string>): Promise<void> {
  const dataTransfer = await page.evaluateHandle(`{
    const files = new DataTransfer();
    for (const [name, text] of Object.entries(${JSON.stringify(files)})) files.items.add(new File([text], name));
    files;
  }`);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

/** By keyboard alone. */
async function exported(page: Page, name: string, keys: string[]): Promise<{ file: string; text: string }> {
  await button(page, `Export ${name} as XML or SVG`).press('Enter');
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  for (const key of keys) await page.keyboard.press(key);
  await expect(page.getByRole('menuitem').nth(keys.length)).toBeFocused();
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
  return { file: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
}

test('a dropped chart is a draft that cannot be a version until its notes are resolved', async ({ page, plant }) => {
  // With the timer written as a condition, the notes are all that is wrong with it.
  const xml = (await readFile(KETTLE, 'utf8'))
    .replace(
      /<connectionPointIn><connection refLocalId="21"\/><\/connectionPointIn>/,
      '<inline name=""><ST>Soak.T > T#2m</ST></inline>',
    )
    .replace('[LidShut]', '[TRUE]');
  const { stdout } = await phaseline(['import', KETTLE]);
  expect((await plant.admin.post('/documents', stdout)).body.problems).toContainEqual(
    expect.objectContaining({ code: 'import-note' }),
  );

  await plant.visit(page, 'author', '/library');
  await expect(button(page, 'Import')).toBeVisible();
  await drop(page, { 'kettle.xml': xml, 'entities.xml': '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>' });
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('alert')).toContainText('entities.xml cannot be imported. It has a DOCTYPE');
  await expect(dialog).toContainText('Not imported from kettle.xml: the program "Main" (ST)');
  await expect(dialog.getByRole('listitem')).toContainText('8 notes to resolve');
  await expect(dialog.getByRole('checkbox')).toBeDisabled();
  await expectAccessible(page, 'plcopen-drop');
  await button(dialog, 'Keep as draft').click();
  await dialog.getByRole('link', { name: 'Open the draft' }).click();

  const problems = page.getByRole('button', { name: /import-note$/ });
  const notes = page.getByRole('region', { name: 'Import notes' });
  await problems.filter({ hasText: 'Inlet (qualifier N)' }).click();
  await expect(notes.getByRole('listitem')).toHaveCount(4);
  await expectAccessible(page, 'plcopen-notes');
  for (let left = 8; left > 0; left--) {
    await expect(problems).toHaveCount(left);
    await expect(button(page, 'Save version')).toBeDisabled();
    await problems.first().click();
    await expect(button(notes, 'Resolve').first()).toBeFocused();
    await page.keyboard.press('Enter');
  }
  await button(page, 'Save version').click();
  await expect(page.getByText('Saved as version 1.')).toBeVisible();
  expect(await exported(page, 'RinseKettle', ['ArrowDown'])).toEqual({
    file: 'RinseKettle.svg',
    text: expect.stringContaining('Fill with water'),
  });
});

test('a phase that is exported from the library, and chosen again, is no different', async ({ page, plant }) => {
  await plant.visit(page, 'author', '/library');
  const { file, text } = await exported(page, 'blend-buffer', []);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Import').press('Enter')]);
  await chooser.setFiles({ name: file, mimeType: 'application/xml', buffer: Buffer.from(text) });
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText(/blend-buffer.xml.*Same as version 1/);
});
