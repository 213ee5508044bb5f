import { expect, test } from 'vitest';
import { day, morning, roomsOf, useOwnHotels } from './across-rooms.js';
import { askFor, book, bookingsOf, dayIn, listed, onBothLogs, problemOf, read, take } from './hotel-chain.js';

const BALLROOM = {
  a: {},
  b: {},
  c: {},
  ab: { sections: ['a', 'b'], capacity: 20 },
  bc: { sections: ['b', 'c'], capacity: 20 },
};

onBothLogs((chain) => {
  const stage = useOwnHotels(chain);

  test('a hall blocks its sections and the halls that share one, in search, slot check, preview and booking', async () => {
    const { hotelId, a, b, c, ab, bc } = await stage.hotel(BALLROOM);
    const { id, sections } = await book(stage.ann, { roomId: ab, ...morning });
    const bob = await chain.elsewhere(stage.users.bob);

    expect(sections).toEqual([a, b]);
    expect(await listed(bob, '/availability', { hotelId, ...morning })).toEqual([c]);
    for (const roomId of [a, b, bc]) {
      const slot = await bob.get('/availability/slot').query({ roomId, ...morning });
      const preview = await bob.post('/bookings/preview').send({ roomId, ...morning });
      const refusal = await askFor(bob, { roomId, ...morning }).expect(409);
      for (const { clash, alternatives } of [slot.body, preview.body.problem, refusal.body]) {
        expect(clash.bookingId).toBe(id);
        expect(roomsOf(alternatives)).toEqual([c, roomId, roomId]);
      }
    }
    expect(await listed(bob, '/bookings', { roomId: a })).toEqual([]);
    expect(await listed(bob, '/bookings', { roomIds: `${a},${ab}` })).toEqual([id]);

    await take(stage.ann, id, 'cancel');
    const section = await book(bob, { roomId: b, ...morning });
    expect((await stage.ann.post(`/bookings/${id}/restore`).expect(409)).body.clash.bookingId).toBe(section.id);
    expect(await listed(bob, '/availability', { hotelId, ...morning })).toEqual([a, c]);
  });

  test('a series, a hold and a draft of a hall take its sections too', async () => {
    const { a, b, ab } = await stage.hotel(BALLROOM);
    const { ann, bob } = stage;
    const [tomorrow, noon, evening] = [dayIn(8)('09:00', '10:00'), day('12:00', '13:00'), day('18:00', '19:00')];
    const inTheWay = await book(bob, { roomId: b, ...tomorrow });
    const series = { roomId: ab, ...morning, rrule: 'FREQ=DAILY;COUNT=3' };

    const refused = await askFor(ann, series).expect(409);
    const booked = await book(ann, { ...series, skipBlocked: true });
    const hold = await book(ann, { roomId: ab, ...noon, holdUntil: `${dayIn(3).date}T12:00` });
    await chain.admin.put(`/rooms/${ab}/draft`).send(evening).expect(200);

    expect(refused.body.dates).toMatchObject([{ clash: { bookingId: inTheWay.id } }]);
    expect(booked.series?.occurrences).toHaveLength(2);
    for (const period of [dayIn(9)('09:00', '10:00'), noon, evening])
      expect(await problemOf(askFor(bob, { roomId: a, ...period }))).toBe('409 room-taken');
    expect((await take(ann, hold.id, 'confirm')).status).toBe('confirmed');
    await book(chain.admin, { roomId: ab, ...evening });
    await take(ann, booked.id, 'cancel');
    await book(bob, { roomId: a, ...morning });
  });

  test('a hall is offered to its waitlist only once every section is free, and a section once the hall is', async () => {
    const { a, b, ab } = await stage.hotel(BALLROOM);
    const { ann, bob } = stage;
    const [inA, inB] = [await book(ann, { roomId: a, ...morning }), await book(ann, { roomId: b, ...morning })];
    const forHall = await book(bob, { roomId: ab, ...morning, waitlist: true });

    await take(ann, inA.id, 'cancel');
    expect(await read(await chain.elsewhere(), forHall.id)).toMatchObject({ status: 'waiting', waitlistPlace: 1 });
    await take(ann, inB.id, 'cancel');
    await expect.poll(() => read(bob, forHall.id)).toMatchObject({ status: 'held', offered: true });

    const forSection = await book(ann, { roomId: b, ...morning, waitlist: true });
    await take(bob, forHall.id, 'cancel');
    await expect.poll(() => read(ann, forSection.id)).toMatchObject({ status: 'held', offered: true });
  });

  test("closing a section closes its halls, and lists each hall's booking once among the conflicts", async () => {
    const { hotelId, a, ab, bc } = await stage.hotel(BALLROOM);
    const { id } = await book(stage.ann, { roomId: ab, ...morning });
    const repairs = { policy: { closures: [{ name: 'Repairs', ...day('08:00', '18:00') }] } };

    const preview = await chain.admin.post(`/rooms/${a}/preview`).send(repairs).expect(200);
    const closed = await chain.admin.patch(`/rooms/${a}`).send(repairs).expect(200);

    for (const { items } of [preview.body, closed.body.touched])
      expect(items).toMatchObject([{ id, obstacle: { code: 'closed' } }]);
    const admin = await chain.elsewhere();
    expect(await listed(admin, '/conflicts', { hotelId })).toEqual([id]);
    expect(await problemOf(askFor(stage.bob, { roomId: ab, ...day('14:00', '15:00') }))).toBe('422 closed');
    const times = await admin.get('/availability/closed').query({ roomIds: `${ab},${bc}`, ...day.whole });
    expect(times.body.items).toMatchObject([{ roomId: ab, name: 'Repairs' }]);
    await book(stage.bob, { roomId: bc, ...day('14:00', '15:00') });
  });

  test("a hotel's closure is given once for a hall, and named by its first and last day", async () => {
    const [first, second, third, fourth] = [7, 8, 9, 10].map((count) => dayIn(count).date);
    const closures = [
      { name: 'Works', start: first!, end: third! },
      { name: 'Holiday', start: third!, end: fourth! },
    ];
    const { ab: roomId } = await stage.hotel(BALLROOM, { policy: { closures } });
    const refusalOn = async (count: number) =>
      (await askFor(stage.bob, { roomId, ...dayIn(count)('09:00', '10:00') })).body.detail;

    expect(
      (await stage.bob.get('/availability/closed').query({ roomIds: roomId, ...day.whole })).body.items,
    ).toHaveLength(1);
    expect(await refusalOn(7)).toBe(`The room is closed from ${first} to ${second}: Works.`);
    expect(await refusalOn(9)).toBe(`The room is closed on ${third}: Holiday.`);
  });

  test("a section's stream tells of its halls, and of what leaves it", async () => {
    const { a, c, ab, bc } = await stage.hotel(BALLROOM);
    using stream = await chain.otherSite.stream({ roomId: a });

    const { id } = await book(stage.ann, { roomId: ab, ...morning });
    await book(stage.ann, { roomId: c, ...day('12:00', '13:00') });
    await stage.ann.patch(`/bookings/${id}`).send({ roomId: bc }).expect(200);
    await take(stage.ann, id, 'cancel');
    const last = await book(stage.ann, { roomId: a, ...morning });

    await expect
      .poll(() => stream.events.map(({ data }) => data))
      .toMatchObject([
        { bookingId: id, roomId: ab },
        { bookingId: id, roomId: bc, was: { roomId: ab } },
        { bookingId: last.id },
      ]);
  });

  test('a hall among the sections stands for its own, and sections are rooms of the hotel for good', async () => {
    const { hotelId, a, b, c, ab, abc } = await stage.hotel({ ...BALLROOM, abc: { sections: ['ab', 'c', 'a'] } });
    const { admin } = chain;
    const hallOf = (sections: unknown) =>
      admin.post('/rooms').send({ id: 'odd-hall', hotelId, name: 'Odd', typeId: 'meeting', capacity: 9, sections });

    expect((await admin.get(`/rooms/${abc}`)).body.sections).toEqual([a, b, c]);
    expect(await problemOf(hallOf([a, 'fuji']))).toBe('422 not-a-section');
    for (const unknown of ['nowhere', 'odd-hall'])
      expect(await problemOf(hallOf([a, unknown]))).toBe('404 room-not-found');
    for (const sections of [[], a, [7]]) expect(await problemOf(hallOf(sections))).toBe('400 invalid-request');
    expect(await problemOf(admin.patch(`/rooms/${ab}`).send({ sections: [a] }))).toBe('400 invalid-request');
  });

  test('a section is retired after its halls, and a hall once its own bookings are over', async () => {
    const { hotelId, a, b, ab } = await stage.hotel({ a: {}, b: {}, ab: { sections: ['a', 'b'] } });
    const { admin } = chain;
    const { id } = await book(admin, { roomId: ab, ...morning });
    const stays = await book(admin, { roomId: b, ...day('12:00', '13:00') });

    expect((await admin.delete(`/rooms/${a}`).expect(409)).body).toMatchObject({
      code: 'is-a-section',
      detail: expect.stringContaining('"a" is a section'),
    });
    expect(await problemOf(admin.delete(`/rooms/${ab}`))).toBe('409 has-future-bookings');
    await take(admin, id, 'cancel');
    await admin.delete(`/rooms/${ab}`).expect(200);
    await admin.delete(`/rooms/${a}`).expect(200);

    expect(await problemOf(askFor(stage.bob, { roomId: ab, ...morning }))).toBe('422 room-retired');
    expect(await bookingsOf(await chain.elsewhere(), { hotelId })).toEqual([stays]);
  });
});
