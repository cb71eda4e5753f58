import { defineConfig } from '@playwright/test';
import usual from '../../playwright.config.ts';

/** What takes too long for `npm test`, or needs a privilege. */
export default defineConfig({
  ...usual,
  testDir: '.',
  testMatch: '*.long.ts',
  globalSetup: '../support/load-demo.ts',
  outputDir: '../../test-results',
  workers: 1,
  projects: undefined,
});
