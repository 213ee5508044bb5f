import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { withProgressBar } from './progress-bar.js';

async function shown(isTTY: boolean) {
  const stream = Object.assign(new PassThrough({ encoding: 'utf8' }), { isTTY, columns: 100 });
  await withProgressBar('Rebuilding', (progress) => Promise.resolve(progress(1, 4)), stream as never);
  return String(stream.read() ?? '');
}

test('a terminal gets a bar, and a pipe nothing', async () => {
  expect(await shown(true)).toMatch(/Rebuilding \[.{30}\] 25%/);
  expect(await shown(false)).toBe('');
});
