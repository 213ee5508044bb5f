import { randomBytes } from 'node:crypto';
import { DIRECTORY, type Event } from '@roomlog/contracts';
import { accept, emptyPartition, openEpoch } from '@roomlog/domain';
import { chainTip, partitioner, restorationNotice, restorationOf, seal, TOPICS } from '@roomlog/log';
import type { LogClient, Sealed } from '@roomlog/log';
import type { Archive, ChainEnd } from './archive/check.js';
import { ArchiveReader } from './archive/reader.js';
import { BackupError } from './backup-error.js';
import { Loader } from './loader.js';

export async function isEmpty(log: LogClient): Promise<boolean> {
  const bounds = await Promise.all(TOPICS.map((topic) => log.bounds(topic)));
  return bounds.flat().every(({ end }) => end === 0);
}

/**
 * Loads an archive into an empty log, and gives the log's new id. The first record names the last, so from the one until
 * the other `restorationOf` says that the log is not whole.
 */
export async function restore(archive: Archive, log: LogClient): Promise<string> {
  if (log.partitions !== archive.partitions) {
    throw new BackupError(`the log has ${log.partitions} partitions, and the backup needs ${archive.partitions}`);
  }
  if (!(await isEmpty(log))) throw new BackupError('the log is not empty');

  const logId = randomBytes(6).toString('hex');
  const directory = partitioner(log.partitions)(DIRECTORY);
  const restored: Event = { type: 'LogRestored', logId, keys: archive.keys };
  const endings = archive.ends.map((end, partition) =>
    ending(partition, end, logId, partition === directory ? [restored] : []),
  );
  const last = endings[directory] as Sealed;
  const append = (partition: number, { text }: Sealed): Promise<number> =>
    log.append('events', partition, [{ key: DIRECTORY, value: text }]);

  await log.append('events', directory, [restorationNotice(logId, last)]);
  if ((await restorationOf(log))?.logId !== logId) throw writtenByAnother();
  await load(archive, log);
  await Promise.all(endings.flatMap((sealed, partition) => (sealed === last ? [] : [append(partition, sealed)])));

  const heads = endings.map((sealed, partition) => (sealed === last ? (archive.ends[partition] as ChainEnd) : sealed));
  const bounds = await log.bounds('events');
  for (const [partition, { number, hash }] of heads.entries()) {
    // A record too many is a harmless retry or another writer's, and only the chain can say which.
    const isAsWritten = bounds[partition]?.end === number + Number(partition === directory);
    if (!isAsWritten && (await chainTip(log, partition)).hash !== hash) throw writtenByAnother();
  }
  await append(directory, last);
  return logId;
}

/** The new log's `commands` start afresh. No log has this source, so the aggregator then opens an epoch of its own. */
function ending(partition: number, end: ChainEnd, logId: string, events: Event[]): Sealed {
  const state = { ...emptyPartition(partition), epoch: end.epoch, clock: Date.now() };
  return seal({ ...openEpoch(state, `restore-${logId}`), outcome: accept(...events) }, end);
}

async function load({ file, checksum }: Archive, log: LogClient): Promise<void> {
  const reader = new ArchiveReader(file);
  const loader = new Loader(log);
  for await (const frames of reader.frames()) {
    for (const { kind, partition, key, bytes } of frames) {
      await loader.add(kind === 'decision' ? 'events' : 'vault', partition, key, bytes);
    }
  }
  await loader.drain();
  if (reader.trailer?.checksum !== checksum) throw new BackupError(`${file} changed while it was being restored`);
}

function writtenByAnother(): BackupError {
  return new BackupError('something else wrote to the log during the restore: stop it, and restore into an empty log');
}
