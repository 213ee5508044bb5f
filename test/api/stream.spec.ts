import { expect, test } from 'vitest';
import { askFor, book, freshDay, problemOf, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain();

test("a room's stream tells each step of its bookings, and nothing else", async () => {
  const period = freshDay()('09:00', '10:00');
  await chain.system.caughtUp();
  using stream = await chain.otherSite.stream({ roomId: 'alder' });

  const { id: bookingId } = await book(chain.admin, period);
  await book(chain.admin, { ...period, roomId: 'birch' });
  await askFor(chain.admin, period).expect(409);
  await chain.admin.patch(`/bookings/${bookingId}`).send({ title: 'Plan' }).expect(200);
  await chain.admin.delete(`/bookings/${bookingId}`).expect(200);

  const data = { bookingId, roomId: 'alder' };
  await expect
    .poll(() => stream.events)
    .toMatchObject(['booking.confirmed', 'booking.changed', 'booking.cancelled'].map((type) => ({ type, data })));
});

test('a stream resumes at another site after any of its events', async () => {
  const day = freshDay();
  using whole = await chain.system.sites[0].stream();
  for (const roomId of ['alder', 'fuji', 'birch', 'cedar'])
    await book(chain.admin, { roomId, ...day('09:00', '10:00') });
  await book(chain.admin, day('10:00', '11:00'));
  await expect.poll(() => whole.events).toHaveLength(5);
  await chain.system.caughtUp();
  const position = (await chain.otherSite.root.get('/health/ready')).get('roomlog-position');

  for (const [index, { id: lastEventId }] of whole.events.entries()) {
    using resumed = await chain.otherSite.stream({}, { lastEventId });

    await expect.poll(() => resumed.lastId).toBe(position);
    expect(resumed.bookingIds.toSorted()).toEqual(whole.bookingIds.slice(index + 1).toSorted());
  }
});

test.each([
  ['nonsense', '400 invalid-request'],
  ['a:b:c', '400 invalid-request'],
  ['other.1.1.1:0.0', '409 log-replaced'],
])('Last-Event-ID: %s is refused', async (id, problem) => {
  expect(await problemOf(chain.admin.get('/stream').set('Last-Event-ID', id))).toBe(problem);
});
