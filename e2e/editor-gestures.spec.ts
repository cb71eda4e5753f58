import type { Locator, Page } from '@playwright/test';
import { button, expect, expectAccessible, test, type Plant } from './support/browser.ts';

const FILL = {
  initialStep: 'fill',
  steps: [{ name: 'fill' }, { name: 'soak' }, { name: 'drain' }],
  transitions: [
    { from: 'fill', to: 'soak', conditionST: 'fill.T > 5' },
    { from: 'soak', to: 'drain' },
  ],
};
const FILL_LINKS = ['Transition from fill to soak', 'Transition from soak to drain'];

async function open(page: Page, plant: Plant, actionChart: object = FILL): Promise<void> {
  await plant.add('PhaseTemplate', 'trial', { actionChart });
  await plant.visit(page, 'author', '/edit/PhaseTemplate/trial');
  await expect(canvas(page)).toBeVisible();
}

const canvas = (page: Page): Locator => page.locator('.chart-canvas');
const step = (page: Page, name: string): Locator => page.locator(`[data-step="${name}"] .chart-step-body`);
const element = (page: Page, label: string): Locator => canvas(page).locator(`[role=group][aria-label^="${label}."]`);
const messages = (page: Page): Locator => page.getByRole('status', { name: 'Chart messages' });

/** The names of the chart's elements that match, without their details. */
function labels(page: Page, selector: string): Promise<string[]> {
  return canvas(page)
    .locator(selector)
    .evaluateAll((all) => all.map((each) => each.getAttribute('aria-label')?.split('. ')[0] ?? '').sort());
}

async function expectLinks(page: Page, links: string[]): Promise<void> {
  await expect.poll(() => labels(page, '[role=group]:not([data-step])')).toEqual(links.toSorted());
}

async function expectSelected(page: Page, ...selected: string[]): Promise<void> {
  await expect.poll(() => labels(page, '[aria-current=true]')).toEqual(selected);
  await expect(canvas(page)).toBeFocused();
}

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

test('the mouse inserts, branches, connects and deletes, and each gesture is one undo', async ({ page, plant }) => {
  await open(page, plant);
  const top = await step(page, 'fill').boundingBox();
  await element(page, 'Transition from fill to soak').locator('.chart-bar').hover();
  await button(page, 'Insert a step here').click();
  await expectSelected(page, 'Step step_2');
  await expect(element(page, 'Transition from fill to step_2')).toContainText('fill.T > 5');
  expect(await step(page, 'fill').boundingBox()).toEqual(top);

  await button(page, 'Add Simultaneous divergence').click();
  await step(page, 'step_3').click();
  await button(page, 'Connect from step_3').click();
  await expect(page.getByRole('listbox', { name: 'Steps' }).getByRole('option')).toHaveText(['step_3']);
  await expectAccessible(page, 'gestures-picker');
  await button(page, 'Cancel').click();

  await button(page, 'Show the whole chart').click();
  await step(page, 'drain').hover();
  await button(page, 'Connect from drain').hover();
  await page.mouse.down();
  await step(page, 'fill').hover();
  await expect(page.locator('[data-target=step_3]')).toHaveAttribute('data-allowed', 'false');
  await expect(page.locator('[data-target=fill]')).toHaveAttribute('data-allowed', 'true');
  await page.mouse.up();
  await expectSelected(page, 'Transition from drain to fill');

  await step(page, 'step_4').click({ button: 'right' });
  await expect(page.getByRole('menuitem', { name: 'Make initial' })).toHaveCount(0);
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(element(page, 'Transition from step_2 to step_3')).toBeAttached();
  await expect(messages(page)).toContainText('step_4');

  await press(page, 'Control+z', 'Control+z', 'Control+z');
  await expectLinks(page, ['Transition from fill to step_2', 'Transition from step_2 to soak', FILL_LINKS[1]!]);
  await press(page, 'Control+z');
  await expectLinks(page, FILL_LINKS);
  await button(page, 'Add a step after drain').click();
  await expectLinks(page, [...FILL_LINKS, 'Transition from drain to step_2']);

  await step(page, 'fill').click();
  await button(page, 'Add interlock').click();
  await expect(element(page, 'Interlock from fill to safe')).toContainText('No condition');
  await button(page, 'Redirect this link').dragTo(step(page, 'drain'));
  await expectSelected(page, 'Interlock from fill to drain');
  await expect(step(page, 'safe')).toHaveCount(0);
});

test('steps paste straight after a click, also in another chart, and a field keeps its own clipboard @thorough', async ({
  page,
  plant,
}) => {
  await open(page, plant);
  await step(page, 'fill').click();
  await step(page, 'soak').click({ modifiers: ['Shift'] });
  await press(page, 'Control+c');
  await step(page, 'drain').dblclick();
  await expect(page.getByRole('textbox', { name: 'Name', exact: true })).toBeFocused();
  await step(page, 'drain').click();
  await press(page, 'Control+v');
  await expectSelected(page, 'Step fill_2');
  await expect(element(page, 'Transition from fill_2 to soak_2')).toContainText('fill_2.T > 5');

  await step(page, 'drain').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Cut', exact: true }).click();
  await expect(element(page, 'Transition from soak to fill_2')).toBeAttached();
  await page.getByRole('tab', { name: /^Holding/ }).click();
  await button(page, 'Create the holding chart').click();
  await expectSelected(page, 'Initial step step_1');
  await press(page, 'Control+v');
  await expectLinks(page, ['Transition from step_1 to drain']);

  await press(page, 'F2');
  const name = page.getByRole('textbox', { name: 'Name', exact: true });
  await expect(name).toBeFocused();
  await press(page, 'Control+a', 'Control+c', 'End', 'Control+v');
  await expect(name).toHaveValue('draindrain');
  await step(page, 'step_1').click();
  await press(page, 'Control+v');
  await expect(messages(page)).toHaveText('The clipboard holds no steps');
});

test('a branched chart is built with no mouse @thorough', async ({ page, plant }) => {
  await open(page, plant, { initialStep: 'begin', steps: [{ name: 'begin' }] });
  await expect(async () => {
    await press(page, 'Tab');
    await expect(canvas(page)).toBeFocused({ timeout: 1 });
  }).toPass({ intervals: [0] });
  await press(page, 'Home', 'Delete');
  await expect(messages(page)).toHaveText('A chart needs at least one step');

  await press(page, 's', 'b', 'i');
  await expectSelected(page, 'Interlock from step_5 to safe');
  await press(page, 'Enter');
  await expect(page.locator('.editor-side .code :focus')).toHaveCount(1);
  await page.keyboard.insertText('step_5.T > 60');
  await press(page, 'Escape');
  await expect(canvas(page)).toBeFocused();

  await press(page, 'Home', 'f', 'Home', 'Shift+N', 'Shift+ArrowDown');
  await expectSelected(page, 'Initial step step_6', 'Step begin');
  await press(page, 'ArrowUp', 'Home', 'Shift+F10');
  await expect(page.getByRole('menu')).toBeFocused();
  await press(page, 'ArrowDown');
  await expect(page.getByRole('menuitem', { name: 'Add step', exact: true })).toBeFocused();
  await expectAccessible(page, 'gestures-menu');
  await press(page, 'Escape');
  await expect(canvas(page)).toBeFocused();
  await press(page, 'c');
  await page.keyboard.type('p_4\n');
  await expectSelected(page, 'Transition from step_6 to step_4');
  await expectLinks(page, [
    'Transition from step_6 to begin',
    'Transition from step_6 to step_4',
    'Selective divergence split',
    ...['step_2', 'step_3', 'step_5'].flatMap((name) => [
      `Branch of split to ${name}`,
      `Transition from ${name} to step_4`,
    ]),
    'Interlock from step_5 to safe',
  ]);
  await expect(canvas(page).locator('.chart-flag[data-severity=error]')).toHaveCount(0);

  await press(page, 'Home', 'u', 'n');
  await expectLinks(page, ['Transition from step_7 to step_8']);
  await press(page, 'Escape');
  await expectSelected(page, 'Initial step step_6');
  await press(page, '?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Flip divergence');
  await expectAccessible(page, 'gestures-shortcuts');
});

test('a reader is offered no edit @thorough', async ({ page, plant }) => {
  await plant.add('PhaseTemplate', 'trial', { actionChart: FILL });
  await plant.visit(page, 'operator', '/edit/PhaseTemplate/trial');
  await step(page, 'soak').click();
  await press(page, 'Delete');
  await expect(messages(page)).toHaveText('This chart cannot be edited now');
  await expect(page.getByRole('button', { name: /^(Add|Connect|Delete)/ })).toHaveCount(0);
  await expectLinks(page, FILL_LINKS);
});
