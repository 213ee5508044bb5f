import { expect, test } from 'vitest';
import { on } from '../cases/case-hotel.js';
import { askForEvent, day, morning, useOwnHotels } from './across-rooms.js';
import { askFor, book, listed, onBothLogs, problemOf, read, take } from './hotel-chain.js';

const THREE = { alder: {}, birch: {}, cedar: {} };
const stockOf = (count: number) => ({ equipment: [{ id: 'projector', name: 'Projector', count }] });
const projectors = (count: number) => ({ equipment: [{ id: 'projector', count }] });

onBothLogs((chain) => {
  const stage = useOwnHotels(chain);

  test('equipment is taken together with the room, from a stock that all rooms share', async () => {
    const { hotelId, alder, birch, cedar } = await stage.hotel(THREE, stockOf(3));
    const { ann, bob } = stage;
    const free = async (query: object) =>
      (await (await chain.elsewhere()).get('/availability/equipment').query({ hotelId, ...query })).body.items;
    const { id } = await book(ann, { roomId: alder, ...morning, ...projectors(2) });
    await book(ann, { roomId: birch, ...day('10:00', '11:00'), ...projectors(2) });
    const across = day('09:30', '10:30');

    expect(await free(across)).toEqual([{ id: 'projector', name: 'Projector', count: 3, free: 1 }]);
    expect(await free({ ...morning, bookingId: id })).toMatchObject([{ free: 3 }]);
    const tooMany = { roomId: cedar, ...across, ...projectors(2) };
    expect((await askFor(bob, tooMany).expect(409)).body.detail).toContain('"Projector" is free at that time: 1 of 3');
    expect(await problemOf(askFor(chain.admin, { ...tooMany, overrideReason: 'VIP' }))).toBe('409 equipment-short');
    const last = await book(bob, { ...tooMany, ...projectors(1) });

    expect(await problemOf(bob.patch(`/bookings/${last.id}`).send(projectors(2)))).toBe('409 equipment-short');
    expect((await ann.patch(`/bookings/${id}`).send({ roomId: birch }).expect(200)).body).toMatchObject(projectors(2));
    await ann.patch(`/bookings/${id}`).send({ equipment: null }).expect(200);
    expect(await free(morning)).toMatchObject([{ free: 2 }]);
    const parts = [alder, birch].map((roomId) => ({ roomId, ...day('14:00', '15:00'), ...projectors(2) }));
    expect(await problemOf(askForEvent(ann, parts))).toBe('409 equipment-short');
  });

  test("a hotel's manager sets the stock, and a smaller one cancels nothing", async () => {
    const { hotelId, alder } = await stage.hotel(THREE);
    const [manager, desk] = [await chain.user('manager', hotelId), await chain.user('desk', hotelId)];
    const setStock = (count: number, { agent } = manager) => agent.patch(`/hotels/${hotelId}`).send(stockOf(count));
    expect(await problemOf(setStock(2, desk))).toBe('403 forbidden');
    await setStock(2).expect(200);
    const { id } = await book(stage.bob, { roomId: alder, ...morning, ...projectors(2) });

    const { body } = await setStock(1).expect(200);

    expect(body.touched.items).toMatchObject([{ id, status: 'confirmed', obstacle: { code: 'equipment-short' } }]);
    expect(await listed(await chain.elsewhere(), '/conflicts', { hotelId })).toEqual([id]);
    await stage.bob.patch(`/bookings/${id}`).send({ title: 'Still on' }).expect(200);
  });

  test('equipment that cannot be is refused', async () => {
    const { hotelId, alder: roomId } = await stage.hotel({ alder: {} }, stockOf(1));
    const ask = (equipment: unknown) => problemOf(askFor(stage.ann, { roomId, ...morning, equipment }));
    const count = (query: object, agent = stage.ann) => problemOf(agent.get('/availability/equipment').query(query));
    const one = { id: 'projector', count: 1 };

    expect(await ask([{ id: 'harp', count: 1 }])).toBe('422 equipment-short');
    for (const equipment of [[one, one], [{ ...one, count: 0 }], one])
      expect(await ask(equipment)).toBe('400 invalid-request');
    expect(await count({ hotelId })).toBe('400 invalid-request');
    expect(await count({ hotelId, ...day('10:00', '09:00') })).toBe('422 empty-period');
    expect(await count({ hotelId: 'nowhere', ...morning })).toBe('404 hotel-not-found');
    expect(await count({ hotelId, ...morning }, (await chain.user('desk')).agent)).toBe('403 forbidden');
  });

  test('a daily limit counts all that a member has at the hotel, whoever booked it and when, and binds no staff', async () => {
    const { hotelId, alder, birch, cedar } = await stage.hotel(THREE);
    const { ann, users } = stage;
    const first = await book(ann, { roomId: alder, ...morning });
    await chain.admin
      .patch(`/hotels/${hotelId}`)
      .send({ policy: { bookingsPerDay: 2 } })
      .expect(200);
    await book(chain.admin, { roomId: birch, ...morning, bookedFor: users.ann.id });
    const third = { roomId: cedar, ...day('14:00', '15:00') };

    expect((await askFor(ann, third).expect(422)).body).toMatchObject({ code: 'daily-limit', overridable: true });
    expect((await ann.post('/bookings/preview').send(third)).body.problem.code).toBe('daily-limit');
    expect(await listed(ann, '/availability', { hotelId, ...day('14:00', '15:00') })).toEqual([]);
    await book(stage.bob, { roomId: cedar, ...morning });
    await take(ann, first.id, 'cancel');
    await book(ann, third);
    expect(await problemOf(ann.post(`/bookings/${first.id}/restore`))).toBe('422 daily-limit');
    await take(chain.admin, first.id, 'restore');
    expect((await read(ann, first.id)).status).toBe('confirmed');
  });

  test('a weekly limit counts from Monday, over series, events and extensions', async () => {
    const { alder, birch, cedar } = await stage.hotel(THREE, { policy: { minutesPerWeek: 180 } });
    const { ann } = stage;
    const sunday = on('05-11', '09:00', '10:00');
    await book(ann, { roomId: alder, ...on('05-05', '09:00', '10:00'), rrule: 'FREQ=DAILY;COUNT=2' });

    const { body } = await askFor(ann, { roomId: birch, ...on('05-11', '09:00', '10:30') }).expect(422);

    expect(body).toMatchObject({ code: 'weekly-limit', detail: expect.stringContaining('1 hour left') });
    const parts = [birch, cedar].map((roomId) => ({ roomId, ...sunday }));
    expect(await problemOf(askForEvent(ann, parts))).toBe('422 weekly-limit');
    const { id } = await book(ann, { roomId: birch, ...sunday });
    expect(await problemOf(ann.post(`/bookings/${id}/extend`).send({ minutes: 1 }))).toBe('422 weekly-limit');
    await book(ann, { roomId: cedar, ...on('05-12', '09:00', '12:00') });
  });
});
