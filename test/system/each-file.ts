// Suites share their workers' modules, as loading those takes longer than most suites do. This keeps the suites apart.

const endings = new Set<() => unknown>();

/** In place of an `afterAll` at the top of a module, which would run for only the first file to import it. */
export function afterEachFile(ending: () => unknown): void {
  endings.add(ending);
}

/** Counts from 1 in each file, so that no test depends on those that ran before it. */
export function counter(): () => number {
  let count = 0;
  afterEachFile(() => (count = 0));
  return () => ++count;
}

export async function endFile(): Promise<void> {
  for (const ending of endings) await ending();
}
