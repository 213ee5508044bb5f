import { defineConfig } from 'vitest/config';
import { SlowFirst } from './test/slow-first.js';

export default defineConfig({
  resolve: { tsconfigPaths: true },
  // Node 20 cannot parse `await using`.
  oxc: { target: 'es2023' },
  test: {
    projects: [
      // These mock modules.
      { extends: true, test: { name: 'web', include: ['apps/web/**/*.spec.ts'] } },
      // It takes over every timer and clock of its process.
      { extends: true, test: { name: 'simulation', include: ['test/simulation/*.spec.ts'] } },
      {
        extends: true,
        test: {
          name: 'all',
          include: ['{apps,libs,bench,test}/**/*.spec.ts'],
          exclude: ['apps/web/**', 'test/simulation/**'],
          isolate: false,
          setupFiles: ['test/set-up.ts'],
        },
      },
    ],
    reporters: ['default', './test/closing-line.ts'],
    globalSetup: ['test/kafka/global-setup.ts'],
    // Import CommonJS packages exactly as Node does.
    deps: { interopDefault: false },
    // Suites spend a third of their time waiting for a broker, a process or a browser, so this fills two cores.
    maxWorkers: 3,
    // The cores are full, so the collector's helper threads would only wait for each other.
    execArgv: ['--no-parallel-scavenge', '--max-semi-space-size=64'],
    sequence: { sequencer: SlowFirst },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 25 }, requireAssertions: true },
  },
});
