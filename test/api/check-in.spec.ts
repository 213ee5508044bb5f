import { expect, test } from 'vitest';
import { on, playAgainstTheClock, when, YEAR } from '../cases/case-hotel.js';
import { spreadHotel } from '../system/spread-hotel.js';
import { book, historyOf, problemOf, read, take } from './hotel-chain.js';

const meeting = on('01-06', '10:00', '12:00');
const policy = { checkInMinutes: 15 };

playAgainstTheClock((stage) => {
  const setClock = (time: string) => stage.setClock(`01-06T${time}+01:00`);

  test('a meeting is checked in, extended and ended early, which frees the room', async () => {
    const { alder: roomId } = await stage.hotel({ policy });
    const { A, B } = stage.agents;
    const { id, checkInBy } = await book(A, { roomId, ...meeting });
    await book(B, { roomId, ...on('01-06', '12:30', '13:00') });
    expect(checkInBy).toBe(`${YEAR}-01-06T10:15:00+01:00`);
    expect((await A.post(`/bookings/${id}/check-in`).expect(422)).body.detail).toContain('09:30');
    expect(await problemOf(A.post(`/bookings/${id}/end`))).toBe('422 too-early');

    await setClock('09:30');
    const arrived = await take(A, id, 'check-in');
    await setClock('11:00');
    expect(await problemOf(A.post(`/bookings/${id}/extend`).send({ minutes: 31 }))).toBe('409 room-taken');
    expect(when(await take(A, id, 'extend', { minutes: 30 }))).toBe('01-06 10:00–12:30');
    expect(when(await take(A, id, 'end'))).toBe('01-06 10:00–11:00');

    expect([arrived.checkedInAt, arrived.checkInBy]).toEqual([`${YEAR}-01-06T09:30:00+01:00`, undefined]);
    expect((await book(B, { roomId, ...on('01-06', '11:00', '12:00') })).checkedInAt).toBeDefined();
    expect((await historyOf(B, id)).map(({ step }) => step)).toEqual([
      'RoomBooked',
      'CheckedIn',
      'BookingExtended',
      'EndedEarly',
    ]);
  });

  test("a no-show is released by its hotel's site alone, or by any if it names none, and a paid function never", async () => {
    await stage.setClock('01-07T09:00+01:00');
    const { admin } = stage.system;
    const tomorrow = on('01-07', '10:00', '12:00');
    const bookUnder = async (site: string | null) => {
      const { hotelId, alder, birch } = await stage.hotel({ policy });
      await admin.patch(`/hotels/${hotelId}`).send({ site }).expect(200);
      const paid = await book(admin, { roomId: birch, ...tomorrow, paid: true });
      return { paid, missed: await book(admin, { roomId: alder, ...tomorrow, rrule: 'FREQ=DAILY;COUNT=2' }) };
    };
    const [away, named, open] = [
      await bookUnder('site-that-is-down'),
      await bookUnder('site-2'),
      await bookUnder(null),
    ];
    const entry = await book(stage.agents.A, {
      roomId: named.missed.roomId,
      ...on('01-07', '11:00', '12:00'),
      waitlist: true,
    });
    const statuses = () =>
      Promise.all([away, named, open].map(async ({ missed }) => (await read(admin, `${missed.id}-1`)).status));

    await stage.setClock('01-07T10:15+01:00');

    await expect.poll(statuses).toEqual(['confirmed', 'no-show', 'no-show']);
    const senders = (await stage.system.decisions()).flatMap(({ command }) =>
      command?.request.type === 'ReleaseNoShow' && command.request.roomId !== open.missed.roomId
        ? `${command.site} ${command.request.bookingId}`
        : [],
    );
    expect(senders).toEqual([`site-2 ${named.missed.id}-1`]);
    expect(await read(admin, open.paid.id)).toEqual(open.paid);
    expect(await read(admin, `${named.missed.id}-2`)).toMatchObject({ status: 'confirmed' });
    expect(await read(admin, entry.id)).toMatchObject({ status: 'held', offered: true });
    expect((await take(admin, `${away.missed.id}-1`, 'check-in')).checkedInAt).toBeDefined();
  });

  test('a draft lapses after five minutes', async () => {
    await stage.setClock('01-08T09:00+01:00');
    const { alder: roomId } = await stage.hotel();
    const wish = on('01-08', '10:00', '12:00');
    await stage.system.admin.put(`/rooms/${roomId}/draft`).send(wish).expect(200);

    await stage.setClock('01-08T09:05+01:00');

    expect((await book(stage.agents.B, { roomId, ...wish })).status).toBe('confirmed');
  });

  test("a hall's no-show frees its sections, and a moved booking is released where it is", async () => {
    await stage.setClock('01-09T09:00+01:00');
    const rooms = { a: {}, b: {}, hall: { sections: ['a', 'b'] }, attic: {} };
    const { a, b, hall, attic } = await spreadHotel(stage.system, rooms, { policy, site: 'site-2' });
    const { A, B } = stage.agents;
    const moved = await book(A, { roomId: a, ...on('01-09', '10:00', '12:00') });
    await A.patch(`/bookings/${moved.id}`).send({ roomId: attic }).expect(200);
    const inHall = await book(A, { roomId: hall, ...on('01-09', '10:00', '12:00') });

    await stage.setClock('01-09T10:15+01:00');

    for (const { id } of [moved, inHall]) {
      await expect
        .poll(async () => (await historyOf(B, id)).at(-1))
        .toMatchObject({ step: 'NoShowReleased', site: 'site-2', actor: null });
    }
    for (const roomId of [a, b, attic]) await book(B, { roomId, ...on('01-09', '10:30', '12:00') });
    expect((await A.post(`/bookings/${moved.id}/check-in`)).status).toBe(409);
  });
});
