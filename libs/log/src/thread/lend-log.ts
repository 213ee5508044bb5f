import type { MessagePort } from 'node:worker_threads';
import { LogEndedError, type LogBatch, type LogClient } from '../log.js';
import { connect, type LogService } from './channel.js';
import { pack } from './packed-batch.js';

/** Serves a log to the thread that calls `borrowLog` on the other end of the port. */
export function lendLog(log: LogClient, port: MessagePort): void {
  const reads = new Map<number, { batches: AsyncIterator<LogBatch>; stopped: AbortController }>();
  const service: LogService = {
    partitions: () => log.partitions,
    disk: () => log.disk?.memory,
    append: (topic, partition, keys, values) =>
      log.append(
        topic,
        partition,
        keys.map((key, index) => ({ key, value: values[index] ?? '' })),
      ),
    bounds: (topic) => log.bounds(topic),
    ping: async () => log.ping?.() ?? false,
    async next({ id, topic, partition, from }) {
      let read = reads.get(id);
      if (!read) {
        const stopped = new AbortController();
        read = { stopped, batches: log.read(topic, partition, from, stopped.signal)[Symbol.asyncIterator]() };
        reads.set(id, read);
      }
      try {
        const step = await read.batches.next();
        return step.done ? undefined : pack(step.value);
      } catch (error) {
        if (error instanceof LogEndedError) return { endsAt: error.end };
        throw error;
      }
    },
    stop(id) {
      reads.get(id)?.stopped.abort();
      void reads.get(id)?.batches.return?.();
      reads.delete(id);
    },
  };
  connect(port, service);
}
