import type { ProblemView } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { deployments } from '../system/deployments.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';

const instants = ({ start, end }: { start: string; end: string }) => [Date.parse(start), Date.parse(end)];

describe.each(deployments)('$name', ({ options, skip }) => {
  test.skipIf(skip)('three counters are told of their own hotels, and the earlier request wins', async () => {
    await using system = await startSystem({ ...options, sites: 3 });
    const [one, two, three] = system.sites;
    await system.addHotel('A', ['a1']);
    await system.addHotel('B', ['b1']);
    await system.addHotel('C', ['c1', 'c2']);
    using oneOnA = await one.stream({ hotelId: 'A' });
    using twoOnA = await two.stream({ hotelId: 'A' });
    using threeOnB = await three.stream({ hotelId: 'B' });

    const morning = { ...hours(9, 12), title: 'Morning' };
    const inA = await one.admin
      .post('/bookings')
      .send({ roomId: 'a1', ...morning })
      .expect(201);

    for (const stream of [oneOnA, twoOnA]) {
      const told = { type: 'booking.confirmed', data: { bookingId: inA.body.id, roomId: 'a1', site: 'site-1' } };
      await expect.poll(() => stream.events).toMatchObject([told]);
      expect(stream.events.map(({ data }) => instants(data))).toEqual([instants(morning)]);
    }

    using oneOnC = await one.stream({ hotelId: 'C' });
    using twoOnC = await two.stream({ hotelId: 'C' });
    using threeOnC = await three.stream({ hotelId: 'C' });
    const afternoon = { roomId: 'c1', ...hours(13, 16), title: 'Afternoon' };
    const won = await two.admin.post('/bookings').send(afternoon).expect(201);
    const lost = await three.admin.post('/bookings').send(afternoon).expect(409);

    const { code, clash, alternatives = [] } = lost.body as ProblemView;
    expect({ code, clash }).toMatchObject({ code: 'room-taken', clash: { bookingId: won.body.id } });
    const offered = alternatives.map((offer) => [offer.kind, offer.roomId, ...instants(offer)]);
    expect(offered).toContainEqual(['other-room', 'c2', ...instants(afternoon)]);
    expect(offered).toContainEqual(['other-time', 'c1', ...instants(hours(16, 19))]);

    // A stream keeps its order, so one more booking in each hotel shows that nothing else was on its way.
    await system.caughtUp();
    const inB = await one.admin
      .post('/bookings')
      .send({ roomId: 'b1', ...morning })
      .expect(201);
    const instead = await three.admin
      .post('/bookings')
      .send({ ...afternoon, roomId: 'c2' })
      .expect(201);
    await expect.poll(() => threeOnB.bookingIds).toEqual([inB.body.id]);
    for (const stream of [oneOnC, twoOnC, threeOnC]) {
      await expect.poll(() => stream.bookingIds).toEqual([won.body.id, instead.body.id]);
    }
    expect(twoOnA.bookingIds).toEqual([inA.body.id]);
  });
});
