import { once } from 'node:events';
import { join } from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import type { Aggregator } from '@roomlog/aggregator';
import { borrowLog, type LogClient } from '@roomlog/log';
import { UsageError } from '../flags.js';
import type { LogFlags } from '../log-flags.js';

/**
 * Opens the log and runs the aggregator on another thread. Closing the log that it returns drains both. If the thread
 * crashes, its unhandled error ends the process.
 */
export async function startAggregatorThread(flags: LogFlags): Promise<LogClient & Pick<Aggregator, 'metrics'>> {
  const { port1, port2: port } = new MessageChannel();
  const entry = join(import.meta.dirname, 'aggregator-thread.js');
  const thread = new Worker(entry, {
    workerData: { flags, port },
    transferList: [port],
    stderr: true,
    resourceLimits: { maxYoungGenerationSizeMb: 96 },
  });
  // Node's own pipe would end for good at a line that a full disk refuses.
  thread.stderr.on('data', (line: Buffer) => process.stderr.write(line));
  const exited = new Promise((resolve) => thread.once('exit', resolve));
  const [failure] = (await once(thread, 'message')) as [string | undefined];
  if (failure !== undefined) throw new UsageError(failure);
  const log = await borrowLog(port1);
  return {
    ...log,
    async metrics() {
      const { port1: answers, port2: reply } = new MessageChannel();
      thread.postMessage(reply, [reply]);
      const [text] = (await once(answers, 'message')) as [string];
      answers.close();
      return text;
    },
    async close() {
      await log.close();
      await exited;
    },
  };
}
