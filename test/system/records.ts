import type { Decision } from '@roomlog/contracts';
import { readChain, type Log, type LogRecord, type Topic } from '@roomlog/log';

/** All that a partition holds now, as it is stored. */
export async function recordsOf(log: Log, topic: Topic, partition: number): Promise<LogRecord[]> {
  const { first = 0, end = 0 } = (await log.bounds(topic))[partition] ?? {};
  const all: LogRecord[] = [];
  if (first === end) return all;
  for await (const { records, next } of log.read(topic, partition, first, new AbortController().signal)) {
    all.push(...records);
    if (next >= end) break;
  }
  return all;
}

/** The history of a partition, without the records that readers skip. */
export async function decisionsOf(log: Log, partition: number): Promise<Decision[]> {
  const all: Decision[] = [];
  for await (const { links } of readChain(log, partition)) all.push(...links.map(({ decision }) => decision));
  return all;
}

export function eachPartition<Result>(log: Log, read: (partition: number) => Promise<Result>): Promise<Result[]> {
  return Promise.all(Array.from({ length: log.partitions }, (_, partition) => read(partition)));
}
