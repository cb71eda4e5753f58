import { RIG_YAML } from './support/api-client.ts';
import { expect, expectAccessible, test } from './support/browser.ts';

// No restart is as quick as this.
test.use({ env: { PHASELINE_ENGINE__UNSCANNED_SECONDS: '0.3' } });

test('a trend follows the tags of a phase, and shows where the server was down', async ({ page, plant }) => {
  await plant.admin.post('/documents', RIG_YAML);
  const actionST = "WRITE('inlet.CMD', TRUE); WHILE READ('level.PV') < 500 DO WAIT(1); END_WHILE;";
  await plant.add('PhaseTemplate', 'top-up', {
    cmRoles: ['inlet', 'level'],
    actionChart: { initialStep: 'pour', steps: [{ name: 'pour', actionST }] },
  });
  const id = await plant.start('top-up', 'tank');
  await plant.visit(page, 'operator', `/phases/${id}`);
  await page.getByRole('tab', { name: 'Trend' }).click();
  const strips = page.getByRole('list', { name: 'Trends' }).getByRole('listitem');
  await expect(strips).toHaveText([/\.PV.*between [\d.]+ L and [1-9][\d.]+ L/, /\.CMD ?TRUE/]);

  await plant.server.kill();
  const downMs = Date.now();
  await plant.restart();
  await expect(page.getByRole('list', { name: 'Gaps in the trend' })).toContainText('Not scanned from');
  await expect(strips.last()).toContainText(/\.CMD ?TRUE/);
  const [valve] = await plant.admin.items(`/history?tag=tank/xv.CMD&from=${new Date(downMs).toISOString()}`);
  expect(valve.points.slice(0, 2)).toEqual([
    [downMs, null],
    [expect.any(Number), 1],
  ]);
  expect((await plant.admin.get('/history?tag=tank/xv.CMD&from=yesterday')).body.detail).toContain('must be a time');
  await expectAccessible(page, 'trend');

  const plot = strips.first().locator('.u-over');
  await plot.dragTo(plot, { sourcePosition: { x: 20, y: 20 }, targetPosition: { x: 120, y: 20 }, steps: 4 });
  await expect(page.getByLabel('Span of the trend')).toHaveValue('selection');
  await page.getByText('Tags: 2 of 2 shown').click();
  await page.getByRole('checkbox', { name: '.PV' }).uncheck();
  await expect(strips).toHaveText([/\.CMD/]);
});
