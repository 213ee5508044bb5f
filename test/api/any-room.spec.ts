import { expect, test } from 'vitest';
import type { Agent } from '../system/site-handle.js';
import { day, morning, roomsOf, useOwnHotels } from './across-rooms.js';
import { book, historyOf, onBothLogs, problemOf, take } from './hotel-chain.js';

const askForAny = (agent: Agent, fields: object) =>
  agent.post('/bookings/any').send({ title: 'Anywhere', ...morning, ...fields });

onBothLogs((chain) => {
  const stage = useOwnHotels(chain);

  test('the fewest seats go first, a plain room before a section, and a room that needs approval last', async () => {
    const { hotelId, asks, a, plain, large } = await stage.hotel({
      tiny: { capacity: 3 },
      asks: { capacity: 4, policy: { approval: true } },
      a: {},
      hall: { sections: ['a'], capacity: 20 },
      plain: {},
      large: { capacity: 40 },
    });

    const answers = [];
    for (let n = 0; n < 4; n++) answers.push((await askForAny(stage.ann, { hotelId, attendees: 4 }).expect(201)).body);

    expect(roomsOf(answers)).toEqual([plain, a, large, asks]);
    expect(answers[3].status).toBe('requested');
    expect(await historyOf(stage.bob, answers[0].id)).toMatchObject([{ step: 'RoomBooked', roomId: plain }]);
    for (const { id } of answers) expect((await take(stage.ann, id, 'cancel')).status).toBe('cancelled');
  });

  test('it keeps to the type, the amenities and the seats of the layout, and says if there is no such room', async () => {
    await chain.admin.post('/room-types').send({ id: 'studio', name: 'Studio' }).expect(201);
    const { hotelId, studio, piano, theatre } = await stage.hotel({
      small: { capacity: 2 },
      studio: { typeId: 'studio' },
      piano: { amenities: ['Piano'] },
      theatre: { layouts: { theatre: { capacity: 50 } } },
    });
    const ask = (kind: object) => askForAny(stage.bob, { hotelId, ...kind });

    const kinds = [{ typeId: 'studio' }, { amenities: ['piano'] }, { layout: 'theatre', capacity: 50 }];
    expect(roomsOf(await Promise.all(kinds.map(async (kind) => (await ask(kind)).body)))).toEqual([
      studio,
      piano,
      theatre,
    ]);
    for (const [kind, problem] of [
      [{ typeId: 'studio' }, '409 room-taken'],
      [{ capacity: 11 }, '422 no-such-room'],
      [{ amenities: ['Harp'] }, '422 no-such-room'],
      [{ typeId: 'cave' }, '404 room-type-not-found'],
      [{ hotelId: 'nowhere' }, '404 hotel-not-found'],
      [{ roomId: studio }, '400 invalid-request'],
      [{ rrule: 'FREQ=DAILY' }, '400 invalid-request'],
      [day('11:00', '10:00'), '422 empty-period'],
      [{ paid: true }, '403 forbidden'],
    ] as const) {
      expect(await problemOf(ask(kind)), JSON.stringify(kind)).toBe(problem);
    }
    expect(await problemOf(askForAny((await chain.user('desk')).agent, { hotelId }))).toBe('403 forbidden');
  });

  test('a retry gets the room that it got before, whether others are free or none', async () => {
    const { hotelId, small, large } = await stage.hotel({ small: { capacity: 2 }, large: {} });
    const retry = (agent: Agent, fields = {}) => askForAny(agent, { hotelId, ...fields }).set('idempotency-key', 'any');

    const { body: first } = await retry(stage.ann).expect(201);

    expect(first.roomId).toBe(small);
    expect((await retry(await chain.elsewhere(stage.users.ann)).expect(201)).body).toEqual(first);
    await book(stage.ann, { roomId: large, ...morning });
    expect((await retry(stage.ann).expect(201)).body).toEqual(first);
    expect(await problemOf(retry(stage.ann, day('12:00', '13:00')))).toBe('422 idempotency-key-reused');
  });

  test('a refusal names what really stands in the way, and not what is wrong with the best room', async () => {
    const { hotelId, taken, free } = await stage.hotel(
      { forStaff: { capacity: 2, policy: { bookableBy: 'desk' } }, taken: { capacity: 4 }, free: {} },
      { equipment: [{ id: 'projector', name: 'Projector', count: 1 }] },
    );
    const equipment = [{ id: 'projector', count: 1 }];
    await book(stage.ann, { roomId: taken, ...morning, equipment });

    expect(await problemOf(askForAny(stage.ann, { hotelId, equipment }))).toBe('409 equipment-short');
    await book(stage.ann, { roomId: free, ...morning });
    const { body } = await askForAny(stage.ann, { hotelId }).expect(409);
    expect(body).toMatchObject({ code: 'room-taken', detail: 'No such room is free at that time.' });
    expect(roomsOf(body.alternatives)).toEqual([taken, taken]);
  });
});
