import { existsSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';

// These are for a database that is closed. Its WAL is a part of it, and would ruin another of the same name.

export async function removeDatabase(file: string): Promise<void> {
  for (const suffix of ['', '-wal', '-shm', '-journal']) await rm(file + suffix, { force: true });
}

export async function moveDatabase(file: string, to: string): Promise<void> {
  await removeDatabase(to);
  await rename(file, to);
  if (existsSync(`${file}-wal`)) await rename(`${file}-wal`, `${to}-wal`);
  await rm(`${file}-shm`, { force: true });
}

/** For one that was written in bulk. */
export async function syncDatabase(file: string): Promise<void> {
  const handle = await open(file, 'r+');
  await handle.sync().finally(() => handle.close());
}
