import type { Locator, Page } from '@playwright/test';
import { button, expect, expectAccessible, test } from './support/browser.ts';

const PHASE = {
  cmRoles: ['volume'],
  parameters: [{ name: 'target', type: 'REAL', unit: '%', default: 60, description: 'Level to *reach*' }],
  actionChart: {
    initialStep: 'fill',
    steps: [
      { name: 'fill', timeoutSeconds: 60 },
      { name: 'done', actionST: 'MESSAGE(target);' },
    ],
    transitions: [{ from: 'fill', to: 'done', conditionST: 'fill.T > target' }],
  },
  restartingChart: {
    initialStep: 'reopen',
    steps: [{ name: 'reopen', actionST: "IF STEP_ACTIVE('fill') THEN MESSAGE('fill'); END_IF;" }],
  },
};

test.beforeEach(async ({ page, plant }) => {
  await plant.add('PhaseTemplate', 'trial', PHASE);
  await plant.visit(page, 'author', '/edit/PhaseTemplate/trial');
});

/** The text that the selection's code field shows. */
function code(page: Page): Locator {
  return page.locator('.code .view-lines');
}

function problems(page: Page): Locator {
  return page.getByRole('region', { name: 'Problems' }).getByRole('listitem');
}

function offer(page: Page, name: RegExp): Locator {
  return page.locator('.suggest-widget.visible .monaco-list-row').filter({ hasText: name });
}

async function openStep(page: Page, name: string): Promise<void> {
  await page.locator(`[data-step="${name}"] .chart-step-body`).click();
  await page.getByRole('textbox', { name: `Action of ${name}` }).focus();
}

async function openGuard(page: Page): Promise<void> {
  await page.locator('.chart-condition').click();
  await page.getByRole('textbox', { name: /^Condition of/ }).focus();
}

/** Nothing cuts it off or lies over it. */
async function expectWhole(widget: Locator): Promise<void> {
  await expect(widget).toBeInViewport({ ratio: 0.98 });
}

test('a call is completed down to its tag, with its signature, and typing straight through is not disturbed', async ({
  page,
}) => {
  await openStep(page, 'fill');
  await page.keyboard.type('seen := REA');
  await expect(offer(page, /^READ/)).toBeVisible();
  await page.keyboard.press('Tab');
  await offer(page, /^volume/).click();
  await expect(offer(page, /^PV.*REAL/)).toBeVisible();
  await expectWhole(page.locator('.suggest-widget.visible'));
  await expectAccessible(page, 'language-completion');
  await page.keyboard.press('Escape');
  await page.keyboard.type('P');
  await page.keyboard.press('Control+Space');
  await offer(page, /^PV/).click();
  await expect(code(page)).toHaveText(/READ\('volume.PV'\)$/);
  await page.keyboard.press('End');
  await page.keyboard.type(';\nIF seen > 1 THEN\nseen := se');
  await expect(offer(page, /^seen/)).toBeVisible();
  await page.keyboard.type('\n');
  await expect(code(page).locator('.view-line')).toHaveCount(4);
  await page.keyboard.press('Control+a');
  await page.keyboard.type("seen := PROMPT_VALUE('Level', ");
  await expect(page.locator('.parameter-hints-widget .parameter.active')).toHaveText('min: REAL');
  await expectWhole(page.locator('.parameter-hints-widget'));
  await expectAccessible(page, 'language-signature');
  await page.keyboard.type("0, 100);\nIF READ('volume.PV') > seen THEN\nWAIT(fill.T);\nEND_IF;");
  // Monaco indents only lines that it has had time to tokenise, so the indents are not checked.
  await expect(code(page)).toHaveText(
    /^seen\s:=\sPROMPT_VALUE\('Level',\s0,\s100\);IF\sREAD\('volume.PV'\)\s>\sseen\sTHEN\s*WAIT\(fill.T\);\s*END_IF;$/,
  );
  await expect(problems(page)).toHaveCount(0);
});

test('hover explains a name, and a squiggle offers its fixes @thorough', async ({ page }) => {
  await openGuard(page);
  const hover = page.locator('.monaco-hover:visible');
  await code(page)
    .getByText('target')
    .hover({ position: { x: 100, y: 8 } });
  await expect(hover).toContainText('Level to *reach*');
  await expectWhole(hover);

  await page.keyboard.press('Control+a');
  await page.keyboard.type('targte > 5 ');
  await expect(problems(page)).toHaveText([/"targte" is never assigned/]);
  await page.locator('.squiggly-error').hover({ force: true });
  await expect(hover).toContainText('Did you mean target?');
  await expectAccessible(page, 'language-hover');
  await page.locator('.squiggly-error').hover({ force: true });
  await hover.getByText('Quick Fix').click();
  const fixes = page.locator('.context-view > .action-widget');
  await expect(fixes).toContainText('Make "targte" a parameter');
  await expectWhole(fixes);
  await expectAccessible(page, 'language-fixes');
  await page.keyboard.press('Enter');
  await expect(code(page)).toHaveText(/^target\s>\s5/);
  await expect(problems(page)).toHaveCount(0);

  await page.keyboard.press('End');
  await page.keyboard.type("AND READ('probe.OK')");
  await expect(problems(page)).toHaveText([/role "probe"/]);
  await page.keyboard.press('F8');
  await expect(page.locator('.marker-widget')).toContainText('role "probe"');
  await expectAccessible(page, 'language-next-problem');
  await page.keyboard.press('Control+.');
  await expect(fixes).toContainText('Declare the role "probe"');
  await page.keyboard.press('Enter');
  await expect(problems(page)).toHaveCount(0);
});

test('a half-typed guard is one problem, is kept, and Escape goes back to the chart @thorough', async ({ page }) => {
  await openGuard(page);
  await page.keyboard.press('Control+a');
  await page.keyboard.type('a ANDb');
  await expect(problems(page)).toHaveText([/st-syntax/]);
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await expect(page.locator('.chart-condition')).toHaveText('a ANDb');
  await expect(page.locator('.suggest-widget.visible')).toBeHidden();
  await page.keyboard.press('Escape');
  await expect(page.locator('.chart-canvas')).toBeFocused();

  await openStep(page, 'done');
  await problems(page).getByRole('button').click();
  await expect(page.getByRole('textbox', { name: /^Condition of/ })).toBeFocused();
  await expect(code(page)).toHaveText(/^a\sANDb$/);
  await button(page, 'Undo').click();
  await expect(code(page)).toHaveText(/^fill.T\s>\starget$/);
});

test('F2 renames everywhere as one undo, and says why it will not @thorough', async ({ page }) => {
  await openGuard(page);
  const rename = async (name: string): Promise<void> => {
    await page.keyboard.press('End');
    await page.keyboard.press('F2');
    await expect(page.locator('.rename-input')).toBeFocused();
    await expectWhole(page.locator('.rename-input'));
    await page.keyboard.type(`${name}\n`);
  };
  await rename('then');
  await expect(page.locator('.monaco-editor-overlaymessage')).toHaveText('"then" is a keyword of ST');
  await expectAccessible(page, 'language-refusal');
  await rename('dwell');
  await expect(code(page)).toHaveText(/^fill.T\s>\sdwell$/);
  await expect(page.locator('[data-step="done"]')).toContainText('MESSAGE(dwell);');
  await expect(problems(page)).toHaveCount(0);

  await page.keyboard.press('Control+z');
  await expect(code(page)).toHaveText(/^fill.T\s>\starget$/);
  await expect(page.locator('[data-step="done"]')).toContainText('MESSAGE(target);');
  await expect(button(page, 'Undo')).toBeDisabled();
});

test('renaming a step reaches the restarting chart that asks about it @thorough', async ({ page }) => {
  await openStep(page, 'fill');
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('charge');
  await page.keyboard.press('Enter');
  await expect(page.locator('.chart-condition')).toHaveText('charge.T > target');
  await page.getByRole('tab', { name: /^Restarting/ }).click();
  await openStep(page, 'reopen');
  await expect(code(page)).toHaveText(/STEP_ACTIVE\('charge'\)\sTHEN\s*MESSAGE\s*\('fill'\)/);
  await expect(problems(page)).toHaveCount(0);
});
