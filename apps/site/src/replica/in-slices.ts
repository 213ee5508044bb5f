import { setImmediate as nextTurn } from 'node:timers/promises';
import type { LogBatch, LogClient } from '@roomlog/log';

const SLICE = 250;

/**
 * The log, with its decisions given a few at a time, and one slice in each turn of the event loop. Every statement of a
 * commit needs a turn or two to get going, so long turns would leave SQLite's core idle.
 */
export function inSlices(log: LogClient): LogClient {
  let turn = Promise.resolve();
  return {
    partitions: log.partitions,
    append: (...given) => log.append(...given),
    bounds: (topic) => log.bounds(topic),
    close: () => log.close(),
    async *read(topic, partition, start, signal): AsyncIterable<LogBatch> {
      if (topic !== 'events') return yield* log.read(topic, partition, start, signal);
      for await (const batch of log.read(topic, partition, start, signal)) {
        let { from, records } = batch;
        for (let first; (first = records[SLICE]); records = records.slice(SLICE)) {
          await (turn = turn.then(() => nextTurn()));
          yield { from, next: first.offset, records: records.slice(0, SLICE) };
          from = first.offset;
        }
        await (turn = turn.then(() => nextTurn()));
        yield { from, next: batch.next, records };
      }
    },
  };
}
