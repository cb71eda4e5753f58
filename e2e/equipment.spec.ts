/** The pages on real equipment: an author connects a unit, and an operator lives through a cut link. */
import type { Locator, Page } from '@playwright/test';
import { button, expect, expectAccessible, phaseState, test } from './support/browser.ts';
import { startEdge, type RunningEdge } from './support/edge.ts';
import { reachable, saveApproved, startPlant, type RunningPlant } from './support/plant.ts';
import { startProxy, type Proxy } from './support/proxy.ts';
import { phaseline } from './support/server.ts';

const TANK = `
apiVersion: phaseline/v1
kind: Unit
metadata: { name: tank }
spec:
  class: tank
  controlModules:
    - { name: XV1, tags: { CMD: { type: BOOL } } }
    - { name: LT1, tags: { PV: { type: REAL, writable: false, initial: 12.5, unit: L } } }
  cmRoles: { inlet: XV1, level: LT1 }
  services: [{ name: flush }]
  simulation: { services: { flush: {} } }
  safeStateChart:
    initialStep: shut
    steps: [{ name: shut, actionST: "WRITE('inlet.CMD', FALSE); MESSAGE('made safe');" }]
`;
/** It never ends by itself, and its holding chart needs the server. */
const FILL = `
apiVersion: phaseline/v1
kind: PhaseTemplate
metadata: { name: fill }
spec:
  cmRoles: [inlet, level]
  actionChart:
    initialStep: fill
    steps:
      - { name: fill, actionST: "WRITE('inlet.CMD', TRUE);", timeoutSeconds: 600 }
      - { name: full }
    transitions: [{ from: fill, to: full, conditionST: "READ('level.PV') > 50" }]
  holdingChart:
    initialStep: flush
    steps: [{ name: flush, actionST: "CALL_SERVICE('tank', 'flush');" }]
`;

let equipment: RunningPlant;
let edge: RunningEdge | undefined;
let proxy: Proxy | undefined;

test.describe.configure({ mode: 'default' });
test.beforeAll(async () => {
  equipment = await startPlant({ documents: TANK, edge: 'line' });
});
test.afterAll(async () => {
  proxy?.close();
  await Promise.all([edge?.kill(), equipment.kill()]);
});

function field(within: Page | Locator, label: string): Locator {
  return within.getByLabel(label, { exact: true });
}

async function choose(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await page.getByRole('treeitem', { name: new RegExp(`^${name}\\b`) }).click();
}

test('an author trusts a server, picks its nodes and sees their values @thorough', async ({ page, plant }) => {
  const controlModules = [{ name: 'vessel', tags: { LEVEL: { type: 'BOOL' } } }];
  await plant.add('Unit', 'vat', { class: 'tank', controlModules, services: [{ name: 'rinse' }], simulation: {} });
  await plant.visit(page, 'author', '/edit/Unit/vat');
  await field(page, 'Connected by OPC UA').check();
  await field(page, 'Endpoint').fill(equipment.endpoint);
  await page.keyboard.press('Enter');
  await button(page, 'Test connection').click();
  const command = await page.getByText(/^phaseline opcua trust/).innerText();
  await phaseline([...command.split(' ').slice(1), '--data', plant.server.data]);
  await button(page, 'Test connection').click();
  await expect(page.getByText(/Security: SignAndEncrypt/)).toBeVisible();
  const level = page.getByRole('group', { name: 'Tag LEVEL' });
  await expect(level).toContainText('It has no node id');

  await button(page, 'Pick the node of vessel.LEVEL').click();
  await choose(page, 'tank', 'LT1', 'PV');
  await expect(page.getByRole('dialog')).toContainText('12.50');
  await expectAccessible(page, 'equipment-browser');
  await button(page, 'Use this node').click();
  await expect(field(level, 'Live value')).toHaveText('12.50');
  await button(page, 'Add from the server').click();
  await choose(page, 'tank', 'XV1', 'CMD');
  await button(page, 'Add 1 tag').click();
  await expect(field(page.getByRole('group', { name: 'Tag CMD' }), 'Live value')).toHaveText('FALSE');
  await button(page, 'Pick the method of rinse').click();
  await choose(page, 'tank', 'flush');
  await button(page, 'Use this node').click();
  await expectAccessible(page, 'equipment-live');

  await page.keyboard.press('Control+s');
  const node = (id: string) => expect.stringMatching(new RegExp(`^nsu=[^;]+;s=${id}$`));
  await expect
    .poll(async () => (await plant.admin.get('/documents/Unit/vat')).body.document.spec)
    .toMatchObject({
      controlModules: [
        {
          tags: {
            LEVEL: { type: 'REAL', writable: false, nodeId: node('tank/LT1.PV') },
            CMD: { type: 'BOOL', nodeId: node('tank/XV1.CMD') },
          },
        },
      ],
      services: [{ objectId: node('tank'), methodId: node('tank/flush') }],
    });
  expect(equipment.writes()).toEqual([]);

  const endpoint = equipment.endpoint.replace('//', '//anna:hunter2@');
  const refused = await plant.admin.post('/equipment/probe', { connection: { endpoint } });
  expect(refused.body.detail).toContain('takes no user or password');
  const trail = JSON.stringify(await plant.admin.items('/audit'));
  expect(trail).toContain(equipment.endpoint);
  expect(trail).not.toContain('hunter2');
});

test('an operator sees what is armed, no value while cut off, and then what the edge did', async ({ page, plant }) => {
  proxy = await startProxy(plant.server.port);
  edge = await startEdge(plant.server, 'line', { url: `http://127.0.0.1:${proxy.port}` });
  await saveApproved(plant.admin, `${FILL}---\n${equipment.units}`);
  await reachable(plant.admin, 'tank');
  await plant.visit(page, 'operator', '/start?template=fill&unit=tank');
  await expect(page.getByText('The holding chart cannot be armed at the edge')).toBeVisible();
  await button(page, 'Start on tank').click();
  const now = page.getByRole('region', { name: 'Now' });
  await expect(now).toContainText('Armed: the safe-state chart');
  await expect(now).toContainText('12.5');
  await expect(now.getByText('TRUE', { exact: true })).toBeVisible();

  proxy.cut();
  await expect(now.getByRole('alert')).toContainText('Cut off from the equipment');
  await expect(now.getByText('Unreadable')).toHaveCount(2);
  await expect(now).not.toContainText(/12\.5|Armed:/);
  await expectAccessible(page, 'equipment-apart');
  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(page.getByRole('region', { name: 'tank', exact: true })).toContainText('Real · no link');
  await expectAccessible(page, 'equipment-overview');
  await page.goBack();

  await expect.poll(() => equipment.writes().at(-1)?.value).toBe(false);
  proxy.release();
  await expect(phaseState(page)).toHaveText('Held');
  await expect(page.getByRole('listitem').filter({ hasText: 'made safe' })).toContainText('By the edge runtime line');
  await expect(now).toContainText('12.50');
});
