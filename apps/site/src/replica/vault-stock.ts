import { isReadable, type LogClient } from '@roomlog/log';

/** What the rest of a vault's partition holds. A value is stored before its decision, so one that it lacks is not still to come. */
export interface Stock {
  /** It speaks for the decisions before this offset. */
  readonly through: number;
  /** The keys that have a value or a marker. */
  readonly keys: ReadonlySet<string>;
}

export async function takeStock(log: LogClient, partition: number, from: number, signal: AbortSignal): Promise<Stock> {
  const through = (await log.bounds('events'))[partition]?.end ?? 0;
  const end = (await log.bounds('vault'))[partition]?.end ?? Infinity;
  const keys = new Set<string>();
  if (from >= end) return { through, keys };
  for await (const { records, next } of log.read('vault', partition, from, signal)) {
    for (const { key, value } of records) if (key !== null && isReadable(value)) keys.add(key);
    if (next >= end) return { through, keys };
  }
  return { through: 0, keys };
}
