import { describe, expect, test } from 'vitest';
import { book, dayIn, listed, onBothLogs, problemOf, take, useHotelChain, useStaff } from './hotel-chain.js';
import { ownHotel } from './own-hotel.js';
import { inboxOf, ofRoom, sorted, subscribe, toldIn } from './watching.js';

const day = dayIn(10);
const slot = day('09:00', '11:00');

onBothLogs((chain) => {
  test('each topic hears of its own bookings from its answer on, at any site', async () => {
    await chain.admin.post('/room-types').send({ id: 'suite', name: 'Suite' }).expect(201);
    const { hotelId, oak, elm } = await ownHotel(chain, { oak: { typeId: 'suite' }, elm: {} });
    const early = await book(chain.admin, { roomId: elm, ...slot });
    const topics = [
      { kind: 'hotel', id: hotelId },
      { kind: 'room-type', id: 'suite' },
      { kind: 'room', id: elm },
      { kind: 'booking', id: early.id.toLowerCase() },
      { kind: 'mine' },
    ] as const;
    const users = await Promise.all(topics.map(() => chain.user('member', hotelId)));
    for (const [index, topic] of topics.entries()) await subscribe(chain.otherSite.as(users[index]!.token), { topic });

    const suite = await book(users[4]!.agent, { roomId: oak, ...slot });
    await book(chain.admin, { roomId: await chain.room(), ...slot });
    await take(chain.admin, early.id, 'cancel');
    await sorted(chain.system);

    const [booked, cancelled] = [`RoomBooked ${suite.id}`, `BookingCancelled ${early.id}`];
    const heard = await Promise.all(users.map(async ({ agent }) => toldIn(await inboxOf(agent)).sort()));
    expect(heard).toEqual([[cancelled, booked], [booked], [cancelled], [cancelled], [booked]]);
    expect(await inboxOf(chain.otherSite.as(users[0]!.token))).toEqual(await inboxOf(users[0]!.agent));
  });

  test('"a cancellation at this hotel of a room for 50 or more, next week"', async () => {
    const { hotelId, large, small } = await ownHotel(chain, { large: { capacity: 50 }, small: { capacity: 49 } });
    const { agent } = await chain.user('member', hotelId);
    const time = { overlaps: { start: dayIn(7).date, end: dayIn(14).date } };
    const filter = { type: 'booking.cancelled', hotelId, capacity: { gte: 50 }, time } as const;
    const { id } = await subscribe(agent, { name: 'Large rooms', filter });

    const wishes = [
      { roomId: small, ...slot },
      { roomId: large, ...dayIn(14)('00:00', '01:00') },
      { roomId: large, ...slot },
    ];
    const bookings = await Promise.all(wishes.map((wish) => book(chain.admin, wish)));
    for (const booking of bookings) await take(chain.admin, booking.id, 'cancel');
    await sorted(chain.system);

    expect(await inboxOf(agent)).toMatchObject([
      {
        kind: 'step',
        read: false,
        subscription: { id, name: 'Large rooms' },
        notice: { bookingId: bookings[2]!.id, capacity: 50 },
      },
    ]);
  });

  test('a search that found nothing tells once of the room that comes free, and ends', async () => {
    const { hotelId, large, small } = await ownHotel(chain, {
      large: { capacity: 50, teardownMinutes: 30 },
      small: {},
    });
    const { agent } = await chain.user('member', hotelId);
    const [before, during, other] = [
      await book(chain.admin, { roomId: large, ...day('07:00', '08:45') }),
      await book(chain.admin, { roomId: large, ...day('10:00', '12:00') }),
      await book(chain.admin, { roomId: small, ...slot }),
    ];
    const { id } = await subscribe(agent, { vacancy: { ...slot, hotelId, capacity: 20 } });

    for (const booking of [other, during]) await take(chain.admin, booking.id, 'cancel');
    await sorted(chain.system);
    expect(await inboxOf(agent)).toEqual([]);
    await chain.admin
      .patch(`/bookings/${before.id}`)
      .send({ end: `${day.date}T08:30` })
      .expect(200);
    await sorted(chain.system);
    await take(chain.admin, before.id, 'cancel');
    await sorted(chain.system);

    const start = expect.stringContaining(slot.start);
    expect(await inboxOf(agent)).toMatchObject([{ kind: 'vacancy', vacancy: { roomId: large, start } }]);
    expect((await agent.get(`/subscriptions/${id}`)).body.ended).toBe('done');
    expect(await listed(agent, '/subscriptions')).toEqual([]);
  });
});

describe('on one log', () => {
  const chain = useHotelChain();
  const users = useStaff(chain);

  test('a filter cannot probe what its subscriber may not see', async () => {
    const roomId = await chain.room();
    const [member, clerk, stranger] = await Promise.all([
      chain.user('member'),
      chain.user('desk'),
      chain.user('desk', 'tokyo'),
    ]);
    const probes = [
      { title: { prefix: 'project h' } },
      { title: { ne: 'Lunch' } },
      { customer: 'Ada Example' },
      { userId: users.ann.id },
    ];
    for (const { agent } of [member, clerk, stranger]) {
      for (const probe of probes) await subscribe(agent, { filter: { ...probe, roomId: { prefix: roomId } } });
    }

    const customer = { name: 'Ada Example' };
    const { id } = await book(users.ann.agent, { roomId, ...slot, title: 'Project Heron', private: true, customer });
    await sorted(chain.system);

    expect(toldIn(await inboxOf(clerk.agent))).toEqual([`RoomBooked ${id}`]);
    for (const { agent } of [member, stranger]) {
      expect([await inboxOf(agent), (await agent.get('/inbox/unread')).body.count]).toEqual([[], 0]);
    }
  });

  test('the inbox follows today’s privacy and today’s roles', async () => {
    const roomId = await chain.room();
    const [byTitle, byRoom] = await Promise.all([chain.user('member'), chain.user('member')]);
    await subscribe(byTitle.agent, { filter: { title: 'Project Wren' } });
    await subscribe(byRoom.agent, { ...ofRoom(roomId), filter: { step: 'RoomBooked' } });
    const { id } = await book(users.ann.agent, { roomId, ...slot, title: 'Project Wren' });
    await sorted(chain.system);
    expect(await inboxOf(byTitle.agent)).toHaveLength(1);

    await users.ann.agent.patch(`/bookings/${id}`).send({ private: true }).expect(200);
    await sorted(chain.system);

    expect([await inboxOf(byTitle.agent), (await byTitle.agent.get('/inbox/unread')).body.count]).toEqual([[], 0]);
    expect(await inboxOf(byRoom.agent)).toMatchObject([{ notice: { title: null, bookedBy: null, actor: null } }]);
    await chain.admin
      .patch(`/users/${byRoom.id}`)
      .send({ roles: [{ role: 'member', hotelId: 'tokyo' }] })
      .expect(200);
    expect([await inboxOf(byRoom.agent), (await byRoom.agent.get('/inbox/unread')).body.count]).toEqual([[], 0]);
  });

  test('a step is heard of once, however many subscriptions and dates it has, and a draft not at all', async () => {
    const roomId = await chain.room();
    const { agent } = await chain.user('member');
    await subscribe(agent, ofRoom(roomId));
    await subscribe(agent, { filter: { roomId, minutes: { gte: 60 } } });

    await users.desk.agent.put(`/rooms/${roomId}/draft`).send(slot).expect(200);
    await book(users.desk.agent, { roomId, ...slot, rrule: 'FREQ=WEEKLY;COUNT=52' });
    await sorted(chain.system);

    expect(await inboxOf(agent)).toMatchObject([{ notice: { step: 'RoomBooked' }, more: 51 }]);
  });

  test('without a subscription, one hears of what others do to one’s bookings', async () => {
    const roomId = await chain.room();
    const [first, second] = await Promise.all([chain.user('member'), chain.user('member')]);
    const taken = await book(first.agent, { roomId, ...slot });
    const entry = await book(second.agent, { roomId, ...slot, waitlist: true });

    await take(users.desk.agent, taken.id, 'cancel');
    await sorted(chain.system);

    expect(toldIn(await inboxOf(first.agent))).toEqual([`BookingCancelled ${taken.id}`]);
    expect(await inboxOf(second.agent, { subscriptionId: 'own' })).toMatchObject([
      { subscription: null, notice: { step: 'SlotOffered', bookingId: entry.id, actor: null } },
    ]);
  });

  test('items are read one by one or all at once, at any site, and newer ones stay unread', async () => {
    const roomId = await chain.room();
    const user = await chain.user('member');
    const { id } = await subscribe(user.agent, ofRoom(roomId));
    const bookAt = (hour: number) => book(chain.admin, { roomId, ...day(`${hour}:00`, `${hour}:30`) });
    for (const hour of [10, 11, 12]) await bookAt(hour);
    await sorted(chain.system);
    const items = await inboxOf(user.agent, { limit: 2 });

    const { body: unread } = await user.agent
      .post('/inbox/read')
      .send({ ids: [items[1]!.id] })
      .expect(200);
    expect(unread).toMatchObject({ count: 2, counts: { [id]: 2 } });
    expect((await inboxOf(await chain.elsewhere(user))).map(({ read }) => read)).toEqual([false, true, false]);
    const latest = await bookAt(13);
    await sorted(chain.system);
    await user.agent.post('/inbox/read').send({ through: unread.through }).expect(200);

    expect(toldIn(await inboxOf(await chain.elsewhere(user), { unread: 'true' }))).toEqual([`RoomBooked ${latest.id}`]);
    expect(await inboxOf(user.agent, { unread: 'false' })).toHaveLength(3);
  });

  test('a subscription is paused, changed and ended by its user alone, and its items stay', async () => {
    const [oak, elm] = [await chain.room(), await chain.room()];
    const { agent } = await chain.user('member');
    const key = { 'Idempotency-Key': 'watch' };
    const { body: made } = await agent.post('/subscriptions').set(key).send(ofRoom(oak)).expect(201);
    const path = `/subscriptions/${made.id}`;
    const bookBoth = async (hour: number) => {
      const both = await Promise.all(
        [oak, elm].map((roomId) => book(chain.admin, { roomId, ...day(`${hour}:00`, `${hour}:30`) })),
      );
      await sorted(chain.system);
      return both.map(({ id }) => `RoomBooked ${id}`);
    };

    const [inOak] = await bookBoth(10);
    expect((await agent.post('/subscriptions').set(key).send(ofRoom(oak))).body).toEqual(made);
    await agent
      .put(path)
      .send({ ...ofRoom(oak), channels: [] })
      .expect(200);
    await bookBoth(11);
    expect(await problemOf(agent.put(path).set('If-Match', '"1"').send(ofRoom(elm)))).toBe('412 stale-version');
    await agent.put(path).set('If-Match', '"2"').send(ofRoom(elm)).expect(200);
    const [, inElm] = await bookBoth(12);
    expect(await listed(agent, '/subscriptions', { topic: 'room', topicId: elm })).toEqual([made.id]);
    for (const attempt of [chain.admin.get(path), chain.admin.put(path).send({}), chain.admin.delete(path)]) {
      expect(await problemOf(attempt)).toBe('404 subscription-not-found');
    }
    await agent.delete(path).expect(200);
    await bookBoth(13);

    expect(toldIn(await inboxOf(agent))).toEqual([inOak, inElm]);
  });

  test('a search hears of a room that is added, or that is free already', async () => {
    const { hotelId, small } = await ownHotel(chain, { small: {} });
    const { agent } = await chain.user('member', hotelId);
    await subscribe(agent, { vacancy: { ...slot, capacity: 200 } });
    await subscribe(agent, { vacancy: slot });
    await sorted(chain.system);

    const hall = await chain.room({ hotelId, capacity: 200 });
    await sorted(chain.system);

    expect((await inboxOf(agent)).map(({ vacancy }) => vacancy?.roomId)).toEqual([small, hall]);
  });

  test.each([
    [{ topic: { kind: 'room', id: 'nowhere' } }, '404 room-not-found'],
    [{ topic: { kind: 'room', id: 'fuji' } }, '403 forbidden'],
    [{ topic: { kind: 'booking', id: 'A999999' } }, '404 booking-not-found'],
    [{ filter: { hotelId: { in: ['berlin', 'berlni'] } } }, '403 forbidden'],
    [{ filter: { seats: 3 } }, '400 invalid-request'],
    [{ filter: { capacity: { gt: 50, lt: 10 } } }, '400 invalid-request'],
    [{ pattern: { kind: 'times', of: {}, count: 3, per: 'room', withinMinutes: 1e6 } }, '400 invalid-request'],
    [{ vacancy: slot, filter: { private: true } }, '400 invalid-request'],
    [{ vacancy: dayIn(-2)('09:00', '10:00') }, '422 in-the-past'],
    [{ vacancy: day('10:00', '09:00') }, '422 empty-period'],
    [{ channels: ['mail'] }, '422 mail-not-set-up'],
    [{ channels: ['webhook'], webhookUrl: 'http://127.0.0.1:9/' }, '403 forbidden'],
  ])('%j would never be heard from, and gets %s', async (body, expected) => {
    expect(await problemOf(users.ann.agent.post('/subscriptions').send(body))).toBe(expected);
  });

  test('the log holds no name, title or filter of a subscription', async () => {
    await subscribe(users.desk.agent, { name: 'Osprey watch', filter: { customer: 'Grace Osprey' } });

    expect(JSON.stringify(await chain.system.decisions())).not.toMatch(/osprey|heron|wren/i);
  });
});
