import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { tsconfigPaths: true },
  oxc: { target: 'es2023' },
  test: {
    include: ['bench/routes/testing/time-everything.ts'],
    setupFiles: ['test/set-up.ts'],
    deps: { interopDefault: false },
    testTimeout: 20 * 60_000,
    expect: { poll: { timeout: 120_000, interval: 100 } },
  },
});
