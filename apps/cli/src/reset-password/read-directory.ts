import { DIRECTORY, type Personal, type VaultValue } from '@roomlog/contracts';
import {
  emptyDirectory,
  eventsOf,
  evolveDirectory,
  isDirectoryEvent,
  partitionOfValue,
  type Directory,
} from '@roomlog/domain';
import { isMarker, isReadable, partitioner, readChain, type LogClient } from '@roomlog/log';

export async function readDirectory(log: LogClient): Promise<Directory> {
  const directory = emptyDirectory();
  for await (const { links } of readChain(log, partitioner(log.partitions)(DIRECTORY))) {
    const events = links.flatMap(({ decision }) => eventsOf(decision));
    for (const event of events.filter(isDirectoryEvent)) evolveDirectory(directory, event);
  }
  return directory;
}

/** Nothing, if the vault does not hold it. */
export async function readValue(log: LogClient, id: string): Promise<Personal | undefined> {
  const partition = partitionOfValue(id);
  const { first = 0, end = 0 } = (await log.bounds('vault'))[partition] ?? {};
  const batches = first < end ? log.read('vault', partition, first, new AbortController().signal) : [];
  for await (const { records, next } of batches) {
    const found = records.find(({ key, value }) => key === id && isReadable(value) && !isMarker(value));
    if (found) return (JSON.parse(found.value.toString()) as VaultValue).personal;
    if (next >= end) break;
  }
  return undefined;
}
