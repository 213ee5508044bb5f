import { existsSync } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { Logger } from '@nestjs/common';
import type { LogClient } from '@roomlog/log';
import { FolderInUseError, lockFolder, moveDatabase, removeDatabase, syncDatabase } from '@roomlog/sqlite';
import type { SiteFiles } from './files.js';
import { foldInto, type FoldingOptions } from './folding.js';
import { provenanceOf, standingOf } from './provenance.js';
import { setAside, type Successor } from './set-aside.js';

export interface Built extends Successor {
  /** The file is known by this under any name. */
  readonly inode: bigint;
}

/**
 * Makes a new replica beside the one in service, and offers it to the site.
 * @throws {FolderInUseError} if another rebuild is at work.
 */
export async function buildNext(files: SiteFiles, log: LogClient, options?: FoldingOptions): Promise<Built> {
  const lock = await lockFolder(files.workshop);
  try {
    await removeDatabase(files.unfinished);
    const successor = await foldInto(files.unfinished, log, options);
    await syncDatabase(files.unfinished);
    const { ino: inode } = await stat(files.unfinished, { bigint: true });
    await rename(files.unfinished, files.next);
    return { ...successor, inode };
  } finally {
    await rm(files.workshop, { recursive: true, force: true }).finally(() => lock.close());
  }
}

/** One that was made from another log than the site's is thrown away. */
export async function isNextReady({ next }: SiteFiles, log: LogClient): Promise<boolean> {
  if (!existsSync(next)) return false;
  if ((await standingOf(await provenanceOf(next), log)) === 'held') return true;
  await removeDatabase(next);
  new Logger('Replica').warn("A rebuilt replica was not of this site's log, and has been deleted.");
  return false;
}

/** For the holder of the data folder, while neither replica is open. A crash at any point leaves it to be done again. */
export async function switchToNext({ replica, next, indexes }: SiteFiles): Promise<void> {
  await Promise.all(indexes.map(removeDatabase));
  if (existsSync(replica)) await setAside(replica, await provenanceOf(replica));
  await moveDatabase(next, replica);
}

/** What a rebuild that was killed has left holds personal data, which no erasure would reach. */
export async function clearAbandoned({ workshop, unfinished }: SiteFiles): Promise<void> {
  if (!existsSync(unfinished)) return;
  try {
    const lock = await lockFolder(workshop, 1);
    await rm(workshop, { recursive: true, force: true }).finally(() => lock.close());
  } catch (error) {
    // A rebuild that ends just now takes its folder away.
    if (!(error instanceof FolderInUseError) && existsSync(unfinished)) throw error;
  }
}
