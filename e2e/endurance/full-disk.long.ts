import { test } from '@playwright/test';
import { smallDisk } from '../support/disks.ts';
import { outlast } from './full-disk.ts';

test('a file system runs out of space under load, and gets it back', async () => {
  test.slow();
  const disk = smallDisk();
  try {
    await outlast(disk, { cells: 4, scopes: 2 });
  } finally {
    disk.unmount();
  }
});
