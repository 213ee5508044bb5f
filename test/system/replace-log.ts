import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { TOPICS, type LogRecord, type Topic } from '@roomlog/log';
import { uniquePrefix } from '../kafka/shared-broker.js';
import { eachPartition, recordsOf } from './records.js';
import type { System } from './start-system.js';

/** Moves a stopped system to an empty log. Its replicas and snapshots stay. */
export async function discardLog(system: System): Promise<void> {
  system.prefix = uniquePrefix();
  for (const suffix of ['', '-wal', '-shm']) await rm(join(system.folder, `log.sqlite${suffix}`), { force: true });
}

/** Moves a stopped system to a copy of its log, with each record's text as `rewrite` gives it. */
export async function rewriteLog(
  system: System,
  rewrite: (text: string, record: LogRecord, topic: Topic) => string,
): Promise<void> {
  const topics = await system.readLog((log) =>
    Promise.all(TOPICS.map((topic) => eachPartition(log, (partition) => recordsOf(log, topic, partition)))),
  );
  await discardLog(system);
  const copy = await system.openLog();
  try {
    for (const [index, topic] of TOPICS.entries()) {
      await eachPartition(copy, async (partition) => {
        for (const record of topics[index]?.[partition] ?? []) {
          const value = rewrite(record.value.toString(), record, topic);
          await copy.append(topic, partition, [{ key: record.key ?? '', value }]);
        }
      });
    }
  } finally {
    await copy.close();
  }
}
