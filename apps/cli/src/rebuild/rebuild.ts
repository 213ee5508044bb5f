import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LogClient } from '@roomlog/log';
import { buildNext, copiesOf, filesOf, sitesIn, switchToNext, tidyCopies, UnfoldableError } from '@roomlog/site';
import type { SiteFiles } from '@roomlog/site';
import { FolderInUseError, lockFolder, removeDatabase } from '@roomlog/sqlite';
import { UsageError } from '../flags.js';
import { withProgressBar } from '../progress-bar.js';

export interface RebuildOptions {
  readonly data: string;
  readonly name?: string;
  readonly signal?: AbortSignal;
  /** Milliseconds for which a running site is given to switch. It first answers the requests in flight. */
  readonly patience?: number;
}

/** Gives what to tell the operator. */
export async function rebuild(openLog: () => Promise<LogClient>, options: RebuildOptions): Promise<string> {
  const { data: dataFolder, signal } = options;
  const name = await siteIn(dataFolder, options.name);
  const files = filesOf({ dataFolder, name });
  const log = await openLog();
  try {
    if ((await log.bounds('events')).every(({ end }) => end === 0))
      throw new UsageError(`this log is empty: is it the one that ${name} follows?`);
    const built = await withProgressBar('Rebuilding', (progress) => buildNext(files, log, { progress, signal })).catch(
      explainFailure(name),
    );
    const done = `Rebuilt the replica of ${name} from ${built.numbers.reduce((sum, n) => sum + n, 0)} decisions`;
    const lock = await takeFolderOrBeServed(files, built.inode, options);
    if (!lock) return `${done}, and the site has switched to it.`;
    try {
      await switchToNext(files);
      await tidyCopies(files.replica, log, built);
    } finally {
      await lock.close();
    }
    const kept = (await copiesOf(files.replica)).map(
      (copy) => `\n${copy} is kept, as it may hold what the log does not.`,
    );
    return `${done}. The site will start on it.${kept.join('')}`;
  } finally {
    await log.close();
  }
}

/** A replica that no site follows would keep personal data for ever, so a mistyped name makes none. */
async function siteIn(folder: string, name: string | undefined): Promise<string> {
  const sites = await sitesIn(folder);
  const [only, ...others] = sites.filter((site) => site === (name ?? site));
  if (only && others.length === 0) return only;
  if (sites.length === 0) throw new UsageError(`there is no replica in ${folder}: a site makes its first as it starts`);
  throw new UsageError(`${folder} has the replicas of ${sites.join(', ')}: choose one of them with --name`);
}

function explainFailure(name: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof FolderInUseError) throw new UsageError(`the replica of ${name} is being rebuilt already`);
    if (!(error instanceof UnfoldableError)) throw error;
    throw new UsageError(`${error.message}. The replica in service stays. Run "roomlog audit verify"`);
  };
}

/** Gives the data folder's lock if no site is running, and nothing once a running one has taken the new replica. */
async function takeFolderOrBeServed(
  { next, replica }: SiteFiles,
  inode: bigint,
  { data, signal, patience = 60_000 }: RebuildOptions,
): Promise<{ close(): Promise<void> } | undefined> {
  const deadline = performance.now() + patience;
  while (existsSync(next)) {
    const lock = await lockFolder(data).catch((error: unknown) => {
      if (!(error instanceof FolderInUseError)) throw error;
    });
    if (lock && existsSync(next)) return lock;
    await lock?.close();
    if (signal?.aborted || performance.now() > deadline) await removeDatabase(next);
    else await sleep(100);
  }
  if ((await stat(replica, { bigint: true }).catch(() => undefined))?.ino === inode) return undefined;
  throw new UsageError(
    `the process that uses ${data} did not take the new replica, which has been deleted. It may follow another log, ` +
      'or be an older Roomlog',
  );
}
