import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import type { Rotation } from '@roomlog/backup';
import type { Command } from 'commander';
import { Temporal } from 'temporal-polyfill';
import { flag, wholeNumber } from '../flags.js';

export interface DailyBackupFlags {
  readonly backups?: number;
  readonly backupFolder?: string;
}

export interface DailyJob extends Rotation {
  readonly data: string;
  readonly day: string;
}

/** What its process says as it ends. */
export interface DailyResult {
  readonly made?: string;
  readonly losses?: string;
  readonly failure?: string;
}

type Run = (job: DailyJob, signal: AbortSignal) => Promise<DailyResult>;

/** A start is busy enough, and a process that keeps crashing should not make backups. */
const FIRST_WAIT = 2 * 60_000;
const WAIT = 60 * 60_000;

export function addDailyBackupFlags(command: Command): Command {
  const count = flag('--backups <n>', 'daily backups to keep of the embedded log; 0 for none');
  return command
    .addOption(count.argParser(wholeNumber(0, 10_000)).default(7))
    .addOption(flag('--backup-folder <dir>', 'where to keep them (default: "backups" in the data folder)'));
}

/** Sees to it, every hour, that this day has its backup. */
export function keepDailyBackups(
  { data, backups: keep = 0, backupFolder: folder = join(data, 'backups') }: DailyBackupFlags & { data: string },
  run: Run = inOwnProcess,
): { close(): Promise<void> } {
  const logger = new Logger('Backups');
  const stopped = new AbortController();
  let doneOn: string | undefined;
  let working: Promise<void> | undefined;
  let timer: NodeJS.Timeout | undefined;

  async function attend(): Promise<void> {
    const day = Temporal.Now.plainDateISO().toString();
    if (day === doneOn) return;
    const { made, losses, failure } = await run({ data, folder, keep, day }, stopped.signal).catch(
      (error: unknown): DailyResult => ({ failure: String(error) }),
    );
    if (made) logger.log(`Wrote and verified ${made}.`);
    if (losses) logger.error(losses);
    if (failure === undefined) doneOn = day;
    else if (!stopped.signal.aborted)
      logger.error(`The daily backup failed, and is tried again in an hour: ${failure}`);
  }

  function attendAfter(wait: number): void {
    if (stopped.signal.aborted) return;
    timer = setTimeout(() => {
      working = attend().then(() => attendAfter(WAIT));
    }, wait);
  }

  if (keep > 0) attendAfter(FIRST_WAIT);
  return {
    async close() {
      stopped.abort();
      clearTimeout(timer);
      await working;
    },
  };
}

/** Unlike a thread, a process can give way to bookings, and run out of memory without ending them. */
export async function inOwnProcess(
  job: DailyJob,
  signal: AbortSignal,
  entry = join(import.meta.dirname, 'daily-backup-process.js'),
): Promise<DailyResult> {
  const child = fork(entry, [JSON.stringify(job)], { execArgv: [] });
  const stop = (): void => void child.kill();
  let result: DailyResult | undefined;
  child.once('message', (message: DailyResult) => (result = message));
  signal.addEventListener('abort', stop);
  await once(child, 'close').finally(() => signal.removeEventListener('abort', stop));
  return result ?? { failure: `its process ended with ${child.signalCode ?? child.exitCode}` };
}
