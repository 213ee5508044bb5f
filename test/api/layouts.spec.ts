import type { Alternative } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { deleteReplica } from '../system/replica-file.js';
import { at } from '../system/times.js';
import { askFor, book, dayIn, listed, onBothLogs, onTheClock, problemOf, useStaff } from './hotel-chain.js';

const day = dayIn(10);
const hall = {
  setupMinutes: 15,
  teardownMinutes: 15,
  layouts: { theatre: { capacity: 80 }, banquet: { capacity: 40, setupMinutes: 60, teardownMinutes: 90 } },
};
const dinner = { ...day('12:00', '14:00'), layout: 'banquet', attendees: 30 };

onBothLogs((chain) => {
  const users = useStaff(chain);

  test("a booking has its layout's seats and buffers", async () => {
    const roomId = await chain.room(hall);
    const refusalOf = async (fields: object) => (await askFor(users.ann.agent, { roomId, ...dinner, ...fields })).body;

    expect(await refusalOf({ attendees: 41 })).toMatchObject({ code: 'too-many-people' });
    expect(await refusalOf({ layout: 'classroom' })).toMatchObject({
      detail: "This room's layouts are: theatre, banquet.",
    });
    const { id, setupMinutes, teardownMinutes } = await book(users.ann.agent, { roomId, ...dinner });

    expect([setupMinutes, teardownMinutes]).toEqual([60, 90]);
    const changed = await users.ann.agent.patch(`/bookings/${id}`).send({ layout: null, attendees: null }).expect(200);
    expect([changed.body.layout, changed.body.attendees, changed.body.setupMinutes]).toEqual([
      undefined,
      undefined,
      15,
    ]);
  });

  test('search, the slot check and the alternatives count the buffers of both bookings', async () => {
    const roomId = await chain.room(hall);
    const { id } = await book(users.ann.agent, { roomId, ...dinner });
    const there = await chain.elsewhere(users.bob);
    const isFound = async (query: object) => (await listed(there, '/availability', query)).includes(roomId);
    const wish = { roomId, ...day('15:45', '16:45'), layout: 'banquet' };

    expect(await isFound(day('15:30', '16:30'))).toBe(false);
    expect(await isFound(day('15:45', '16:45'))).toBe(true);
    expect(await isFound({ ...day('15:45', '16:45'), layout: 'banquet' })).toBe(false);
    expect(await isFound({ ...day('15:45', '16:45'), layout: 'theatre', capacity: 80 })).toBe(true);
    expect(await isFound({ ...day('15:45', '16:45'), capacity: 80 })).toBe(false);
    expect(await listed(there, '/availability', { ...day('19:00', '20:00'), layout: 'classroom' })).toEqual([]);

    const refusal = await askFor(there, wish);
    const { clash, alternatives, detail } = refusal.body;
    expect([await problemOf(refusal), clash.bookingId]).toEqual(['409 room-taken', id]);
    expect(detail).toMatch(/set-up and tear-down/);
    expect((await there.get('/availability/slot').query(wish)).body).toEqual({ clash, alternatives });
    expect((await there.get('/availability/slot').query({ ...wish, bookingId: id })).body.clash).toBeNull();
    const times = (alternatives as Alternative[]).filter(({ kind }) => kind === 'other-time').map(onTheClock);
    expect(times).toEqual([day('16:30', '17:30'), day('08:30', '09:30')]);
    for (const time of times) await book(there, { ...wish, ...time });
  });

  test('a site gives the same answers after a restart, and from a rebuilt replica', async () => {
    const { ann, bob, desk } = users;
    const closures = [{ name: 'Works', ...dayIn(11)('08:00', '12:00') }];
    const roomId = await chain.room(hall);
    await book(desk.agent, { roomId, ...dinner, note: 'Fish', paid: true, bookedFor: ann.id });
    for (const { agent } of [bob, ann]) await book(agent, { roomId, ...day('13:00', '14:00'), waitlist: true });
    await book(ann.agent, { roomId, ...day('19:00', '20:00'), layout: 'banquet', holdUntil: at(3, 0) });
    await desk.agent.put(`/rooms/${roomId}/draft`).send(day('06:00', '07:00')).expect(200);
    const series = await book(ann.agent, { roomId, ...dayIn(11)('09:00', '10:00'), rrule: 'FREQ=WEEKLY;COUNT=3' });
    await chain.admin.patch('/hotels/berlin').send({ site: 'site-1', policy: { closures } }).expect(200);
    await chain.admin
      .patch(`/rooms/${roomId}`)
      .send({ layouts: { banquet: { capacity: 20, teardownMinutes: 90 } }, policy: { approval: true } })
      .expect(200);
    await book(bob.agent, { roomId, ...dayIn(12)('09:00', '10:00') });
    const slotCheck = (from: string, to: string) =>
      `/availability/slot?${new URLSearchParams({ roomId, ...day(from, to) }).toString()}`;
    const paths = [
      '/hotels/berlin',
      `/rooms/${roomId}`,
      `/rooms/${roomId}/policy`,
      `/bookings?roomId=${roomId}&status=all,draft`,
      `/bookings?q=fish&bookedBy=${ann.id}`,
      `/bookings/${series.id}`,
      '/conflicts?hotelId=berlin',
      '/approvals?hotelId=berlin',
      slotCheck('15:00', '16:00'),
      slotCheck('21:00', '22:00'),
      slotCheck('06:00', '07:00'),
    ];
    const answersOf = (agent: typeof chain.admin) =>
      Promise.all(paths.map(async (path) => (await agent.get(path).expect(200)).body));
    const before = await answersOf(chain.admin);
    await chain.system.caughtUp();

    await chain.otherSite.service.restart();
    expect(await answersOf(chain.otherSite.admin)).toEqual(before);

    await chain.otherSite.service.stop();
    await deleteReplica(chain.otherSite);
    await chain.otherSite.service.start();
    expect(await answersOf(chain.otherSite.admin)).toEqual(before);
  });
});
