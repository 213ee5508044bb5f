import { VALUE_FORMAT } from '@roomlog/contracts';
import { formatOfValue, isMarker, isReadable, MARKER, type LogClient } from '@roomlog/log';
import type { Frame } from './archive/format.js';
import type { ArchiveWriter } from './archive/writer.js';
import { BackupError } from './backup-error.js';
import type { Share } from './cut.js';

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
  const formats = new Map<string, number>();
  const { first = 0, end = 0 } = (await log.bounds('vault'))[partition] ?? {};
  const batches = first < end ? log.read('vault', partition, first, signal) : [];
  for await (const { records, next } of batches) {
    const frames: Frame[] = [];
    for (const { key, value } of records) {
      if (key === null || !stored.has(key)) continue;
      if (!isReadable(value)) {
        formats.set(key, formatOfValue(value));
        continue;
      }
      const isErased = erased.has(key);
      if (!isErased && isMarker(value)) return key;
      // A retry can have stored it twice.
      if (owed.delete(key)) frames.push({ kind: 'value', partition, key, bytes: isErased ? MARKER : value });
    }
    await archive.write(frames);
    if (next >= end) break;
  }
  signal.throwIfAborted();
  for (const id of owed) {
    const format = formats.get(id) ?? 0;
    if (format > VALUE_FORMAT)
      throw new BackupError(`the value ${id} has format ${format}, which needs a newer Roomlog`);
    throw new BackupError(`the log is damaged: the value ${id} is missing from the vault`);
  }
  return undefined;
}
