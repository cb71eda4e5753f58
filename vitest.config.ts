import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    maxWorkers: '100%',
    // Loading the modules anew for each file took a sixth of the time. A test must leave nothing behind in them.
    isolate: false,
    restoreMocks: true,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      { extends: true, test: { name: 'pure', include: ['{engine,web,nodesets,scripts}/**/*.test.ts'] } },
      {
        extends: true,
        test: { name: 'server', include: ['server/**/*.test.ts'], globalSetup: 'scripts/vitest-setup.mjs' },
      },
    ],
  },
});
