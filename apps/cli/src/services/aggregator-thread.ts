// The entry of the thread that `startAggregatorThread` starts.
import 'reflect-metadata';
import { once } from 'node:events';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { startAggregator } from '@roomlog/aggregator';
import { lendLog } from '@roomlog/log';
import { describeError } from '../describe-error.js';
import { openLog, type LogFlags } from '../log-flags.js';
import { useProgramLog, type ProgramLogFlags } from '../program-log.js';

const { flags, port } = workerData as { flags: LogFlags & ProgramLogFlags; port: MessagePort };
const returned = once(port, 'close');
useProgramLog(flags);

try {
  const log = await openLog(flags, { create: true, roles: ['aggregator', 'site'] });
  try {
    const aggregator = await startAggregator({ log, dataFolder: flags.data });
    lendLog(log, port);
    parentPort?.postMessage(undefined);
    parentPort?.on(
      'message',
      (reply: MessagePort) => void aggregator.metrics().then((text) => reply.postMessage(text)),
    );
    await returned;
    await aggregator.close();
  } finally {
    await log.close();
  }
} catch (error) {
  parentPort?.postMessage(describeError(error));
}
process.exit();
