import { expect, test } from 'vitest';
import { deleteReplica } from '../system/replica-file.js';
import { bookEvent, day, morning, roomsOf, useOwnHotels } from './across-rooms.js';
import { book, bookingsOf, dayIn, historyOf, listed, onBothLogs, problemOf, read, take } from './hotel-chain.js';

const THREE = { alder: {}, birch: {}, cedar: {} };

onBothLogs((chain) => {
  const stage = useOwnHotels(chain);

  test('a booking keeps its id and its history from room to room, and is found in the new one only', async () => {
    const { hotelId, alder, birch, cedar } = await stage.hotel(THREE);
    const { id } = await book(stage.ann, { roomId: alder, ...morning, title: 'Wandering' });

    for (const roomId of [birch, alder, cedar]) {
      const { body } = await stage.ann.patch(`/bookings/${id}`).send({ roomId }).expect(200);
      expect(body).toMatchObject({ id, roomId });
    }

    const ann = await chain.elsewhere(stage.users.ann);
    expect((await historyOf(ann, id)).map(({ roomId, was, actor }) => [was?.roomId, roomId, actor?.id])).toEqual(
      [
        [undefined, alder],
        [alder, birch],
        [birch, alder],
        [alder, cedar],
      ].map((rooms) => [...rooms, stage.users.ann.id]),
    );
    for (const search of [{}, { q: 'wander' }]) {
      expect(await listed(ann, '/bookings', { roomId: cedar, ...search })).toEqual([id]);
      expect(await listed(ann, '/bookings', { roomId: alder, ...search })).toEqual([]);
    }
    expect(await listed(ann, '/availability', { hotelId, ...morning })).toEqual([alder, birch]);
    await take(ann, id, 'cancel');
    await book(stage.bob, { roomId: cedar, ...morning });
  });

  test('a move that is refused leaves the booking where it was, and says where it could go', async () => {
    const { alder, birch, cedar, tiny } = await stage.hotel({ ...THREE, tiny: { capacity: 2 } });
    const booking = await book(stage.ann, { roomId: alder, ...morning, attendees: 5 });
    const other = await book(stage.bob, { roomId: birch, ...morning });
    const move = (roomId: string, path = '') =>
      stage.ann[path ? 'post' : 'patch'](`/bookings/${booking.id}${path}`).send({ roomId });

    const { body } = await move(birch).expect(409);

    expect(body.clash.bookingId).toBe(other.id);
    expect(roomsOf(body.alternatives)).toEqual([cedar, birch, birch]);
    expect((await move(birch, '/preview')).body.problem).toEqual(body);
    expect(await problemOf(move(tiny))).toBe('422 too-many-people');
    expect(await problemOf(move('fuji'))).toBe('422 other-hotel');
    expect((await move('fuji', '/preview')).body.problem.code).toBe('other-hotel');
    expect(await problemOf(move('nowhere'))).toBe('404 room-not-found');
    expect(await problemOf(move(cedar).set('if-match', '"9"'))).toBe('412 stale-version');
    expect(await read(await chain.elsewhere(), booking.id)).toEqual(booking);
  });

  test('a retry gets its first answer, wherever the bookings have gone since', async () => {
    const { alder, birch, cedar } = await stage.hotel(THREE);
    const { id } = await book(stage.ann, { roomId: alder, ...morning });
    const other = await book(stage.ann, { roomId: cedar, ...morning });
    const send = async (ann = stage.ann) => [
      (await ann.patch(`/bookings/${id}`).set('idempotency-key', `move-${id}`).send({ roomId: birch })).body,
      (await ann.post(`/bookings/${id}/swap`).set('idempotency-key', `swap-${id}`).send({ with: other.id })).body,
    ];

    const first = await send();

    expect(roomsOf(first)).toEqual([birch, cedar]);
    expect(await send(await chain.elsewhere(stage.users.ann))).toEqual(first);
    expect([await read(stage.ann, id), await read(stage.ann, other.id)]).toMatchObject([
      { roomId: cedar, version: 3 },
      { roomId: birch, version: 2 },
    ]);
  });

  test('an occurrence moves alone, with those that follow, or with its whole series', async () => {
    const { alder, birch, cedar } = await stage.hotel(THREE);
    const { ann } = stage;
    const { id } = await book(ann, { roomId: alder, ...morning, rrule: 'FREQ=DAILY;COUNT=4' });
    const rooms = async () => roomsOf(await bookingsOf(await chain.elsewhere(), { seriesId: id }));
    const move = (which: string, changes: object) => ann.patch(`/bookings/${id}${which}`).send(changes);

    await move('', { roomId: birch }).expect(200);
    expect(await rooms()).toEqual([birch, birch, birch, birch]);
    await move('-1', { roomId: cedar }).expect(200);
    await move('-3', { roomId: alder, scope: 'following' }).expect(200);
    expect(await rooms()).toEqual([cedar, birch, alder, alder]);

    await book(stage.bob, { roomId: cedar, ...dayIn(10)('09:00', '10:00') });
    expect((await move('', { roomId: cedar }).expect(409)).body.dates).toMatchObject([{ roomId: cedar }]);
    expect(await rooms()).toEqual([cedar, birch, alder, alder]);
    await take(ann, id, 'cancel');
    expect(await rooms()).toEqual([]);
  });

  test('a swap needs the right to change both, and both rooms to be free for the other', async () => {
    const { alder, birch } = await stage.hotel(THREE);
    const { ann, bob } = stage;
    const mine = await book(ann, { roomId: alder, ...morning });
    const theirs = await book(bob, { roomId: birch, ...day('09:30', '11:00') });
    const next = await book(ann, { roomId: alder, ...day('10:30', '12:00') });
    const swap = (agent = chain.admin, other = theirs.id) =>
      agent.post(`/bookings/${mine.id}/swap`).send({ with: other });

    for (const member of [ann, bob]) expect(await problemOf(swap(member))).toBe('403 forbidden');
    expect((await swap().expect(409)).body).toMatchObject({
      detail: expect.stringContaining('in "alder" at'),
      dates: [{ bookingId: theirs.id, roomId: alder, clash: { bookingId: next.id } }],
    });
    for (const other of [next.id, mine.id]) expect(await problemOf(swap(ann, other))).toBe('422 same-room');
    await take(ann, next.id, 'cancel');
    expect(await problemOf(swap().send({ withVersion: 2 }))).toBe('412 stale-version');

    expect((await swap(chain.admin, theirs.id.toLowerCase()).expect(200)).body).toMatchObject({ roomId: birch });
    expect(await read(await chain.elsewhere(), theirs.id)).toEqual({ ...theirs, roomId: alder, version: 2 });
  });

  test('only two single bookings of one hotel that have their rooms can swap', async () => {
    const { alder, birch, cedar } = await stage.hotel(THREE);
    const { admin } = chain;
    const { id } = await book(admin, { roomId: alder, ...morning });
    const series = await book(admin, { roomId: birch, ...morning, rrule: 'FREQ=DAILY;COUNT=2' });
    const event = await bookEvent(admin, [{ roomId: cedar, ...morning }]);
    const abroad = await book(admin, { roomId: 'fuji', ...morning });
    const swap = (one: string, other: unknown) => admin.post(`/bookings/${one}/swap`).send({ with: other });

    for (const [other, problem] of [
      [series.id, '422 names-a-series'],
      [event.id, '422 names-an-event'],
      [abroad.id, '422 other-hotel'],
      ['A999999', '404 booking-not-found'],
    ] as const) {
      expect([await problemOf(swap(id, other)), await problemOf(swap(other, id))]).toEqual([problem, problem]);
    }
    expect(await problemOf(swap(id, 7))).toBe('400 invalid-request');
    expect((await swap(`${series.id}-1`, `${event.id}-1`).expect(200)).body.roomId).toBe(cedar);
    await take(admin, id, 'cancel');
    expect(await problemOf(swap(`${event.id}-1`, id))).toBe('409 booking-cancelled');
  });

  test('a restarted site and a rebuilt replica know where everything is', async () => {
    const { hotelId, alder, birch, cedar, hall } = await stage.hotel(
      { ...THREE, hall: { sections: ['alder', 'birch'] } },
      { equipment: [{ id: 'projector', name: 'Projector', count: 3 }] },
    );
    const noon = day('12:00', '13:00');
    const equipment = [{ id: 'projector', count: 1 }];
    const { id } = await book(stage.ann, { roomId: cedar, ...morning, equipment });
    await stage.ann.patch(`/bookings/${id}`).send({ roomId: hall }).expect(200);
    const parts = [hall, cedar].map((roomId) => ({ roomId, ...noon, equipment }));
    const event = await bookEvent(stage.ann, parts, { holdUntil: `${dayIn(3).date}T12:00` });
    const known = async () => {
      const admin = await chain.elsewhere();
      const stock = await admin.get('/availability/equipment').query({ hotelId, ...day('09:00', '13:00') });
      return {
        free: await listed(admin, '/availability', { hotelId, ...morning }),
        clash: (await admin.get('/availability/slot').query({ roomId: birch, ...noon })).body.clash?.bookingId,
        projectors: stock.body.items[0]?.free,
        event: (await admin.get(`/events/${event.id}`)).body,
        steps: roomsOf(await historyOf(admin, id)),
      };
    };
    const expected = { free: [cedar], clash: `${event.id}-1`, projectors: 1, event, steps: [cedar, hall] };
    expect(await known()).toEqual(expected);

    for (const rebuilt of [false, true]) {
      await chain.otherSite.service.stop();
      if (rebuilt) await deleteReplica(chain.otherSite);
      await chain.otherSite.service.start();
      expect(await known()).toEqual(expected);
    }
    await stage.ann.patch(`/bookings/${id}`).send({ roomId: alder }).expect(200);
    expect((await known()).free).toEqual([birch, cedar]);
  });
});
