// The entry of the process that `inOwnProcess` starts.
import 'reflect-metadata';
import { constants, setPriority } from 'node:os';
import { backUpDaily } from '@roomlog/backup';
import { describeError } from '../describe-error.js';
import { openLog } from '../log-flags.js';
import type { DailyJob, DailyResult } from './daily-backups.js';
import { lossesIn } from './losses.js';

const { data, day, ...rotation } = JSON.parse(process.argv[2] ?? '') as DailyJob;
const stopped = new AbortController();
// Its parent may also be killed outright.
for (const event of ['SIGTERM', 'SIGINT', 'disconnect']) process.on(event, () => stopped.abort());

let result: DailyResult;
try {
  setPriority(constants.priority.PRIORITY_LOW);
  const open = (): ReturnType<typeof openLog> => openLog({ data, prefix: '' }, { create: false });
  const archive = await backUpDaily(open, rotation, day, stopped.signal);
  result = { made: archive?.file, losses: archive && lossesIn(archive) };
} catch (error) {
  result = { failure: describeError(error) };
}
process.send?.(result, () => process.exit());
