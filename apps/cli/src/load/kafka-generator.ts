import { chainTip, followChain, type Log, partitioner } from '@roomlog/log';
import { CommandWindow, type Sender } from './command-window.js';
import type { Generator, Load } from './generator.js';
import type { SiteClient } from './site-client.js';
import { DETAILS, HOUR, YEAR } from './workload.js';

/** Produces commands and reads their decisions, as a program outside Roomlog would. */
export async function kafkaGenerator(log: Log, site: SiteClient, sender: Sender): Promise<Generator> {
  const tips = await Promise.all(Array.from({ length: log.partitions }, (_, partition) => chainTip(log, partition)));

  return {
    async run(load: Load): Promise<void> {
      const window = new CommandWindow(log, load, sender);
      const reading = new AbortController();
      const readers = tips.map(async (tip, partition) => {
        for await (const { links } of followChain(log, partition, reading.signal, tip)) {
          for (const { decision } of links) window.take(decision);
        }
      });
      try {
        await Promise.race([window.open(), ...readers]);
      } finally {
        window.close();
        reading.abort();
      }
    },

    // A site that answers a booking has seen all that came before it in that room's partition.
    async catchUp(roomIds: readonly string[]): Promise<void> {
      const partitionOf = partitioner(log.partitions);
      const [start, end] = [YEAR.end, YEAR.end + HOUR].map((instant) => new Date(instant).toISOString());
      for (const roomId of new Map(roomIds.map((id) => [partitionOf(id), id])).values()) {
        await site.call('POST', '/bookings', { roomId, start, end, title: DETAILS.title });
      }
      await site.synchronise();
    },
  };
}
