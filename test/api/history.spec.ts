import type { BookingNotice, BookingView } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { book, freshDay, idsOf, listed, pagesOf, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain();
const list = (query: object) => listed(chain.admin, '/bookings', query);
const record = async (roomId: string, start: string, end: string) =>
  (await book(chain.admin, { roomId, start, end })).id;

const pages = (path: string, query: object) => pagesOf<BookingView & BookingNotice>(chain.admin, path, query);

describe('the list', () => {
  test("takes a day as each hotel's own", async () => {
    const early = await record('fuji', '2021-07-02T00:00', '2021-07-02T01:00');
    await record('alder', '2021-07-01T23:00', '2021-07-02T00:00');
    await record('fuji', '2021-07-03T00:00', '2021-07-03T01:00');
    const late = await record('alder', '2021-07-02T23:00', '2021-07-03T00:00');

    expect(await list({ from: '2021-07-02', to: '2021-07-03' })).toEqual([early, late]);
    expect(await list({ from: '2021-07-02T00:00+09:00', to: '2021-07-03T00:00Z' })).toHaveLength(4);
  });

  test('pages through long bookings and equal starts, in either order', async () => {
    await record('alder', '2020-01-01', '2020-02-01');
    const expected = [
      await record('alder', '2020-02-01', '2020-09-01'),
      await record('fuji', '2020-05-01', '2020-05-10T03:00'),
      await record('birch', '2020-05-09T00:00', '2020-05-10T00:01'),
      ...[
        await record('birch', '2020-05-10T09:00Z', '2020-05-10T10:00Z'),
        await record('cedar', '2020-05-10T09:00Z', '2020-05-20T10:00Z'),
        await record('fuji', '2020-05-10T09:00Z', '2020-05-10T10:00Z'),
      ].toSorted(),
    ];

    for (const limit of [1, 2, 6]) {
      const query = { from: '2020-05-10', to: '2020-05-11', limit };
      expect(idsOf(await pages('/bookings', query))).toEqual(expected);
      expect(idsOf(await pages('/bookings', { ...query, order: 'desc' }))).toEqual(expected.toReversed());
    }
  });

  test('filters by room, hotel, status and booker', async () => {
    const day = freshDay();
    const member = await chain.user('member');
    const abroad = await book(chain.admin, { roomId: 'fuji', ...day('09:00', '10:00') });
    const theirs = await book(member.agent, day('09:00', '10:00'));
    const gone = await book(chain.admin, { roomId: 'birch', ...day('10:00', '11:00') });
    await chain.admin.delete(`/bookings/${gone.id}`).expect(200);

    expect(await list(day.whole)).toEqual([abroad.id, theirs.id]);
    expect(await list({ ...day.whole, hotelId: 'tokyo' })).toEqual([abroad.id]);
    expect(await list({ ...day.whole, roomId: 'alder' })).toEqual([theirs.id]);
    expect(await list({ ...day.whole, status: 'cancelled' })).toEqual([gone.id]);
    expect(await list({ ...day.whole, status: 'all', hotelId: 'berlin' })).toEqual([theirs.id, gone.id]);
    expect(await list({ bookedBy: member.id })).toEqual([theirs.id]);
    expect(await listed(member.agent, '/bookings', { bookedBy: 'me' })).toEqual([theirs.id]);
  });
});

test("a booking's history says who did what, and where", async () => {
  const day = freshDay();
  const [member, desk] = [await chain.user('member'), await chain.user('desk')];
  const { id, start, end } = await book(member.agent, day('09:00', '10:00'));
  const change = { title: 'Plan', ...day('11:00', '12:00') };
  await chain.otherSite.as(desk.token).patch(`/bookings/${id}`).send(change).expect(200);
  await member.agent.delete(`/bookings/${id}`).expect(200);

  expect(await pages(`/bookings/${id}/history`, { limit: 2 })).toMatchObject([
    { type: 'booking.confirmed', title: 'Review', site: 'site-1', actor: { id: member.id } },
    { type: 'booking.changed', title: 'Plan', site: 'site-2', actor: { name: desk.name }, was: { start, end } },
    { type: 'booking.cancelled', status: 'cancelled', version: 3 },
  ]);
});
