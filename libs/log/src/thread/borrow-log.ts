import type { MessagePort } from 'node:worker_threads';
import { Disk } from '../disk.js';
import { LogEndedError, type LogClient } from '../log.js';
import { connect, type LogService } from './channel.js';
import { unpack } from './packed-batch.js';

/** A log that another thread holds and lends. Closing it closes only the port. */
export async function borrowLog(port: MessagePort): Promise<LogClient> {
  const service = connect<LogService>(port, {});
  let reads = 0;
  let closed = false;
  const disk = await service.disk();
  return {
    disk: disk && new Disk(disk),
    partitions: await service.partitions(),
    append: (topic, partition, records) =>
      service.append(
        topic,
        partition,
        records.map(({ key }) => key),
        records.map(({ value }) => value),
      ),
    bounds: (topic) => service.bounds(topic),
    ping: () => service.ping().catch(() => false),

    async *read(topic, partition, from, signal) {
      const read = { id: reads++, topic, partition, from };
      const stop = (): void => void service.stop(read.id).catch(() => {});
      signal.addEventListener('abort', stop);
      try {
        while (!signal.aborted) {
          const answer = await service.next(read);
          if (!answer || signal.aborted) return;
          if ('endsAt' in answer) throw new LogEndedError(topic, partition, from, answer.endsAt);
          yield unpack(answer);
        }
      } catch (error) {
        if (!closed) throw error;
      } finally {
        signal.removeEventListener('abort', stop);
        stop();
      }
    },

    close() {
      closed = true;
      service.$close(new Error('the log is closed'));
      port.close();
      return Promise.resolve();
    },
  };
}
