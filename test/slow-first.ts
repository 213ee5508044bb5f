import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** The suites that start brokers, processes or a browser, the slowest kinds first. */
const SLOW = [/\/(package|chaos|deploy|simulation|openapi|kafka)\//, /\/(e2e|load|browser)\//];

function rankOf({ moduleId }: TestSpecification): number {
  const rank = SLOW.findIndex((pattern) => pattern.test(moduleId));
  return rank < 0 ? SLOW.length : rank;
}

/** A first run knows only the files' sizes, and could end with one worker on a long suite while the others are idle. */
export class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).toSorted((a, b) => rankOf(a) - rankOf(b));
  }
}
