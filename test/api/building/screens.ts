import { display } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { between } from '../../system/times.js';
import { book, historyOf, problemOf, read, take, type Chain } from '../hotel-chain.js';
import { addScreen, pairTablet } from './tablet.js';

export function screens(chain: Chain) {
  test('a code works once, however it is typed, and its token only for the screen until it is revoked', async () => {
    const { id, code } = await addScreen(chain.system, { roomId: 'alder' });
    const pair = (typed: string) => chain.otherSite.anonymous.post('/screens/pair').send({ code: typed });

    const { token } = (await pair(` ${code.toLowerCase().replace('-', ' ')} `).expect(200)).body;

    expect(await problemOf(pair(code))).toBe('410 code-spent');
    const tablet = chain.otherSite.as(token);
    expect(display.parse((await tablet.get('/screen').expect(200)).body).door).toMatchObject({ roomId: 'alder' });
    expect(await problemOf(tablet.get('/bookings'))).toBe('401 not-signed-in');
    expect(await problemOf(tablet.post('/screen/walk-in').send({ visitor: { name: 'Bo' } }))).toBe('403 forbidden');
    await chain.admin.delete(`/screens/${id}`).expect(200);
    await chain.system.caughtUp();
    expect(await problemOf(tablet.get('/screen'))).toBe('401 not-paired');
  });

  test('a sign is pushed what is on, with nothing of a private meeting, until it is revoked', async () => {
    const [roomId, owner] = [await chain.room(), await chain.user('member')];
    const hall = await chain.room({ sections: [roomId] });
    const sign = await pairTablet(chain.system, { roomId });
    using stream = await sign.watch();
    const titles = () => stream.shown()?.door?.meetings.map(({ title, isOwn }) => [title, isOwn]);

    const secret = { title: 'Project Heron', note: 'severance terms', customer: { name: 'Mei Tan' }, private: true };
    await book(owner.agent, { roomId, ...between(-5, 30), ...secret });
    const gala = await book(chain.admin, { roomId: hall, ...between(60, 90), title: 'Gala' });

    await expect.poll(titles).toEqual([
      [null, true],
      ['Gala', false],
    ]);
    expect(JSON.stringify(stream.events)).not.toMatch(new RegExp(`Heron|severance|Mei|${owner.name}|"${owner.id}"`));
    await chain.admin
      .patch(`/bookings/${gala.id}`)
      .send({ roomId: await chain.room() })
      .expect(200);
    await expect.poll(titles).toEqual([[null, true]]);
    await chain.admin.delete(`/screens/${sign.id}`).expect(200);
    expect(await stream.ended).toBe('finished');
  });

  test('a sign books, extends and ends in its own room, and checks in', async () => {
    const [roomId, other] = [await chain.room({ policy: { bookingsPerDay: 1 } }), await chain.room()];
    const [next, elsewhere] = [
      await book(chain.admin, { roomId, ...between(25, 60) }),
      await book(chain.admin, { roomId: other, ...between(-5, 60) }),
    ];
    const sign = await pairTablet(chain.system, { roomId, name: 'By the lift' });
    const step = (id: string, what: string, body?: object) =>
      sign.agent.post(`/screen/bookings/${id}/${what}`).send(body);

    const tooLong = await sign.agent.post('/screen/bookings').send({ minutes: 60 });
    const [{ id }] = (await sign.agent.post('/screen/bookings').send({ minutes: 10 }).expect(201)).body.door.meetings;

    expect([await problemOf(tooLong), tooLong.body.alternatives]).toEqual(['409 room-taken', undefined]);
    await step(id, 'extend', { minutes: 5 }).expect(200);
    await step(id, 'end').expect(200);
    await step(next.id, 'check-in').expect(200);
    expect(await problemOf(step(next.id, 'end'))).toBe('404 booking-not-found');
    expect(await problemOf(step(elsewhere.id, 'end'))).toBe('404 booking-not-found');
    await chain.system.caughtUp();
    expect((await historyOf(chain.admin, id)).map(({ step: type, actor }) => `${type} ${actor?.name}`)).toEqual([
      'RoomBooked By the lift',
      'BookingExtended By the lift',
      'EndedEarly By the lift',
    ]);
    expect(await read(chain.admin, next.id)).toHaveProperty('checkedInAt');
  });

  test.each([{ approval: true }, { noticeMinutes: 60 }])('a room with %j is not booked at its door', async (policy) => {
    const sign = await pairTablet(chain.system, { roomId: await chain.room({ policy }) });

    expect((await sign.agent.get('/screen')).body.door.bookable).toBe(false);
    expect(await problemOf(sign.agent.post('/screen/bookings').send({ minutes: 30 }))).toBe('403 forbidden');
  });

  test("a lobby board lists its hotel's public events", async () => {
    await chain.system.addHotel('lobby', ['l1', 'l2', 'l3', 'l4']);
    const board = await pairTablet(chain.system, { kind: 'lobby', hotelId: 'lobby' });
    using stream = await board.watch();

    await book(chain.admin, { roomId: 'l1', ...between(-5, 60), title: 'Private', private: true });
    await book(chain.admin, { roomId: 'l2', ...between(5, 60), title: 'Option', holdUntil: between(0, 4).end });
    await take(chain.admin, (await book(chain.admin, { roomId: 'l3', ...between(-5, 60), title: 'Off' })).id, 'cancel');
    await book(chain.admin, { roomId: 'l4', ...between(-5, 60), title: 'Trade fair', customer: { name: 'Mei Tan' } });

    await expect.poll(() => stream.shown()?.lobby?.events).toMatchObject([{ title: 'Trade fair', roomId: 'l4' }]);
    expect(JSON.stringify(stream.events)).not.toMatch(/Private|Option|Mei/);
  });

  test('at a site that is cut off a sign says so and checks in, and a kiosk signs in', async () => {
    const roomId = await chain.room();
    const { id } = await book(chain.admin, { roomId, ...between(-5, 60) });
    const [sign, kiosk] = [
      await pairTablet(chain.system, { roomId }),
      await pairTablet(chain.system, { kind: 'kiosk' }),
    ];
    await chain.otherSite.cutOff();

    using stream = await sign.watch();
    const checkedIn = await sign.agent.post(`/screen/bookings/${id}/check-in`).expect(200);
    const { body: badge } = await kiosk.agent
      .post('/screen/walk-in')
      .send({ visitor: { name: 'Di Walks' } })
      .expect(201);

    await expect.poll(() => stream.pulse()).toHaveProperty('cutOffSince');
    expect(checkedIn.body.door.meetings).toMatchObject([{ checkedIn: true }]);
    expect(await problemOf(sign.agent.post('/screen/bookings').send({ minutes: 30 }))).toBe('503 cut-off');
    await chain.otherSite.reconnect();
    await chain.system.caughtUp();
    expect(await read(chain.admin, id)).toHaveProperty('checkedInAt');
    expect((await chain.admin.get(`/visits/${badge.pass.split('.')[1]}`)).body).toMatchObject({
      status: 'arrived',
      visitor: { name: 'Di Walks' },
    });
  });
}
