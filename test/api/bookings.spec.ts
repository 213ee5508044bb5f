import { describe, expect, test } from 'vitest';
import { askFor, book, freshDay, listed, problemOf, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain();
const customer = { name: 'Mei Tan', phone: '+65 5550 0100', idNumber: 'X0000000A' };

describe('booking', () => {
  test("answers with the booking in the hotel's time, and any site finds it at once", async () => {
    const { agent, id, name } = await chain.user('desk', 'tokyo');
    const day = freshDay();

    const booking = await book(agent, { roomId: 'fuji', ...day('00:00Z', '12:00'), customer });

    expect(booking).toMatchObject({
      ...day('09:00:00+09:00', '12:00:00+09:00'),
      roomId: 'fuji',
      hotelId: 'tokyo',
      status: 'confirmed',
      title: 'Review',
      customer,
      bookedBy: { id, name },
    });
    expect((await chain.otherSite.admin.get(`/bookings/${booking.id.toLowerCase()}`)).body).toEqual(booking);
  });

  test('touching is not overlapping', async () => {
    const day = freshDay();
    const { id: bookingId, start, end } = await book(chain.admin, day('09:00', '13:00'));

    const refusal = await askFor(chain.admin, day('12:45', '13:15'));
    await book(chain.admin, day('13:00', '15:00'));
    await book(chain.admin, day('08:00', '09:00'));

    expect(await problemOf(refusal)).toBe('409 room-taken');
    expect(refusal.body.clash).toEqual({ bookingId, start, end });
    const stored = await chain.system.sites[0].list('/bookings', { roomId: 'alder', ...day.whole });
    expect(stored.map((booking) => booking.end.slice(11, 19))).toEqual(['09:00:00', '13:00:00', '15:00:00']);
  });

  test('the hour that happens twice needs its offset, and can be booked twice', async () => {
    const night = (offset: string) => ({ start: `2021-10-31T02:00${offset}`, end: `2021-10-31T02:45${offset}` });

    expect(await problemOf(askFor(chain.admin, night('')))).toBe('422 time-is-ambiguous');
    await book(chain.admin, night('+02:00'));
    await book(chain.admin, night('+01:00'));
  });

  test('only managers and admins record or change the past', async () => {
    const past = { start: '2021-05-06T09:00', end: '2021-05-06T10:00' };
    const [desk, manager] = [await chain.user('desk'), await chain.user('manager')];
    const elsewhere = await chain.system.addUser({ role: 'manager', hotelId: 'tokyo' }, { role: 'member' });

    expect(await problemOf(askFor(desk.agent, past))).toBe('422 in-the-past');
    expect(await problemOf(askFor(elsewhere.agent, past))).toBe('422 in-the-past');
    const url = `/bookings/${(await book(manager.agent, past)).id}`;
    expect(await problemOf(desk.agent.patch(url).send({ title: 'Rewritten' }))).toBe('422 in-the-past');
    expect(await problemOf(desk.agent.delete(url))).toBe('422 in-the-past');
    await manager.agent.delete(url).expect(200);
  });
});

describe('changing', () => {
  test('touches only the fields that are named', async () => {
    const day = freshDay();
    const booking = await book(chain.admin, { roomId: 'fuji', ...day('09:00', '12:00'), customer });
    const change = async (fields: object) => (await chain.admin.patch(`/bookings/${booking.id}`).send(fields)).body;
    const moved = day('11:00:00+09:00', '13:00:00+09:00');

    expect(await change(moved)).toEqual({ ...booking, ...moved, version: 2 });
    expect(await change({ title: 'Plan', roomId: 'fuji' })).toMatchObject({ ...moved, title: 'Plan', customer });
    expect(await change({ customer: null })).toMatchObject({ title: 'Plan', customer: null, version: 4 });
  });

  test('that fails changes nothing', async () => {
    const day = freshDay();
    await book(chain.admin, day('15:00', '16:00'));
    const booking = await book(chain.admin, day('10:00', '12:00'));
    const change = (fields: object) => chain.admin.patch(`/bookings/${booking.id}`).send({ title: 'Lost', ...fields });

    expect(await problemOf(change(day('14:00', '15:30')))).toBe('409 room-taken');
    expect(await problemOf(change({ roomId: 'fuji' }))).toBe('422 other-hotel');
    expect((await chain.admin.get(`/bookings/${booking.id}`)).body).toEqual(booking);
  });

  test.each([
    ['"1"', 200],
    ['W/"1"', 200],
    ['1', 200],
    ['*', 200],
    ['"2"', 412],
    ['nonsense', 412],
  ])('with If-Match: %s gets %i', async (tag, status) => {
    const { id } = await book(chain.admin, freshDay()('09:00', '10:00'));

    await chain.admin.patch(`/bookings/${id}`).set('If-Match', tag).send({ title: 'Plan' }).expect(status);
  });
});

test('cancelling frees the room, can be repeated, and bars changes', async () => {
  const day = freshDay();
  const booking = await book(chain.admin, day('09:00', '10:00'));
  const url = `/bookings/${booking.id}`;
  expect(await problemOf(chain.admin.delete(url).set('If-Match', '"7"'))).toBe('412 stale-version');

  for (const { admin } of chain.system.sites) {
    expect((await admin.delete(url).expect(200)).body).toEqual({ ...booking, status: 'cancelled', version: 2 });
  }

  const next = await book(chain.admin, day('09:00', '10:00'));
  expect(await listed(chain.admin, '/bookings', { roomId: 'alder', ...day.whole })).toEqual([next.id]);
  expect(await problemOf(chain.admin.patch(url).send({ title: 'Back' }))).toBe('409 booking-cancelled');
});
