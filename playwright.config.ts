import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/programs.mjs';

const PROCESSES = /\/(api|batches|edge|installed|kills|limits|metrics|plant|power-cut|serve|sockets)\.spec\.ts$/;
/** Against real brokers, and an OPC UA client in Python. */
const PEERS = /\/job-\w+\.spec\.ts$/;
/** Several nodes, on PostgreSQL and Valkey. */
const CLUSTER = /\/cluster-[\w-]+\.spec\.ts$/;
/** A test's page is gone before the optimising compilers have paid for themselves. */
const SHORT_LIVED = '--js-flags=--max-opt=1 --min-semi-space-size=32';
const { executablePath, args } = launchOptions();

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  globalSetup: './e2e/support/load-demo.ts',
  retries: 0,
  // The tests spend part of their time waiting for the plant, so it takes more than two to keep CI's two cores busy.
  workers: 4,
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
    launchOptions: { executablePath, args: [...args, SHORT_LIVED] },
  },
  // The shortest files come last, so that no core stands idle at the end.
  projects: [
    { name: 'browser', testIgnore: [PROCESSES, PEERS, CLUSTER] },
    { name: 'cluster', testMatch: CLUSTER },
    { name: 'processes', testMatch: PROCESSES },
    { name: 'peers', testMatch: PEERS },
  ],
});
