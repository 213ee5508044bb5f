import { relocationView } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { askFor, book, bookingsOf, dayIn, historyOf, onBothLogs, problemOf, read } from './hotel-chain.js';
import { ownHotel } from './own-hotel.js';
import { apply, planFor, REASON } from './relocating.js';

const day = dayIn(10);
const morning = day('09:00', '11:00');
const board = { title: 'Board', ...morning, importance: 'top' };

onBothLogs((chain) => {
  /** Two meetings in Oak, and the plan that moves them to Elm. */
  async function crowded() {
    const hotel = await ownHotel(chain, { oak: { amenities: ['Piano'] }, elm: { amenities: ['Piano'] } });
    const roomId = hotel.oak;
    const first = await book(chain.admin, { roomId, title: 'First', ...day('09:00', '10:00') });
    const second = await book(chain.admin, { roomId, title: 'Second', ...day('10:00', '11:00') });
    const plan = await planFor(chain.admin, { roomId, ...morning, importance: 'top' });
    const titlesIn = async (id: string) => (await bookingsOf(chain.admin, { roomId: id })).map(({ title }) => title);
    return { ...hotel, first, second, plan, titlesIn };
  }
  type Crowded = Awaited<ReturnType<typeof crowded>>;

  test('the newcomer gets the room, and only the organiser and the staff are told why', async () => {
    const { hotelId, oak, elm } = await ownHotel(chain, { oak: {}, elm: {} });
    const [manager, organiser, other] = [
      await chain.user('manager', hotelId),
      await chain.user('member', hotelId),
      await chain.user('member', hotelId),
    ];
    const { id } = await book(organiser.agent, { roomId: oak, ...morning, title: 'Appraisal', private: true });
    await chain.system.caughtUp();
    using told = await chain.otherSite.stream({ hotelId }, organiser);
    using overheard = await chain.otherSite.stream({ hotelId }, other);

    const plan = await planFor(manager.agent, { roomId: oak, ...morning, importance: 'top' });
    const { body } = await apply(chain.otherSite.as(manager.token), oak, plan, board).expect(201);

    expect(relocationView.parse(body)).toMatchObject({
      booking: { roomId: oak, title: 'Board', status: 'confirmed', importance: 'top' },
      moved: [{ id, roomId: elm, title: 'Appraisal', version: 2 }],
    });
    const step = { type: 'booking.changed', step: 'Relocated', roomId: elm, was: { roomId: oak }, reason: REASON };
    await expect.poll(() => told.events.find(({ data }) => data.bookingId === id)?.data).toMatchObject(step);
    expect((await historyOf(await chain.elsewhere(organiser), id)).at(-1)).toMatchObject(step);
    await expect.poll(() => overheard.events).toHaveLength(2);
    const seen = [overheard.events, await chain.otherSite.as(other.token).get(`/bookings/${id}/history`)];
    expect(JSON.stringify(seen)).not.toMatch(new RegExp(`Appraisal|${REASON}`));
  });

  test.each([
    ['with a newcomer', board, 201],
    ['for repairs', undefined, 200],
  ])('a retry and the status URL give the first answer, %s', async (_, booking, status) => {
    const { oak, elm, plan } = await crowded();
    const key = { 'Idempotency-Key': oak };
    const { body } = await apply(chain.admin, oak, plan, booking).set(key).expect(status);
    await chain.admin
      .patch(`/rooms/${oak}`)
      .send({ amenities: ['Organ'] })
      .expect(200);

    const retry = await apply(await chain.elsewhere(), oak, plan, booking).set(key);

    expect(body).toMatchObject({
      booking: booking ? { title: 'Board' } : null,
      moved: [{ roomId: elm }, { roomId: elm }],
    });
    expect([retry.status, retry.body]).toEqual([status, body]);
    const commands = (await chain.system.decisions()).flatMap(({ command }) => (command?.remember ? [command] : []));
    const sent = commands.find(({ request }) => 'roomId' in request && request.roomId === oak);
    await chain.admin.get(`/requests/${sent?.id}`).expect(status, body);
  });

  const changes: [string, string, (hotel: Crowded) => PromiseLike<unknown>][] = [
    [
      'a booking changes',
      '412 stale-version',
      ({ second }) => chain.admin.patch(`/bookings/${second.id}`).send({ attendees: 3 }).expect(200),
    ],
    [
      'the new room is taken',
      '409 room-taken',
      ({ elm }) => book(chain.admin, { roomId: elm, ...day('10:30', '11:00') }),
    ],
    [
      'the new room shrinks',
      '422 too-many-people',
      ({ elm }) => chain.admin.patch(`/rooms/${elm}`).send({ capacity: 4 }).expect(200),
    ],
    [
      'the new room loses an amenity',
      '409 amenities-missing',
      ({ elm }) => chain.admin.patch(`/rooms/${elm}`).send({ amenities: [] }).expect(200),
    ],
    [
      'another booking comes in the way',
      '409 room-taken',
      ({ oak }) => book(chain.admin, { roomId: oak, ...day('11:00', '12:00') }),
    ],
  ];
  test.each(changes)('nothing of a plan is applied after %s', async (_, problem, change) => {
    const hotel = await crowded();
    await change(hotel);

    const applied = apply(await chain.elsewhere(), hotel.oak, hotel.plan, { ...board, ...day('09:00', '12:00') });

    expect(await problemOf(applied)).toBe(problem);
    await chain.system.caughtUp();
    expect(await hotel.titlesIn(hotel.oak)).toEqual(expect.arrayContaining(['First', 'Second']));
    expect(await hotel.titlesIn(hotel.oak)).not.toContain('Board');
  });

  test('of two managers with one plan, and a booking of the new room, exactly one wins', async () => {
    const { oak, elm, plan, titlesIn } = await crowded();
    const there = await chain.elsewhere();

    const answers = await Promise.all([
      apply(chain.admin, oak, plan, board),
      apply(there, oak, plan, board),
      askFor(there, { roomId: elm, ...morning }),
    ]);

    await chain.system.caughtUp();
    expect(answers.filter(({ status }) => status === 201)).toHaveLength(1);
    const [moved, left] = [['First', 'Second'], answers[2].status === 201];
    expect([await titlesIn(oak), await titlesIn(elm)]).toEqual(left ? [moved, ['Review']] : [['Board'], moved]);
  });

  test('a date of a series moves alone, and can be moved again', async () => {
    const { oak, elm } = await ownHotel(chain, { oak: {}, elm: {}, ash: { capacity: 20 } });
    const { id } = await book(chain.admin, { roomId: oak, ...morning, rrule: 'FREQ=DAILY;COUNT=2' });

    for (const roomId of [oak, elm])
      await apply(chain.admin, roomId, await planFor(chain.admin, { roomId, ...morning })).expect(200);

    expect(await read(chain.admin, `${id}-1`)).toMatchObject({ roomId: oak, version: 3 });
    expect(await read(chain.admin, `${id}-2`)).toMatchObject({ roomId: oak, version: 1 });
  });

  test('the newcomer must be more important, and keep to the policy unless that is set aside', async () => {
    const { oak, plan } = await crowded();
    const crowd = { ...board, attendees: 11 };

    expect(await problemOf(apply(chain.admin, oak, plan, { ...board, importance: undefined }))).toBe('409 must-stay');
    expect(await problemOf(apply(chain.admin, oak, plan, crowd))).toBe('422 too-many-people');
    const { body } = await apply(chain.admin, oak, plan, { ...crowd, override: true }).expect(201);
    expect(body.booking.overrode).toEqual(['too-many-people']);
  });

  test('only a manager of the hotel plans and moves, and only within it', async () => {
    const { hotelId, oak, elm, first, plan } = await crowded();
    const [clerk, stranger] = [await chain.user('desk', hotelId), await chain.user('manager')];
    const move = { bookingId: first.id, version: 1, toRoomId: elm };
    const send = (fields: object) =>
      problemOf(chain.admin.post('/relocations').send({ roomId: oak, reason: REASON, moves: [move], ...fields }));

    for (const { agent } of [clerk, stranger]) {
      await agent
        .post('/relocations/preview')
        .send({ roomId: oak, ...morning })
        .expect(403);
      for (const roomId of [oak, 'alder']) await apply(agent, roomId, plan).expect(403);
    }
    expect(await send({ roomId: 'alder' })).toBe('422 other-hotel');
    expect(await send({ moves: [{ ...move, toRoomId: 'alder' }] })).toBe('422 other-hotel');
    expect(await send({ moves: [{ ...move, toRoomId: oak }] })).toBe('422 same-room');
    expect(await send({ moves: [{ ...move, toRoomId: 'nowhere' }] })).toBe('404 room-not-found');
    expect(await send({ moves: [{ ...move, bookingId: 'A999999' }] })).toBe('404 booking-not-found');
    for (const fields of [{ moves: [move, move] }, { moves: [] }, { reason: '' }])
      expect(await send(fields)).toBe('400 invalid-request');
  });
});
