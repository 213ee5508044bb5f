import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { firstIdOf } from '@roomlog/log';
import type { Archive } from './archive/check.js';
import { backUp, UNFINISHED, type LogOpener } from './back-up.js';

export interface Rotation {
  readonly folder: string;
  /** At least one. */
  readonly keep: number;
}

const NAME = /^daily-\d{4}-\d\d-\d\d-([\w-]+)\.roomlog$/;

/**
 * Makes a day's backup, unless that is there, and only then deletes the oldest. Names carry the id that the log began with,
 * which a restore keeps in its history. So a log that was lost and begun afresh never rotates out the lost one's backups.
 * @param day as YYYY-MM-DD
 */
export async function backUpDaily(
  openLog: LogOpener,
  { folder, keep }: Rotation,
  day: string,
  signal?: AbortSignal,
): Promise<Archive | undefined> {
  const log = await openLog();
  const origin = await firstIdOf(log).finally(() => log.close());
  const isOwn = (name: string): boolean => origin !== undefined && NAME.exec(name)?.[1] === origin;
  const remove = (names: string[]): Promise<unknown> =>
    Promise.all(names.map((name) => rm(join(folder, name), { force: true })));

  await mkdir(folder, { recursive: true, mode: 0o700 });
  const names = await readdir(folder);
  await remove(names.filter((name) => UNFINISHED.test(name) && isOwn(name.replace(UNFINISHED, ''))));

  const today = `daily-${day}-${origin}.roomlog`;
  const archive = names.includes(today) ? undefined : await backUp(openLog, join(folder, today), signal);
  // A date that is still to come is a wrong clock's. It goes first, or it would stay for ever.
  const others = names.filter(isOwn).toSorted().toReversed();
  const wanted = [...others.filter((name) => name < today), ...others.filter((name) => name > today)];
  await remove(wanted.slice(keep - 1));
  return archive;
}
