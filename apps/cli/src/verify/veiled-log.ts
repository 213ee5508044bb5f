import { createHmac, randomBytes } from 'node:crypto';
import { ERASURE_MARKER, VALUE_FORMAT } from '@roomlog/contracts';
import { isMarker, isReadable, type LogBatch, type LogClient } from '@roomlog/log';

/** Gives what stands for a value in a temporary file. Its key is only ever in memory. */
export function newVeil(): (value: Buffer) => string {
  const key = randomBytes(32);
  return (value) =>
    isMarker(value)
      ? ERASURE_MARKER
      : `{"v":${VALUE_FORMAT},"personal":{},"mac":"${createHmac('sha256', key).update(value).digest('base64url')}"}`;
}

/** The log as it was when its chains ended at these offsets, with every value veiled. */
export function veiledLog(log: LogClient, ends: readonly number[], veil: (value: Buffer) => string): LogClient {
  // What is no value stays none, or it could be taken in place of the true one.
  const veiled = (value: Buffer): Buffer => (isReadable(value) ? Buffer.from(veil(value)) : Buffer.of());
  return {
    partitions: log.partitions,
    append: () => Promise.reject(new Error('this log is for reading only')),
    close: () => Promise.resolve(),
    bounds: (topic) =>
      topic === 'events' ? Promise.resolve(ends.map((end) => ({ first: 0, end }))) : log.bounds(topic),
    async *read(topic, partition, start, signal): AsyncIterable<LogBatch> {
      const end = topic === 'events' ? (ends[partition] ?? 0) : Infinity;
      if (start >= end) return;
      for await (const { from, next, records } of log.read(topic, partition, start, signal)) {
        if (topic === 'vault') yield { from, next, records: records.map((it) => ({ ...it, value: veiled(it.value) })) };
        else yield { from, next: Math.min(next, end), records: records.filter(({ offset }) => offset < end) };
        if (next >= end) return;
      }
    },
  };
}
