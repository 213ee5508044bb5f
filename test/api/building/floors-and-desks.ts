import { deskView, floorView, WEEKDAYS, type DeskView } from '@roomlog/contracts';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import type { Agent } from '../../system/site-handle.js';
import { askFor, book, freshDay, listed, pagesOf, problemOf, take, useStaff, type Chain } from '../hotel-chain.js';

const square = (roomId: string) => ({
  roomId,
  corners: [
    [0, 0],
    [0, 900],
    [900, 900],
    [900, 0],
  ],
});

export function floors(chain: Chain) {
  const aFloor = async () =>
    floorView.parse(
      (await chain.admin.post('/floors').send({ hotelId: 'berlin', name: 'Ground', level: 0 }).expect(201)).body,
    );

  test('a detailed plan fits the log, and another site serves it', async () => {
    const { id } = await aFloor();
    const noise = { type: 'gaussian', mean: 128, sigma: 40 } as const;
    const scan = await sharp({ create: { width: 1000, height: 500, channels: 3, background: 'white', noise } })
      .jpeg()
      .toBuffer();

    const { body } = await chain.admin.put(`/floors/${id}/plan`).type('jpeg').send(scan).expect(200);

    const plan = await (await chain.elsewhere()).get(`/floors/${id}/plan`).expect(200);
    expect(await sharp(plan.body).metadata()).toMatchObject({
      format: 'webp',
      width: body.plan.width,
      height: body.plan.height,
    });
    expect(body.plan.width / body.plan.height).toBeCloseTo(2, 1);
    expect(await problemOf(chain.admin.put(`/floors/${id}/plan`).type('svg').send('<svg/>'))).toBe(
      '415 unsupported-media-type',
    );
  });

  test("outlines are of the hotel's own rooms, once each, and two editors do not undo each other", async () => {
    const { id, version } = await aFloor();
    const draw = (...rooms: string[]) =>
      chain.admin
        .patch(`/floors/${id}`)
        .set('If-Match', `"${version}"`)
        .send({ shapes: rooms.map(square) });

    expect(await problemOf(draw('fuji'))).toBe('404 room-not-found');
    expect(await problemOf(draw('alder', 'alder'))).toBe('422 drawn-twice');
    await draw('alder').expect(200);
    expect(await problemOf(draw('birch'))).toBe('412 stale-version');
    await chain.admin.delete(`/floors/${id}`).expect(200);
    expect(await listed(chain.admin, '/floors', { hotelId: 'berlin' })).not.toContain(id);
  });

  test('a floor shows what is free, through a hall, a buffer and a closure', async () => {
    const day = freshDay();
    const [east, west, buffered] = [await chain.room(), await chain.room(), await chain.room({ setupMinutes: 30 })];
    const hall = await chain.room({ sections: [east, west] });
    const closed = await chain.room({ policy: { closures: [{ name: 'Paint', ...day('08:00', '12:00') }] } });
    const { id } = await aFloor();
    await chain.admin
      .patch(`/floors/${id}`)
      .send({ shapes: [east, west, hall, buffered, closed].map(square) })
      .expect(200);
    await book(chain.admin, { roomId: east, ...day('09:30', '11:00') });
    await book(chain.admin, { roomId: west, ...day('14:00', '15:00') });
    await book(chain.admin, { roomId: buffered, ...day('10:15', '12:00') });

    const { body } = await chain.admin.get(`/floors/${id}/spaces`).query(day('09:00', '10:00')).expect(200);

    expect(body.items.map(({ state, until }) => `${state} ${until?.slice(11, 16) ?? ''}`)).toEqual([
      'taken 11:00',
      'free 14:00',
      'taken 11:00',
      'taken 12:00',
      'closed ',
    ]);
  });
}

export function desks(chain: Chain) {
  const users = useStaff(chain);
  const aDesk = (more = {}) => chain.room({ desk: true, capacity: 1, ...more });
  const deskOn = async (agent: Agent, date: string, id: string): Promise<DeskView> =>
    deskView.parse(
      (await pagesOf<DeskView>(agent, '/desks', { hotelId: 'berlin', date })).find((desk) => desk.id === id),
    );

  test('a desk goes by the day or the half day', async () => {
    const [day, roomId] = [freshDay(), await aDesk()];
    const { morning, afternoon } = await deskOn(users.ann.agent, day.date, roomId);

    const refusal = await askFor(users.ann.agent, { roomId, ...day('09:00', '10:00') });
    await book(users.ann.agent, { roomId, start: morning!.start, end: morning!.end });

    expect(refusal.body.detail).toBe(
      'A desk is booked for the day, from 08:00 to 18:00, or for the half before or after 13:00.',
    );
    expect(await problemOf(askFor(users.bob.agent, { roomId, ...day('08:00', '18:00') }))).toBe('409 room-taken');
    await book(users.bob.agent, { roomId, start: afternoon!.start, end: afternoon!.end });
  });

  test('of six desks that one person asks for at once, at two sites, they get one', async () => {
    const day = freshDay();
    const ids = [await aDesk(), await aDesk(), await aDesk(), await aDesk(), await aDesk(), await aDesk()];
    const agents = [users.ann.agent, await chain.elsewhere(users.ann)];

    const answers = await Promise.all(
      ids.map((roomId, index) => askFor(agents[index % 2]!, { roomId, ...day('08:00', '18:00') })),
    );

    expect(answers.map(({ body }) => body.code ?? body.status).toSorted((a, b) => a.localeCompare(b))).toEqual([
      'confirmed',
      ...Array(5).fill('has-a-desk'),
    ]);
    const { id, roomId } = answers.find(({ ok }) => ok)!.body;
    const [other, third] = ids.filter((each) => each !== roomId);
    const forAnn = { roomId: other, bookedFor: users.ann.id, ...day('13:00', '18:00') };
    expect(await problemOf(askFor(users.desk.agent, forAnn))).toBe('409 has-a-desk');
    const bobs = await book(users.desk.agent, { ...forAnn, bookedFor: users.bob.id });
    expect(await problemOf(users.desk.agent.patch(`/bookings/${bobs.id}`).send({ bookedFor: users.ann.id }))).toBe(
      '409 has-a-desk',
    );
    await users.ann.agent.patch(`/bookings/${id}`).send({ roomId: third }).expect(200);
    expect(await problemOf(users.ann.agent.patch(`/bookings/${id}`).send({ roomId: 'alder' }))).toBe('422 other-kind');
    await take(users.ann.agent, id, 'cancel');
    await book(users.ann.agent, { roomId, ...day('08:00', '13:00') });
    expect(await problemOf(users.ann.agent.post(`/bookings/${id}/restore`))).toBe('409 has-a-desk');
  });

  test("an assigned desk is its owner's one desk, until it is freed", async () => {
    const [day, hot, own] = [freshDay(), await aDesk(), await aDesk({ assignedTo: users.cem.id })];
    const assign = (id: string, assignedTo: string | null) => chain.admin.patch(`/rooms/${id}`).send({ assignedTo });

    expect(await problemOf(askFor(users.bob.agent, { roomId: own, ...day('08:00', '18:00') }))).toBe(
      '409 desk-assigned',
    );
    expect(await problemOf(askFor(users.cem.agent, { roomId: hot, ...day('08:00', '18:00') }))).toBe('409 has-a-desk');
    expect(await problemOf(assign(hot, users.cem.id))).toBe('409 has-a-desk');
    expect(await problemOf(assign('alder', users.bob.id))).toBe('422 not-a-desk');
    await assign(own, null).expect(200);
    await book(users.cem.agent, { roomId: hot, ...day('08:00', '18:00') });
  });

  test('colleagues see where someone sits only while they allow it', async () => {
    const [ann, cem, day] = [await chain.user('member'), await chain.user('member'), freshDay()];
    const [hot, own] = [await aDesk(), await aDesk({ assignedTo: cem.id })];
    const { id } = await book(ann.agent, { roomId: hot, ...day('08:00', '13:00'), private: false });
    await ann.agent.patch(`/bookings/${id}`).send({ private: false }).expect(200);
    const { agent } = users.bob;
    const paths = [
      `/desks?hotelId=berlin&date=${day.date}`,
      `/bookings/${id}`,
      `/bookings/${id}/history`,
      `/rooms/${own}`,
    ];
    const known = async () => {
      const text = (await Promise.all(paths.map((path) => agent.get(path).expect(200))))
        .map((each) => each.text)
        .join();
      return [ann, cem].filter((user) => text.includes(`"${user.id}"`));
    };
    const share = (shares: boolean) =>
      Promise.all([ann, cem].map((user) => user.agent.put('/sessions/current/desk').send({ shares }).expect(200)));

    expect(await known()).toEqual([]);
    expect((await deskOn(users.desk.agent, day.date, hot)).morning).toMatchObject({
      bookingId: id,
      person: { id: ann.id },
    });
    await share(true);
    expect(await known()).toEqual([ann, cem]);
    await share(false);
    expect(await known()).toEqual([]);
  });

  test('nor does the audit tell an auditor, by a refusal or an assignment', async () => {
    const [ann, auditor, day] = [await chain.user('member'), await chain.user('auditor'), freshDay()];
    const roomId = await aDesk({ assignedTo: ann.id });
    await askFor(ann.agent, { roomId, ...day('08:00', '18:00') }).expect(409);
    const trail = async (agent: Agent) => (await agent.get('/audit').query({ roomId }).expect(200)).body.items;

    expect(await trail(users.manager.agent)).toMatchObject([
      { actor: { id: ann.id } },
      { subjects: [{ changes: expect.arrayContaining([{ field: 'assignedTo', before: null, after: ann.id }]) }] },
    ]);
    const shown = await trail(auditor.agent);
    expect(shown).toHaveLength(2);
    expect(JSON.stringify(shown)).not.toContain(`"${ann.id}"`);
  });

  test('a desk is no part of an event, whose organiser anyone can see', async () => {
    const period = freshDay()('08:00', '13:00');
    const parts = ['alder', await aDesk()].map((roomId) => ({ roomId, ...period }));

    const { body } = await users.ann.agent.post('/events').send({ title: 'Fair', parts }).expect(422);

    expect(body.detail).toContain('A desk is booked by itself');
  });

  test('a desk that is always open is not stretched over several days', async () => {
    const [before, day] = [freshDay(), freshDay()];
    const roomId = await aDesk({ policy: { openingHours: [{ days: [...WEEKDAYS], from: '00:00', to: '24:00' }] } });
    const { id } = await book(users.ann.agent, { roomId, ...day('00:00', '13:00') });

    const stretching = users.ann.agent.patch(`/bookings/${id}`).send({ start: `${before.date}T00:00` });

    expect(await problemOf(stretching)).toBe('422 not-a-half-day');
  });

  test('a desk is cleared for any period, also by a manager who has one', async () => {
    const [day, roomId, managers] = [freshDay(), await aDesk(), await aDesk(), await aDesk()];
    const { id } = await book(users.bob.agent, { roomId, ...day('08:00', '18:00') });
    await book(users.manager.agent, { roomId: managers, ...day('08:00', '18:00') });

    for (const period of [day('08:00', '18:00'), day('06:20', '23:00')]) {
      const { body } = await users.manager.agent
        .post('/relocations/preview')
        .send({ roomId, ...period })
        .expect(200);
      expect(body.moves).toMatchObject([{ booking: { id } }]);
    }
  });

  test("desks keep out of searches for rooms, and out of members' limits for them", async () => {
    const [day, desk] = [freshDay(), await aDesk()];
    const roomId = await chain.room({ policy: { bookingsPerDay: 1 } });
    const hotel = { hotelId: 'berlin', limit: 1000 };

    expect(await listed(chain.admin, '/availability', { ...hotel, ...day('08:00', '18:00') })).not.toContain(desk);
    expect(await listed(chain.admin, '/rooms', hotel)).not.toContain(desk);
    expect(await listed(chain.admin, '/rooms', { ...hotel, desks: 'true' })).toEqual(
      expect.arrayContaining([desk, roomId]),
    );
    const any = await chain.admin
      .post('/bookings/any')
      .send({ hotelId: 'berlin', title: 'Any', ...day('08:00', '13:00') })
      .expect(201);
    expect(any.body.desk).toBeUndefined();
    await book(users.bob.agent, { roomId: desk, ...day('08:00', '18:00') });
    await book(users.bob.agent, { roomId, ...day('14:00', '15:00') });
  });
}
