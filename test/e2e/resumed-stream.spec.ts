import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { deployments } from '../system/deployments.js';
import type { StreamEvent } from '../system/event-stream.js';
import { startSystem } from '../system/start-system.js';
import { Traffic } from '../system/traffic.js';

const HERE = Array.from({ length: 9 }, (_, n) => `here-${n}`);
const ELSEWHERE = ['there-1', 'there-2', 'there-3'];
const FILTERS = [{ roomId: 'there-1' }, { hotelId: 'here', title: { prefix: 'Booking-1' } }];

describe.each(deployments)('$name', ({ options, skip }) => {
  test.skipIf(skip)('a stream cut under load resumes at another site, with nothing missed or repeated', async () => {
    await using system = await startSystem({ ...options, sites: 3 });
    await system.addHotel('here', HERE);
    await system.addHotel('there', ELSEWHERE);
    const [one, two, three] = system.sites;
    using unbroken = await one.stream({ hotelId: 'here' });
    await expect.poll(() => unbroken.lastId).toBeDefined();
    let lastEventId = unbroken.lastId;
    await using traffic = new Traffic(system, [...HERE, ...ELSEWHERE]);

    // Two more are away for all that follows: where each site is a process, for ten seconds at least.
    const away = await Promise.all(
      [{ hotelId: 'here' }, { filter: FILTERS }].map(async (query) => {
        using stream = await one.stream(query, { lastEventId });
        await expect.poll(() => stream.events.length).toBeGreaterThan(0);
        return { query, stream };
      }),
    );
    const absence = sleep(options.processes ? 10_000 : 0);

    const heard: StreamEvent[] = [];
    // The short turns break off among the missed events, and the long ones among the live ones.
    for (const [turn, site] of [two, three, one, three, two, one].entries()) {
      await traffic.progress(30);
      using stream = await site.stream({ hotelId: 'here' }, { lastEventId });
      if (turn % 2 === 0) await traffic.progress(30);
      await expect.poll(() => stream.events.length).toBeGreaterThan(5);
      const taken = turn % 2 === 0 ? stream.events : stream.events.slice(0, 5);
      heard.push(...taken);
      lastEventId = turn % 2 === 0 ? stream.lastId : taken.at(-1)?.id;
    }
    using last = await two.stream({ hotelId: 'here' }, { lastEventId });
    await absence;
    const back = await Promise.all(
      away.map(({ query, stream }) => three.stream(query, { lastEventId: stream.lastId })),
    );
    await traffic.progress(30);
    await traffic.finish();

    const booked = traffic.acknowledged.filter(({ hotelId }) => hotelId === 'here').map(({ id }) => id);
    const told = () => [...heard, ...last.events].map(({ data }) => data);
    await expect
      .poll(() =>
        told()
          .map(({ bookingId }) => bookingId)
          .sort(),
      )
      .toEqual(booked.sort());
    const filtered = traffic.acknowledged.filter(
      ({ hotelId, roomId, title }) => roomId === 'there-1' || (hotelId === 'here' && title?.startsWith('booking-1')),
    );
    for (const [index, wanted] of [booked, filtered.map(({ id }) => id).sort()].entries()) {
      await expect.poll(() => [...away[index]!.stream.bookingIds, ...back[index]!.bookingIds].sort()).toEqual(wanted);
    }
    await expect.poll(() => unbroken.events).toHaveLength(booked.length);
    for (const room of HERE) {
      const inRoom = ({ roomId }: { roomId: string }) => roomId === room;
      expect(told().filter(inRoom)).toEqual(unbroken.events.map(({ data }) => data).filter(inRoom));
    }
  });
});
