import { type ChainPosition, type LogClient, partitioner } from '@roomlog/log';
import { CommandWindow, type Sender } from './command-window.js';
import type { Generator } from './generator.js';
import { gistReader } from './gists.js';
import type { SiteClient } from './site-client.js';
import { DETAILS, HOUR, YEAR } from './workload.js';

/** Produces commands and reads their decisions, as a program outside Roomlog would. */
export function kafkaGenerator(log: LogClient, tips: readonly ChainPosition[], sender: Sender): Generator {
  return async (load) => {
    using window = new CommandWindow(log, load, sender);
    const reading = new AbortController();
    const readers = tips.map(async ({ hash, nextOffset }, partition) => {
      const gistsIn = gistReader(sender.idPrefix, hash);
      for await (const { records } of log.read('events', partition, nextOffset, reading.signal))
        window.take(gistsIn(records));
    });
    await Promise.race([window.open(), ...readers]).finally(() => reading.abort());
  };
}

/** A site that answers a booking has seen all that came before it in that room's partition. */
export async function bookInEachPartition(log: LogClient, site: SiteClient, roomIds: readonly string[]): Promise<void> {
  const partitionOf = partitioner(log.partitions);
  const [start, end] = [YEAR.end, YEAR.end + HOUR].map((instant) => new Date(instant).toISOString());
  for (const roomId of new Map(roomIds.map((id) => [partitionOf(id), id])).values()) {
    await site.call('POST', '/bookings', { roomId, start, end, title: DETAILS.title });
  }
}
