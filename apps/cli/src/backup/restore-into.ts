import { existsSync } from 'node:fs';
import { checkArchive, isEmpty, putInPlace, restore, type Archive } from '@roomlog/backup';
import { LogSetupError, openEmbeddedLog } from '@roomlog/log';
import { lockFolder, removeDatabase } from '@roomlog/sqlite';
import { UsageError } from '../flags.js';
import { connectKafka, logFile, requireWhole, restoringFile, type LogFlags } from '../log-flags.js';

/** Checks the archive, and only then loads it into the log that the flags name. */
export async function restoreInto(flags: LogFlags, file: string): Promise<Archive> {
  const archive = await checkArchive(file);
  if (flags.brokers) await intoKafka(archive, flags);
  else {
    const lock = await lockFolder(flags.data);
    await intoFolder(archive, flags.data).finally(() => lock.close());
  }
  return archive;
}

async function intoKafka(archive: Archive, flags: LogFlags): Promise<void> {
  const { partitions } = archive;
  const log = await connectKafka({ ...flags, partitions }, { create: true, roles: ['restore'] }).catch(
    (error: unknown) => {
      if (!(error instanceof LogSetupError)) throw error;
      // Here the count is the archive's, and no flag's.
      throw new UsageError(error.message.replace('Leave out --partitions', 'Restore under another --prefix'));
    },
  );
  try {
    await requireWhole(log, flags);
    if (!(await isEmpty(log))) throw new UsageError("Kafka's topics are not empty: restore under another --prefix");
    await restore(archive, log);
  } finally {
    await log.close();
  }
}

async function intoFolder(archive: Archive, folder: string): Promise<void> {
  const [file, restoring] = [logFile(folder), restoringFile(folder)];
  if (existsSync(file)) {
    const existing = await openEmbeddedLog({ file, readOnly: true }).catch(() => undefined);
    // One that cannot be opened may be all that is left of something.
    if (!existing || !(await isEmpty(existing).finally(() => existing.close()))) throw notEmpty(file);
  } else if (existsSync(`${file}-wal`)) {
    // SQLite would take it for the new file's.
    throw notEmpty(`${file}-wal`);
  }
  await removeDatabase(file);
  await removeDatabase(restoring);

  const log = await openEmbeddedLog({ file: restoring, partitions: archive.partitions });
  await restore(archive, log).finally(() => log.close());
  // Closing folds the WAL into the file, but does not say if it could not.
  if (existsSync(`${restoring}-wal`)) throw new UsageError(`could not finish ${restoring}: is the disk full?`);
  await putInPlace(restoring, file);
}

function notEmpty(file: string): UsageError {
  return new UsageError(`${file} is not empty: restore into another --data, or move log.sqlite and its -wal away`);
}
