import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { tsconfigPaths: true },
  // Node 20 cannot parse `await using`.
  oxc: { target: 'es2023' },
  test: {
    include: ['{apps,libs,bench,test}/**/*.spec.ts'],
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
