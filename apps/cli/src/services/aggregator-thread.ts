// The entry of the thread that `startAggregatorThread` starts.
import 'reflect-metadata';
import { once } from 'node:events';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { Logger } from '@nestjs/common';
import { startAggregator } from '@roomlog/aggregator';
import { lendLog } from '@roomlog/log';
import { describeError } from '../describe-error.js';
import { openLog, type LogFlags } from '../log-flags.js';
import { ProgramLog } from '../program-log.js';

const { flags, port } = workerData as { flags: LogFlags; port: MessagePort };
const returned = once(port, 'close');
Logger.overrideLogger(new ProgramLog());

try {
  const log = await openLog(flags, { create: true, roles: ['aggregator', 'site'] });
  try {
    const aggregator = await startAggregator({ log, dataFolder: flags.data });
    lendLog(log, port);
    parentPort?.postMessage(undefined);
    await returned;
    await aggregator.close();
  } finally {
    await log.close();
  }
} catch (error) {
  parentPort?.postMessage(describeError(error));
}
process.exit();
