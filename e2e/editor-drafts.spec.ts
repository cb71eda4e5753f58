import type { Page } from '@playwright/test';
import { button, expect, expectAccessible, signIn, test, type Plant } from './support/browser.ts';

const DOCUMENT = '/documents/PhaseTemplate/rinse';
const RINSE = `apiVersion: phaseline/v1
kind: PhaseTemplate
metadata:
  name: rinse
spec:
  description: Rinse
  actionChart:
    initialStep: wet
    steps:
      - name: wet
        description: Wet
`;
const [NAME, PHASE_DESCRIPTION, STEP_DESCRIPTION] = [4, 6, 11];

test.beforeEach(async ({ plant }) => {
  expect((await plant.admin.post('/documents', RINSE)).status).toBe(201);
});

async function open(page: Page, plant: Plant, user = 'author'): Promise<Page> {
  await plant.visit(page, user, '/edit/PhaseTemplate/rinse');
  await page.getByRole('tab', { name: 'YAML' }).click();
  return page;
}

function yaml(page: Page) {
  return page.locator('.code[data-language=yaml] .view-lines');
}

async function append(page: Page, line: number, text: string): Promise<void> {
  await yaml(page).click();
  for (const key of ['Control+Home', ...Array<string>(line - 1).fill('ArrowDown'), 'End'])
    await page.keyboard.press(key);
  await page.keyboard.type(text);
}

function says(page: Page, text: string): Promise<void> {
  return expect(page.locator('.editor-head')).toContainText(text);
}

async function draftOf(page: Page, plant: Plant): Promise<{ text?: string; base?: number }> {
  return (await page.request.get(`${plant.server.url}/api/v1/drafts/PhaseTemplate/rinse`)).json();
}

async function latest(plant: Plant): Promise<string> {
  return (await plant.admin.get(DOCUMENT)).body.text;
}

test('an invalid draft survives a reload straight after a key, until it is discarded', async ({ page, plant }) => {
  await open(page, plant);
  await append(page, PHASE_DESCRIPTION, ': oops:  ');
  await page.reload();
  await expect(yaml(page)).toContainText('Rinse: oops:');
  await says(page, 'Draft saved');
  await says(page, 'to save.');
  expect((await draftOf(page, plant)).text).toBe(RINSE.replace('Rinse', 'Rinse: oops:  '));

  await page.evaluate('localStorage.clear()');
  await page.reload();
  await button(page, 'Discard draft').click();
  await expectAccessible(page, 'draft-discard');
  await button(page, 'Cancel').click();
  await expect(yaml(page)).toContainText('oops');
  await button(page, 'Discard draft').click();
  await button(page, 'Discard').click();
  await expect(yaml(page)).not.toContainText('oops');
  await expect.poll(() => plant.admin.items('/drafts')).toEqual([]);
});

test('a draft ends when it equals its version, or becomes one @thorough', async ({ page, plant }) => {
  await open(page, plant);
  await append(page, PHASE_DESCRIPTION, 'd');
  await says(page, 'Draft saved');
  await page.keyboard.press('Backspace');
  await says(page, 'No changes to save.');
  await expect.poll(() => plant.admin.items('/drafts')).toEqual([]);

  await page.keyboard.type(' well');
  await page.keyboard.press('Control+s');
  await says(page, 'Saved as version 2.');
  await expect(page.getByRole('link', { name: 'Start this phase' })).toBeVisible();
  expect(await latest(plant)).toBe(RINSE.replace('Rinse', 'Rinse well'));
  expect(await plant.admin.items('/drafts')).toEqual([]);
});

test('what is typed without a server, or without a session, is sent later @thorough', async ({ page, plant }) => {
  await open(page, plant);
  await expect(yaml(page)).toBeVisible();
  await plant.server.kill();
  await append(page, PHASE_DESCRIPTION, ' offline');
  await says(page, 'Draft not saved');
  await says(page, 'There is no connection to the server. It is kept in this browser');
  await expectAccessible(page, 'draft-offline');
  await plant.restart();
  await says(page, 'Draft saved');
  expect((await draftOf(page, plant)).text).toContain('Rinse offline');

  await page.route('**/api/v1/drafts/**', (route) => route.abort());
  await append(page, STEP_DESCRIPTION, ' late');
  await page.request.post(`${plant.server.url}/api/v1/logout`);
  await expect(page.getByLabel('User name')).toBeVisible();
  await page.unrouteAll();
  await signIn(page, 'author');
  await says(page, 'Draft saved');
  expect((await draftOf(page, plant)).text).toContain('Wet late');
});

test('a write whose answer is lost is no conflict @thorough', async ({ page, plant }) => {
  await open(page, plant);
  await expect(yaml(page)).toBeVisible();
  // A look at the document's activity would tell the page that its write had landed.
  await page.route(/\/api\/v1\/(drafts\/|.*\/activity$)/, (route) => route.fetch().then(() => route.abort()));
  await append(page, PHASE_DESCRIPTION, 'd');
  await says(page, 'Draft not saved');
  expect((await draftOf(page, plant)).text).toContain('Rinsed');
  await append(page, STEP_DESCRIPTION, 'ter');
  await page.unrouteAll({ behavior: 'wait' });
  await says(page, 'Draft saved');
  expect((await draftOf(page, plant)).text).toBe(RINSE.replace('Rinse', 'Rinsed').replace('Wet', 'Wetter'));
});

test("another author's version is announced, and merged where nothing collides @thorough", async ({
  page,
  plant,
  browser,
}) => {
  await open(page, plant);
  await append(page, PHASE_DESCRIPTION, ' mine');
  const other = await open(await browser.newPage(), plant, 'admin');
  await says(other, 'author has a draft');
  await append(other, STEP_DESCRIPTION, ' theirs');
  await button(other, 'Save version').click();
  await says(other, 'Saved as version 2.');
  await other.close();

  await says(page, 'admin saved version 2');
  await button(page, 'Review and merge').click();
  await expect(page.getByRole('dialog').locator('ins')).toHaveText('+ description: Wet theirs');
  await expectAccessible(page, 'merge-clean');
  await button(page, 'Merge into my draft').click();
  await expect.poll(async () => (await draftOf(page, plant)).base).toBe(2);

  await button(page, 'Undo').click();
  await expect.poll(async () => (await draftOf(page, plant)).base).toBe(1);
  await says(page, 'admin saved version 2');
  await button(page, 'Redo').click();
  await button(page, 'Save version').click();
  await says(page, 'Saved as version 3.');
  expect(await latest(plant)).toBe(RINSE.replace('Rinse', 'Rinse mine').replace('Wet', 'Wet theirs'));
});

test('saving over a newer version asks about each collision', async ({ page, plant }) => {
  await open(page, plant);
  await append(page, PHASE_DESCRIPTION, ' mine');
  await append(page, STEP_DESCRIPTION, ' mine');
  const theirs = `# Reviewed\n${RINSE.replace(/Rinse|Wet/g, '$& theirs')}`;
  await plant.admin.post('/documents', theirs);
  await page.keyboard.press('Control+s');
  await page
    .getByRole('group', { name: `line ${PHASE_DESCRIPTION}` })
    .getByLabel('Keep mine')
    .check();
  await expect(button(page, 'Merge into my draft')).toBeDisabled();
  await page
    .getByRole('group', { name: `line ${STEP_DESCRIPTION}` })
    .getByLabel('Take theirs')
    .check();
  await expectAccessible(page, 'merge-collisions');
  await button(page, 'Merge into my draft').click();
  expect(await latest(plant)).toBe(theirs);
  await button(page, 'Save version').click();
  await says(page, 'Saved as version 3.');
  expect(await latest(plant)).toBe(theirs.replace('Rinse theirs', 'Rinse mine'));
});

test('a second tab gets a conflict, which lasts through a reload @thorough', async ({ page, plant, context }) => {
  await open(page, plant);
  const second = await open(await context.newPage(), plant);
  await append(page, PHASE_DESCRIPTION, ' first');
  await says(page, 'Draft saved');
  await append(second, STEP_DESCRIPTION, ' second');
  await second.reload();
  await says(second, 'You changed this draft in another tab');
  await says(second, 'Draft not saved');
  await expectAccessible(second, 'draft-two-tabs');
  expect((await draftOf(page, plant)).text).toBe(RINSE.replace('Rinse', 'Rinse first'));

  await button(second, 'Review and merge').click();
  await button(second, 'Merge into my draft').click();
  await says(second, 'Draft saved');
  expect((await draftOf(page, plant)).text).toBe(RINSE.replace('Rinse', 'Rinse first').replace('Wet', 'Wet second'));
  await says(page, 'You changed this draft in another tab');
});

test('another name in the text makes a new document, and never replaces one @thorough', async ({ page, plant }) => {
  await plant.admin.post('/documents', RINSE.replace('rinse', 'rinse2'));
  await open(page, plant);
  await append(page, NAME, '2');
  await page.keyboard.press('Control+s');
  await button(page, 'Save as new').click();
  await expect(page.getByRole('dialog')).toContainText('rinse2 exists already');
  await button(page, 'Cancel').click();

  await append(page, NAME, '0');
  await page.keyboard.press('Control+s');
  await button(page, 'Save as new').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('rinse20');
  const rinses = (await plant.admin.items('/documents')).filter(({ name }: { name: string }) =>
    /^rinse\d*$/.test(name),
  );
  expect(rinses).toMatchObject([{ version: 1 }, { version: 1 }, { version: 1 }]);
  expect(await plant.admin.items('/drafts')).toEqual([]);
});
