import { join } from 'node:path';
import { closedAfterTest, scratchFolder } from '../../../../sqlite/src/testing/scratch.js';
import type { Log, Topic } from '../../log.js';
import { openEmbeddedLog } from '../embedded-log.js';

export async function scratchLog(folder = scratchFolder(), partitions = 1) {
  return closedAfterTest(await openEmbeddedLog({ file: join(folder, 'log.sqlite'), partitions }));
}

/** The same log, seen through a network or a broker that behaves otherwise. */
export function behaving(log: Log, otherwise: Partial<Log>): Log {
  return {
    partitions: log.partitions,
    commandSource: log.commandSource,
    appendsTogether: false,
    append: log.append.bind(log),
    erase: log.erase.bind(log),
    bounds: log.bounds.bind(log),
    read: log.read.bind(log),
    own: log.own.bind(log),
    close: () => log.close(),
    ...otherwise,
  };
}

export async function recordsIn(log: Log, topic: Topic, partition = 0) {
  const { end } = (await log.bounds(topic))[partition]!;
  const found: { key: string | null; value: string }[] = [];
  if (end === 0) return found;
  for await (const { records, next } of log.read(topic, partition, 0, new AbortController().signal)) {
    found.push(...records.map(({ key, value }) => ({ key, value: value.toString() })));
    if (next >= end) break;
  }
  return found;
}
