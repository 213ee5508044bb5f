import { expect, test } from 'vitest';
import { kafkaProcesses } from '../system/deployments.js';
import { deleteReplica, replicaRows } from '../system/replica-file.js';
import { startSystem } from '../system/start-system.js';
import { byId, Traffic } from '../system/traffic.js';

const ROOMS = Array.from({ length: 24 }, (_, n) => `room-${n}`);

// The embedded log's kills, which take the aggregator and the sites at once, are in test/kills.
test.skipIf(kafkaProcesses.skip)(
  'on Kafka, kill -9 loses nothing and doubles nothing, and a replica rebuilds',
  { timeout: 180_000 },
  async () => {
    await using system = await startSystem(kafkaProcesses.options);
    await system.addHotel('grand', ROOMS);
    const [, site] = system.sites;
    await using traffic = new Traffic(system, ROOMS);

    for (const service of [system.aggregators[0], site.service]) {
      await traffic.progress();
      expect(await service.kill()).toMatchObject({ code: null });
      // The others carry on without it.
      await traffic.progress(200);
      await service.start();
    }
    await traffic.progress();
    await traffic.finish();

    expect(traffic.surprises).toEqual([]);
    // A caller whose 201 was lost on its way would ask again, even for a booking from before the crashes.
    for (const booking of traffic.acknowledged.slice(0, 120)) {
      expect(await traffic.book(Number(booking.title?.replace('booking-', '')))).toEqual(booking);
    }
    await system.caughtUp();
    const acknowledged = byId(traffic.acknowledged);
    expect(new Set(acknowledged.map(({ title }) => title)).size).toBe(acknowledged.length);
    for (const each of system.sites) {
      expect(byId(await each.list('/bookings', { status: 'all' }))).toEqual(acknowledged);
    }

    await site.service.stop();
    const before = await replicaRows(site);
    await deleteReplica(site);
    await site.service.start();
    expect(byId(await site.list('/bookings'))).toEqual(acknowledged);
    await site.service.stop();
    const after = await replicaRows(site);

    expect(before.booking).toHaveLength(acknowledged.length);
    expect(after).toEqual(before);
    expect(await system.roomlog('audit', 'verify')).toMatchObject({ code: 0 });
  },
);
