import { access, constants, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { connectTo } from './connection.js';
import { explainFailedWrite } from './full-disk.js';

export class FolderInUseError extends Error {
  constructor(folder: string) {
    super(`another Roomlog is using the data folder ${folder}: stop it, or give this one its own --data`);
  }
}

/** Makes the folder and keeps other processes out of it. SQLite's lock ends with its process, even after `kill -9`. */
export async function lockFolder(folder: string, patience = 1000): Promise<{ close(): Promise<void> }> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // SQLite would not say which file it cannot open, or why.
  await access(folder, constants.W_OK);
  const lock = await connectTo(join(folder, 'lock'), { busyTimeout: patience });
  try {
    await lock.query('BEGIN EXCLUSIVE');
  } catch (error) {
    await lock.destroy();
    throw String(error).includes('SQLITE_BUSY') ? new FolderInUseError(folder) : explainFailedWrite(folder, error);
  }
  return { close: () => lock.destroy() };
}
