import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { tsconfigPaths: true },
  // Node 20 cannot parse `await using`.
  oxc: { target: 'es2023' },
  test: {
    projects: [
      // These mock modules.
      { extends: true, test: { name: 'web', include: ['apps/web/**/*.spec.ts'] } },
      {
        extends: true,
        test: {
          name: 'all',
          include: ['{apps,libs,bench,test}/**/*.spec.ts'],
          exclude: ['apps/web/**'],
          isolate: false,
          setupFiles: ['test/set-up.ts'],
        },
      },
    ],
    reporters: ['default', './test/closing-line.ts'],
    globalSetup: ['test/kafka/global-setup.ts'],
    // Import CommonJS packages exactly as Node does.
    deps: { interopDefault: false },
    // Most suites spend their time waiting for a broker, a process or a browser.
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 25 }, requireAssertions: true },
  },
});
