import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{engine,server,web,nodesets,scripts}/**/*.test.ts'],
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
