import { defineConfig } from 'vitest/config';

const shared = {
  // Loading the modules anew for each file took a sixth of the time. A test must leave nothing behind in them.
  isolate: false,
  restoreMocks: true,
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      // These need no SQLite, so they run while it compiles.
      { test: { ...shared, name: 'pure', include: ['{engine,web,nodesets,scripts}/**/*.test.ts'] } },
      {
        test: { ...shared, name: 'server', include: ['server/**/*.test.ts'], globalSetup: 'scripts/vitest-setup.mjs' },
      },
    ],
  },
});
