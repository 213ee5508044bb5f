import type { Reporter, TestModule } from 'vitest/node';

/** Ends the run with one plain count. In CI a skipped test fails it: what the test needed should have been there. */
export default class ClosingLine implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const count = (state: 'passed' | 'failed' | 'skipped'): number =>
      modules.reduce((sum, { children }) => sum + [...children.allTests(state)].length, 0);
    const skipped = count('skipped');
    console.log(`${count('passed')} passed, ${count('failed')} failed, ${skipped} skipped`);
    if (skipped > 0 && process.env.CI === 'true') process.exitCode = 1;
  }
}
