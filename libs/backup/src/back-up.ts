import { randomBytes } from 'node:crypto';
import { open, rm, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isHalt, type LogClient } from '@roomlog/log';
import { checkArchive, type Archive } from './archive/check.js';
import { ArchiveWriter } from './archive/writer.js';
import { BackupError } from './backup-error.js';
import { Cut } from './cut.js';
import { putInPlace, requireVacant } from './placing.js';
import { copyValues } from './values.js';

/** Opens the log anew at each call, as a view of the embedded log stays at the moment when it was opened. */
export type LogOpener = () => Promise<LogClient>;

/** How the name of an unfinished archive ends. */
export const UNFINISHED = /\.[\da-f]{8}\.part$/;

const MAX_CUTS = 20;

/** Writes an archive of all that the log holds now. A file of that name appears only once it has been read back. */
export async function backUp(
  openLog: LogOpener,
  file: string,
  signal: AbortSignal = new AbortController().signal,
): Promise<Archive> {
  await requireVacant(file);
  const part = `${file}.${randomBytes(4).toString('hex')}.part`;
  const handle = await open(part, 'ax', 0o600).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new BackupError(`there is no folder ${dirname(part)}`) : error;
  });
  try {
    await writeArchive(openLog, handle, signal).finally(() => handle.close());
    const archive = await checkArchive(part, signal);
    await putInPlace(part, file);
    return { ...archive, file };
  } catch (error) {
    await rm(part, { force: true });
    throw isHalt(error) ? new BackupError(`the log cannot be backed up: ${error.message}`) : error;
  }
}

async function writeArchive(openLog: LogOpener, file: FileHandle, signal: AbortSignal): Promise<void> {
  let log = await openLog();
  try {
    const archive = new ArchiveWriter(file, { made: new Date().toISOString(), partitions: log.partitions });
    const cut = new Cut(log.partitions, archive, signal);
    const overtaken = new Set<string>();
    while (overtaken.size < MAX_CUTS) {
      await cut.advance(log);
      if (!cut.isOpened) throw new BackupError('there is nothing to back up: no site has run on this log yet');
      const takeBackValues = await archive.mark();
      let erased: string | undefined;
      for (const share of cut.shares) erased ??= await copyValues(log, share, archive, signal);
      if (erased === undefined) {
        return await archive.end(cut.shares.map(({ position: { number, hash } }) => ({ number, hash })));
      }

      // An erasure overtook the cut. Decisions never change, so those stay, and the cut moves on past the erasure.
      if (overtaken.has(erased)) throw new BackupError(`the log is damaged: no decision erased the value ${erased}`);
      overtaken.add(erased);
      await takeBackValues();
      await log.close();
      log = await openLog();
    }
    throw new BackupError(`erasures overtook the backup ${MAX_CUTS} times: try again once they are done`);
  } finally {
    await log.close();
  }
}
