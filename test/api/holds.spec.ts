import { expect, test } from 'vitest';
import { at } from '../system/times.js';
import {
  askFor,
  book,
  bookingsOf,
  dayIn,
  historyOf,
  listed,
  onBothLogs,
  problemOf,
  read,
  take,
  useStaff,
} from './hotel-chain.js';

const day = dayIn(10);
const slot = day('09:00', '11:00');
const TAKEN = '409 room-taken';

onBothLogs((chain) => {
  const users = useStaff(chain);

  test('a hold takes the room, and is given longer or confirmed at any site', async () => {
    const roomId = await chain.room();
    expect(await problemOf(askFor(chain.admin, { roomId, ...slot, holdUntil: at(-1, 0) }))).toBe(
      '422 hold-in-the-past',
    );
    const { id, status } = await book(users.ann.agent, { roomId, ...slot, holdUntil: at(3, 0) });
    const there = chain.otherSite.as(users.ann.token);

    const longer = await there.patch(`/bookings/${id}`).send({ holdUntil: `${dayIn(5).date}T12:00` });
    expect(await problemOf(askFor(users.bob.agent, { roomId, ...slot }))).toBe(TAKEN);
    const confirmed = await take(there, id, 'confirm');

    expect([status, longer.body.holdUntil.slice(0, 16)]).toEqual(['held', `${dayIn(5).date}T12:00`]);
    expect([confirmed.status, confirmed.holdUntil]).toEqual(['confirmed', undefined]);
    expect(await take(there, id, 'confirm')).toEqual(confirmed);
  });

  test('a hold expires with no further request, and the slot goes to the waitlist', async () => {
    const roomId = await chain.room();
    using stream = await chain.otherSite.stream({ roomId });
    const hold = await book(users.ann.agent, { roomId, ...slot, holdUntil: at(3, 0) });
    const entry = await book(users.bob.agent, { roomId, ...slot, waitlist: true });
    const shorten = async () => {
      const reply = await users.ann.agent.patch(`/bookings/${hold.id}`).send({ holdUntil: new Date(Date.now() + 700) });
      return reply.status;
    };

    // On a slow machine, that time can pass before the request reaches the log.
    await expect.poll(shorten).toBe(200);

    await expect
      .poll(() => stream.events.slice(3).map(({ data }) => data))
      .toMatchObject([
        { type: 'booking.expired', bookingId: hold.id, actor: null },
        { type: 'booking.held', step: 'SlotOffered', bookingId: entry.id, offered: true, actor: null },
      ]);
    expect(await problemOf(users.ann.agent.post(`/bookings/${hold.id}/confirm`))).toBe('409 hold-expired');
  });

  test("a draft keeps the slot from others, and gives way to its own user's booking", async () => {
    const roomId = await chain.room();
    const { agent } = users.desk;
    const keep = (period: object) => agent.put(`/rooms/${roomId}/draft`).send(period).expect(200);
    await keep(day('14:00', '15:00'));
    const draft = (await keep(slot)).body;
    const [mine, theirs] = [await chain.elsewhere(users.desk), await chain.elsewhere(users.ann)];

    expect(await bookingsOf(theirs, { roomId, status: 'draft' })).toMatchObject([{ id: draft.id, status: 'draft' }]);
    expect(await bookingsOf(theirs, { roomId, status: 'all' })).toEqual([]);
    expect(await problemOf(askFor(theirs, { roomId, ...slot }))).toBe(TAKEN);
    expect(await listed(theirs, '/availability', slot)).not.toContain(roomId);
    expect(await listed(mine, '/availability', slot)).toContain(roomId);
    expect((await mine.get('/availability/slot').query({ roomId, ...slot })).body.clash).toBeNull();
    expect((await mine.post('/bookings/preview').send({ roomId, ...slot })).body.problem).toBeNull();
    expect(await problemOf(mine.post(`/bookings/${draft.id}/confirm`))).toBe('404 booking-not-found');

    const { id } = await book(mine, { roomId, ...slot });
    expect(await listed(mine, '/bookings', { roomId, status: 'live,draft' })).toEqual([id]);
  });

  test('giving up a draft can be repeated, and offers the slot to the waitlist', async () => {
    const roomId = await chain.room();
    await users.desk.agent.put(`/rooms/${roomId}/draft`).send(slot).expect(200);
    const { id } = await book(users.ann.agent, { roomId, ...slot, waitlist: true });

    for (const site of chain.system.sites) {
      expect((await site.as(users.desk.token).delete(`/rooms/${roomId}/draft`)).body).toEqual({ status: 'abandoned' });
    }

    expect(await read(users.ann.agent, id)).toMatchObject({ status: 'held', offered: true });
  });

  test('the waitlist goes in turn, to the first that fits, and a moved entry goes to the back', async () => {
    const roomId = await chain.room();
    const { ann, bob, cem, desk } = users;
    const taken = await book(chain.admin, { roomId, ...slot });
    await book(chain.admin, { roomId, ...day('11:00', '12:00') });
    const tooLong = await book(ann.agent, { roomId, ...day('09:00', '12:00'), waitlist: true });
    const moved = await book(bob.agent, { roomId, ...slot, waitlist: true });
    const next = await book(cem.agent, { roomId, ...slot, waitlist: true });
    expect([tooLong, moved, next].map(({ waitlistPlace }) => waitlistPlace)).toEqual([1, 2, 3]);
    expect((await bob.agent.patch(`/bookings/${moved.id}`).send(day('09:30', '11:00'))).body.waitlistPlace).toBe(3);

    expect(await take(chain.admin, taken.id, 'cancel')).toMatchObject({ id: taken.id, status: 'cancelled' });

    const there = await chain.elsewhere();
    expect(await listed(there, '/bookings', { hotelId: 'berlin', roomId, status: 'waiting' })).toEqual([
      tooLong.id,
      moved.id,
    ]);
    const longer = { holdUntil: at(5, 0) };
    expect(await problemOf(cem.agent.patch(`/bookings/${next.id}`).send(longer))).toBe('422 offer-is-fixed');
    await desk.agent.patch(`/bookings/${next.id}`).send(longer).expect(200);
    await take(cem.agent, next.id, 'confirm');
    const history = await historyOf(cem.agent, next.id);
    expect(history.map(({ step }) => step)).toEqual([
      'WaitlistJoined',
      'SlotOffered',
      'BookingChanged',
      'HoldConfirmed',
    ]);
    expect(await problemOf(askFor(ann.agent, { roomId, ...slot, waitlist: true, rrule: 'FREQ=DAILY' }))).toBe(
      '400 invalid-request',
    );
  });

  test('no newcomer slips in between a cancellation and the offer', async () => {
    const roomId = await chain.room();
    const taken = await book(users.ann.agent, { roomId, ...slot });
    const entry = await book(users.bob.agent, { roomId, ...slot, waitlist: true });
    const newcomers = () =>
      Array.from({ length: 10 }, (_, n) =>
        problemOf(askFor(chain.system.sites[n % 2]!.as(users.cem.token), { roomId, ...slot })),
      );

    const [before, , after] = await Promise.all([
      Promise.all(newcomers()),
      take(users.ann.agent, taken.id, 'cancel'),
      Promise.all(newcomers()),
    ]);

    expect([...before, ...after]).toEqual(Array(20).fill(TAKEN));
    expect(await bookingsOf(await chain.elsewhere(), { roomId })).toMatchObject([{ id: entry.id, status: 'held' }]);
    expect(await problemOf(users.ann.agent.post(`/bookings/${taken.id}/restore`))).toBe(TAKEN);
  });
});
