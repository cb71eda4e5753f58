import { defineConfig } from 'vitest/config';

const shared = {
  // Loading the modules anew for each file took a sixth of the time. A test must leave nothing behind in them.
  isolate: false,
  restoreMocks: true,
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

/** These need PostgreSQL. */
const POSTGRES_ONLY = 'server/**/*postgres.test.ts';
/** Between them these make most of the store's writes and queries. With TEST_DATABASE=postgres all run on both. */
const ON_BOTH = [
  'server/store/{store,upgrade}.test.ts',
  'server/host/{awkward-text,commit}.test.ts',
  'server/{audit/trail,change/approvals,history/history,library/drafts,records/alarms,review/review}.test.ts',
  'server/jobs/{dispatch/dispatch,processor/processor}.test.ts',
  'server/cluster/sharing.test.ts',
];
const SERVER = 'server/**/*.test.ts';

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      // These need no SQLite, so they run while it compiles.
      { test: { ...shared, name: 'pure', include: ['{engine,web,nodesets,scripts}/**/*.test.ts'] } },
      {
        test: {
          ...shared,
          name: 'server',
          include: [SERVER],
          exclude: [POSTGRES_ONLY],
          env: { TEST_DATABASE: 'sqlite' },
          globalSetup: 'scripts/vitest-setup.mjs',
        },
      },
      {
        test: {
          ...shared,
          name: 'postgres',
          include: process.env.TEST_DATABASE === 'postgres' ? [SERVER] : [POSTGRES_ONLY, ...ON_BOTH],
          env: { TEST_DATABASE: 'postgres' },
          globalSetup: ['scripts/vitest-setup.mjs', 'scripts/vitest-postgres.mjs'],
        },
      },
    ],
  },
});
