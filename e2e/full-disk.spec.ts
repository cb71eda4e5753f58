import { outlast } from './endurance/full-disk.ts';
import { button, expect, expectAccessible, test } from './support/browser.ts';
import { limitedDisk } from './support/disks.ts';

test.skip(process.platform !== 'linux', 'Only Linux can change the limits of a running process');

test('while nothing can be written the server does not act, and afterwards nothing is lost or repeated', async () => {
  test.slow();
  await outlast(limitedDisk(), { cells: 2, scopes: 1 });
});

test('the log and the pages say that the store has failed, until it works again @thorough', async ({ plant, page }) => {
  const disk = limitedDisk();
  const id = await plant.run({ onControlGap: 'Extend', actionST: 'WAIT(3600);' });
  await plant.visit(page, 'operator', `/phases/${id}`);
  await expect(button(page, 'Hold')).toBeEnabled();

  disk.fill(plant.server.pid);
  const banner = page.getByRole('alert').filter({ hasText: 'The server is not in control' });
  await expect(banner).toContainText(`The store has failed (${disk.complaint})`);
  await expect(button(page, 'Hold')).toBeDisabled();
  await page.reload();
  await expect(banner).toBeVisible();
  await expectAccessible(page, 'full-disk');
  expect(plant.server.log().match(/The store has failed/g)).toHaveLength(1);

  disk.free(plant.server.pid);
  await expect(banner).toBeHidden();
  await button(page, 'Hold').click();
  await plant.admin.reaches(id, 'Held');
  expect(plant.server.log()).toContain('The store works again');
});
