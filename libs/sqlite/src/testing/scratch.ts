import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that goes when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'roomlog-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Closes it when the test ends, unless the test has. The last to be opened closes first. */
export function closedAfterTest<Open extends { close(): Promise<void> }>(open: Open) {
  const close = open.close.bind(open);
  let closed: Promise<void> | undefined;
  open.close = () => (closed ??= close());
  onTestFinished(() => open.close());
  return open;
}
