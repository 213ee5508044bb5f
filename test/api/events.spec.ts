import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { EventView } from '@roomlog/contracts';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { on, when, YEAR } from '../cases/case-hotel.js';
import { finalAnswer } from '../system/final-answer.js';
import { askForEvent, bookEvent, day, inEach, morning, roomsOf, statusesOf, useOwnHotels } from './across-rooms.js';
import { book, dayIn, historyOf, idsOf, listed, onBothLogs, problemOf, read, take } from './hotel-chain.js';

const folder = process.env.ROOMLOG_TEST_DATA;
const NO_DATA = 'ROOMLOG_TEST_DATA must name a folder with schedules/fosdem-2025.csv';

onBothLogs((chain) => {
  const stage = useOwnHotels(chain);

  test('an event spans hotels and zones, is found by its number, and is cancelled and restored as one', async () => {
    const { alder, birch } = await stage.hotel({ alder: {}, birch: {} });
    const { kiri } = await stage.hotel({ kiri: {} }, { timeZone: 'Asia/Tokyo' });
    const parts = [...inEach([birch, alder]), { roomId: kiri, ...morning, title: 'Keynote' }];

    const event = await bookEvent(stage.ann, parts, { note: 'Bring badges' });

    const { id } = event;
    const { bob } = stage;
    expect((await bob.get(`/events/${id.toLowerCase()}`).expect(200)).body.title).toBe('Summit');
    expect(event).toMatchObject({ version: 1, title: 'Summit', status: 'confirmed' });
    expect(event.parts).toMatchObject([
      { id: `${id}-3`, eventId: id, title: 'Keynote', start: `${morning.start}:00+09:00`, note: 'Bring badges' },
      { id: `${id}-1`, title: 'Summit', roomId: birch },
      { id: `${id}-2`, title: 'Summit', roomId: alder },
    ]);
    for (const query of [{ eventId: id }, { q: id }])
      expect(await listed(bob, '/bookings', query)).toEqual(idsOf(event.parts));
    expect(await listed(bob, '/bookings', { q: 'keynote', roomId: kiri })).toEqual([`${id}-3`]);
    expect(await read(stage.ann, id)).toEqual(event.parts[0]);
    expect(await problemOf(stage.ann.delete(`/bookings/${id}`))).toBe('422 names-an-event');

    const cancelled = (await stage.ann.delete(`/events/${id}`).expect(200)).body;
    expect(statusesOf([cancelled, ...cancelled.parts])).toEqual(Array(4).fill('cancelled'));
    expect((await stage.ann.post(`/events/${id}/cancel`).expect(200)).body).toEqual(cancelled);
    const meanwhile = await book(bob, { roomId: alder, ...morning });
    expect((await stage.ann.post(`/events/${id}/restore`).expect(409)).body.dates).toMatchObject([{ roomId: alder }]);
    await take(bob, meanwhile.id, 'cancel');
    const restored = (await stage.ann.post(`/events/${id}/restore`).expect(200)).body;
    expect(statusesOf(restored.parts)).toEqual(Array(3).fill('confirmed'));
    expect(await historyOf(await chain.elsewhere(), `${id}-2`)).toMatchObject(
      ['RoomBooked', 'BookingCancelled', 'BookingRestored'].map((step) => ({
        step,
        actor: { id: stage.users.ann.id },
      })),
    );
  });

  test('if any part is refused none is booked, and the refusal and the preview name each', async () => {
    const rooms = { free: {}, taken: {}, asks: { policy: { approval: true } } };
    const { hotelId, free, taken, asks } = await stage.hotel(rooms);
    const { id } = await book(stage.ann, { roomId: taken, ...morning });
    const parts = [
      ...inEach([free, taken]),
      ...inEach([asks], day('09:15', '10:00')),
      ...inEach([free], day('09:30', '11:00')),
    ];
    const preview = async (some: object[]) => (await stage.ann.post('/events/preview').send({ parts: some })).body;

    const [{ problem, blocked }, { body }] = [await preview(parts), await askForEvent(stage.ann, parts).expect(409)];

    for (const dates of [blocked, body.dates]) {
      expect(dates).toMatchObject([
        { bookingId: expect.stringMatching(/-2$/), code: 'room-taken', clash: { bookingId: id } },
        { bookingId: expect.stringMatching(/-3$/), code: 'needs-approval' },
        { bookingId: expect.stringMatching(/-4$/), detail: expect.stringContaining('its own parts') },
      ]);
    }
    expect(body.detail).toContain(`3 bookings, the first of them in "taken" at ${day.date} 09:00`);
    expect(problem.detail).toBe(body.detail);
    expect(await preview(inEach([free]))).toEqual({ problem: null, blocked: [] });
    expect(await listed(await chain.elsewhere(), '/bookings', { hotelId, status: 'all' })).toEqual([id]);
  });

  test('a held event is confirmed whole, and what was changed on one part stays so', async () => {
    const { alder, birch, cedar } = await stage.hotel({ alder: {}, birch: {}, cedar: {} });
    const { ann } = stage;
    const { id, status } = await bookEvent(ann, inEach([alder, birch]), { holdUntil: `${dayIn(2).date}T12:00` });
    const change = (changes: object) => ann.patch(`/events/${id}`).send(changes);

    const holdUntil = `${dayIn(3).date}T12:00`;
    const longer: EventView = (await change({ holdUntil }).expect(200)).body;
    await ann.patch(`/bookings/${id}-1`).send({ roomId: cedar, title: 'Workshop' }).expect(200);
    const renamed = await change({ title: 'Congress' }).set('if-match', '"2"').expect(200);

    expect([status, ...longer.parts.map((part) => part.holdUntil?.slice(0, 16))]).toEqual([
      'held',
      holdUntil,
      holdUntil,
    ]);
    expect(renamed.body).toMatchObject({ title: 'Congress', parts: [{ title: 'Workshop' }, { title: 'Congress' }] });
    expect(renamed.get('etag')).toBe('"3"');
    expect(await problemOf(change({ title: 'Late' }).set('if-match', '"2"'))).toBe('412 stale-version');
    expect((await ann.post(`/events/${id}/confirm`).expect(200)).body.parts).toMatchObject(
      [cedar, birch].map((roomId) => ({ roomId, status: 'confirmed' })),
    );
  });

  test("a shift keeps each hotel's time of day across a clock change, and is retried only once", async () => {
    const { alder } = await stage.hotel({ alder: {} });
    const { kiri } = await stage.hotel({ kiri: {} }, { timeZone: 'Asia/Tokyo' });
    const parts = [
      ...inEach([kiri, alder], on('03-25', '09:00', '10:00')),
      ...inEach([alder], on('04-01', '09:00', '10:00')),
    ];
    const { id } = await bookEvent(stage.ann, parts);
    const shift = (ann = stage.ann) =>
      ann
        .patch(`/events/${id}`)
        .set('idempotency-key', id)
        .send({ shiftMinutes: 7 * 1440 })
        .expect(200);

    const shifted: EventView = (await shift()).body;

    expect(shifted.parts.map(({ start }) => start)).toEqual(
      ['04-01T09:00:00+09:00', '04-01T09:00:00+02:00', '04-08T09:00:00+02:00'].map((time) => `${YEAR}-${time}`),
    );
    expect((await shift(await chain.elsewhere(stage.users.ann))).body).toEqual(shifted);
    await book(stage.bob, { roomId: kiri, ...on('04-01', '10:00', '11:00') });
    expect(await problemOf(stage.ann.patch(`/events/${id}`).send({ shiftMinutes: 30 }))).toBe('409 room-taken');
    expect(when(await read(stage.ann, `${id}-3`))).toBe('04-08 09:00–10:00');
  });

  test('the status URL gives the answer that the write had', async () => {
    const { alder, birch } = await stage.hotel({ alder: {}, birch: {} });
    const booked = await bookEvent(stage.ann, inEach([alder, birch]));
    const { body: cancelled } = await stage.ann.delete(`/events/${booked.id}`).expect(200);
    const ann = await chain.elsewhere(stage.users.ann);

    const answers = [];
    for (const { command } of await chain.system.decisions()) {
      if (command?.actor === stage.users.ann.id && 'roomId' in command.request && command.request.roomId === alder)
        answers.push(await ann.get(`/requests/${command.id}`));
    }

    expect(answers.map(({ status, body }) => [status, body])).toEqual([
      [201, booked],
      [200, cancelled],
    ]);
  });

  test('all of FOSDEM 2025 is booked, shifted and cancelled as one event', async (context) => {
    if (!folder && process.env.CI === 'true') throw new Error(NO_DATA);
    if (!folder) return context.skip(NO_DATA);
    const text = await readFile(join(folder, 'schedules', 'fosdem-2025.csv'), 'utf8');
    const rows = parse<Record<'room' | 'start' | 'end' | 'title', string>>(text, { columns: true });
    const names = [...new Set(rows.map(({ room }) => room))];
    const rooms = await stage.hotel(Object.fromEntries(names.map((name, n) => [n, { name }])));
    const later = (time: string) => time.replace('2025', String(YEAR));
    const parts = rows.map(({ room, start, end, title }) => ({
      roomId: rooms[names.indexOf(room)],
      start: later(start),
      end: later(end),
      title,
    }));
    const { admin, system } = chain;
    const answer = async (request: Parameters<typeof finalAnswer>[1]): Promise<EventView> =>
      (await finalAnswer(system.sites[0], request)).body;

    const event = await answer(askForEvent(admin, parts));

    expect(event.parts, JSON.stringify(event).slice(0, 500)).toHaveLength(1105);
    const titles = new Map(event.parts.map(({ id, title }) => [id, title]));
    expect(rows.map((_, n) => titles.get(`${event.id}-${n + 1}`))).toEqual(rows.map(({ title }) => title.trim()));
    const shifted = await answer(admin.patch(`/events/${event.id}`).send({ shiftMinutes: 30 }));
    expect(roomsOf(shifted.parts)).toEqual(roomsOf(event.parts));
    expect((await (await chain.elsewhere()).get(`/events/${event.id}`)).body).toEqual(shifted);
    expect((await answer(admin.delete(`/events/${event.id}`))).status).toBe('cancelled');
    expect(await listed(admin, '/bookings', { hotelId: rooms.hotelId })).toEqual([]);
  });
});
