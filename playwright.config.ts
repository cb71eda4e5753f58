import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/programs.mjs';

const PROCESSES = /\/(api|batches|power-cut|serve|sockets)\.spec\.ts$/;
/** Against real brokers, and an OPC UA client in Python. */
const PEERS = /\/job-\w+\.spec\.ts$/;
/** The editor's finer points. They take a quarter of the time, so they run with `npm test -- --all` only. */
const DETAILS = /\/editor-(drafts|forms|language|library|simulate)\.spec\.ts$/;

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  retries: 0,
  // The tests spend part of their time waiting for the plant, so there is one more than the two cores that CI has.
  workers: 3,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    locale: 'en-GB',
    // A view that glides would move what a test has just pointed at.
    reducedMotion: 'reduce',
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: launchOptions(),
  },
  projects: [
    { name: 'processes', testMatch: PROCESSES },
    { name: 'peers', testMatch: PEERS },
    { name: 'browser', testIgnore: [PROCESSES, PEERS, DETAILS] },
    { name: 'details', testMatch: DETAILS },
  ],
});
