import { isMarker, isReadable, LOST, MARKER, type LogClient } from '@roomlog/log';
import type { Frame } from './archive/format.js';
import type { ArchiveWriter } from './archive/writer.js';
import type { Share } from './cut.js';

/**
 * Writes one record for each value that a share stored: the marker, if the share also erased it, and a note if the
 * vault has lost it. It stops at a value that was erased after the cut, and gives its id.
 */
export async function copyValues(
  log: LogClient,
  { partition, stored, erased }: Share,
  archive: ArchiveWriter,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (stored.size === 0) return undefined;
  const owed = new Set(stored);
  const { first = 0, end = 0 } = (await log.bounds('vault'))[partition] ?? {};
  const batches = first < end ? log.read('vault', partition, first, signal) : [];
  for await (const { records, next } of batches) {
    const frames: Frame[] = [];
    for (const { key, value } of records) {
      if (key === null || !stored.has(key) || !isReadable(value)) continue;
      const isErased = erased.has(key);
      if (!isErased && isMarker(value)) return key;
      // A retry can have stored it twice.
      if (owed.delete(key)) frames.push({ kind: 'value', partition, key, bytes: isErased ? MARKER : value });
    }
    await archive.write(frames);
    if (next >= end) break;
  }
  signal.throwIfAborted();
  await archive.write(
    Array.from(owed, (key) => ({ kind: 'value', partition, key, bytes: erased.has(key) ? MARKER : LOST })),
  );
  return undefined;
}
