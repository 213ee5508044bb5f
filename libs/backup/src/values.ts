import { ERASURE_MARKER, VALUE_FORMAT } from '@roomlog/contracts';
import type { LogClient } from '@roomlog/log';
import type { Frame } from './archive/format.js';
import type { ArchiveWriter } from './archive/writer.js';
import { BackupError } from './backup-error.js';
import type { Share } from './cut.js';

const MARKER = Buffer.from(ERASURE_MARKER);

/** Not a number for what no aggregator wrote. */
export function formatOfValue(value: Buffer): number {
  return Number(/^\{"v":(\d+),/.exec(value.toString('latin1', 0, 12))?.[1]);
}

/**
 * Writes one record for each value that a share stored: the marker, if the share also erased it. It stops at a value that
 * was erased after the cut, and gives its id.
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
      const format = formatOfValue(value);
      if (key === null || !format || !stored.has(key)) continue;
      const isErased = erased.has(key);
      if (!isErased && MARKER.equals(value.subarray(0, MARKER.length))) return key;
      if (format > VALUE_FORMAT)
        throw new BackupError(`the value ${key} has format ${format}, which needs a newer Roomlog`);
      // A retry can have stored it twice.
      if (owed.delete(key)) frames.push({ kind: 'value', partition, key, bytes: isErased ? MARKER : value });
    }
    await archive.write(frames);
    if (next >= end) break;
  }
  signal.throwIfAborted();
  for (const id of owed) throw new BackupError(`the log is damaged: the value ${id} is missing from the vault`);
  return undefined;
}
