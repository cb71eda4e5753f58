/** The driver of the tests that use a browser: a server of their own, a page, and what people do on it. */
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import axe from 'axe-core';
import { Client } from './api-client.ts';
import { startServer, type RunningServer } from './server.ts';

export { expect };

/** A demo server, and what others do to it behind the page's back. */
export class Plant {
  server: RunningServer;
  readonly admin: Client;

  constructor(server: RunningServer, admin: Client) {
    this.server = server;
    this.admin = admin;
  }

  async restart(): Promise<void> {
    this.server = await this.server.restart();
  }

  async add(kind: string, name: string, spec: object): Promise<void> {
    const saved = await this.admin.post('/documents', { apiVersion: 'phaseline/v1', kind, metadata: { name }, spec });
    expect(saved.status, saved.body.detail).toBe(201);
  }

  start(template: string, unit = 'mixer-1'): Promise<string> {
    return this.admin.start(template, unit);
  }

  /** Starts a phase of one step. */
  async run(step: object, unit = 'mixer-1'): Promise<string> {
    await this.add('PhaseTemplate', 'trial', {
      actionChart: { initialStep: 'work', steps: [{ name: 'work', ...step }] },
    });
    return this.start('trial', unit);
  }

  /** Opens `path` as a demo user. */
  async visit(page: Page, user: string, path: string): Promise<void> {
    await expect(
      await page.request.post(`${this.server.url}/api/v1/login`, { data: { user, password: 'demo' } }),
    ).toBeOK();
    await page.goto(`${this.server.url}${path}`);
  }
}

export const test = base.extend<{ env: Record<string, string>; plant: Plant }>({
  env: [{}, { option: true }],
  plant: async ({ env }, provide) => {
    const server = await startServer({ env });
    const plant = new Plant(server, await Client.signIn(server.url, 'admin'));
    await provide(plant);
    await plant.server.kill();
  },
  // Whatever else a test checks, no page may throw, or ask for anything beyond this machine.
  page: async ({ page }, provide) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on('request', (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()));
    await provide(page);
    expect(faults).toEqual([]);
  },
});

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole('button', { name, exact: true });
}

export function phaseState(page: Page): Locator {
  return page.getByRole('status', { name: 'State' });
}

export async function signIn(page: Page, user: string, password = 'demo'): Promise<void> {
  await page.getByLabel('User name').fill(user);
  await page.getByLabel('Password').fill(password);
  await button(page, 'Sign in').click();
}

/** Signs the dialog that is open. */
export async function sign(page: Page, password = 'demo'): Promise<void> {
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Password').fill(password);
  await dialog.getByRole('button', { name: /^Sign/ }).click();
}

/** Describing all that passes would take most of the time. A theme changes colours only, so the other rules run once. */
const AXE_OPTIONS = {
  dark: { resultTypes: ['violations'] },
  light: { resultTypes: ['violations'], runOnly: ['color-contrast', 'link-in-text-block'] },
} satisfies Record<string, axe.RunOptions>;

/** Runs axe in both themes. With PHASELINE_SCREENSHOTS set to a folder, it also leaves pictures there to look at. */
export async function expectAccessible(page: Page, name: string): Promise<void> {
  const folder = process.env.PHASELINE_SCREENSHOTS;
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source);
  for (const theme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme: theme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', theme);
    const { violations } = await page.evaluate<axe.AxeResults>(`axe.run(${JSON.stringify(AXE_OPTIONS[theme])})`);
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect.soft(found, `${name} in the ${theme} theme`).toEqual([]);
    if (!folder) continue;
    for (const size of [
      { width: 1024, height: 768 },
      { width: 1440, height: 900 },
    ]) {
      await page.setViewportSize(size);
      await page.screenshot({ path: `${folder}/${name}-${theme}-${size.width}.png` });
    }
  }
}
