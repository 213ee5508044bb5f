import { statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Logger } from '@nestjs/common';

/** With less, a disk would be full again at once. */
export const ENOUGH_BYTES = 4 * 1024 * 1024;
const LOOK_EVERY = 250;

export class DiskFullError extends Error {
  constructor(file: string, cause: string) {
    super(`the disk is full, or refuses writes: cannot write ${file} (${cause})`);
  }
}

/** SQLite reports a quota, a limit on a file's size, and a WAL index that cannot grow as plain I/O errors. */
export function explainFailedWrite(file: string, error: unknown): unknown {
  const [cause] = /\bSQLITE_(FULL|IOERR)\b/.exec(String(error)) ?? [];
  return cause ? new DiskFullError(file, cause) : error;
}

/**
 * Tries a write that the disk has refused again, whenever there seems to be room, and logs only the start and the end.
 * @returns whether it was written before the signal aborted
 */
export async function outlastFullDisk(
  file: string,
  refusal: DiskFullError,
  signal: AbortSignal,
  write: () => Promise<void>,
): Promise<boolean> {
  const logger = new Logger('Disk');
  logger.error(`DISK FULL: ${refusal.message}. It goes on by itself once there is room.`);
  for (let pause = LOOK_EVERY; await sleep(pause, true, { signal }).catch(() => false);) {
    const room = await statfs(dirname(file)).catch(() => undefined);
    if (room && room.bfree * room.bsize < ENOUGH_BYTES) continue;
    const began = performance.now();
    try {
      await write();
      logger.log(`There is room for ${file} again.`);
      return true;
    } catch (error) {
      if (!(error instanceof DiskFullError)) throw error;
      // Under a quota every look ends in an attempt, which can be long.
      pause = Math.max(LOOK_EVERY, 10 * (performance.now() - began));
    }
  }
  return false;
}
