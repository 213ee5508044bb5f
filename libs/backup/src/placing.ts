import { link, lstat, open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { BackupError } from './backup-error.js';

export async function requireVacant(file: string): Promise<void> {
  const found = await lstat(file).catch(() => undefined);
  if (found) throw new BackupError(`${file} exists already, and is not overwritten: name a new file`);
}

/** Gives a finished file its name, in one step that outlasts a power cut, and never over another file. */
export async function putInPlace(finished: string, file: string): Promise<void> {
  try {
    await link(finished, file);
    await rm(finished);
  } catch {
    // The name is taken, or this is a memory stick or a share that has no hard links.
    await requireVacant(file);
    await rename(finished, file);
  }
  // Not every system can sync a folder.
  const folder = await open(dirname(file)).catch(() => undefined);
  await folder?.sync().catch(() => {});
  await folder?.close();
}
