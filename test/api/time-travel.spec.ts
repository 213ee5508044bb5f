import type { Booking, BookingView, Decision, WindowChanges } from '@roomlog/contracts';
import { eventsOf, isBookingEvent } from '@roomlog/domain';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { kafka } from '../system/deployments.js';
import { finalAnswer } from '../system/final-answer.js';
import { spreadHotel } from '../system/spread-hotel.js';
import { at } from '../system/times.js';
import { book, bookingsOf, freshDay, historyOf, pagesOf, problemOf, take } from './hotel-chain.js';
import { useHotelChain, useStaff, type Chain } from './hotel-chain.js';

const chain = useHotelChain({ sites: 1 });
const staff = useStaff(chain);

/** The time of a booking's last step, once the clock has passed it, so that the next step has another. */
async function momentOf(id: string, admin = chain.admin): Promise<string> {
  const moment = (await historyOf(admin, id)).at(-1)!.at;
  await expect.poll(() => Date.now(), { interval: 1 }).toBeGreaterThan(Date.parse(moment));
  return moment;
}

describe('the bookings as of a moment', () => {
  async function areAsTheyWere({ admin }: Chain) {
    const [day, otherDay] = [freshDay(), freshDay()];
    const first = await book(admin, { ...day('09:00', '10:00'), title: 'First' });
    const asOf = await momentOf(first.id, admin);
    const elsewhere = { ...otherDay('09:00', '10:00'), roomId: 'birch', title: 'Second' };
    await admin.patch(`/bookings/${first.id}`).send(elsewhere).expect(200);
    await take(admin, first.id, 'cancel');
    await book(admin, day('09:00', '11:00'));

    expect(await bookingsOf(admin, { roomId: 'alder', ...day.whole, asOf })).toEqual([first]);
    expect(await bookingsOf(admin, { ...otherDay.whole, status: 'all', asOf })).toEqual([]);
    const justBefore = new Date(Date.parse(asOf) - 1).toISOString();
    expect(await bookingsOf(admin, { ...day.whole, asOf: justBefore })).toEqual([]);
    const changes = await pagesOf<WindowChanges>(admin, '/bookings/changes', { roomId: 'alder', ...day.whole });
    expect(changes.map(({ steps }) => steps.map(({ step }) => step))).toEqual([
      ['RoomBooked', 'BookingChanged'],
      ['RoomBooked'],
    ]);
  }

  test('are where and as they then were, without those that came later', () => areAsTheyWere(chain));

  describe.skipIf(kafka.skip)('on Kafka', () => {
    const onKafka = useHotelChain({ ...kafka.options, sites: 1 });

    test('are too', () => areAsTheyWere(onKafka));
  });

  test('do not tell, by the draft before it, whose a private booking is', async () => {
    const day = freshDay();
    const { body: draft } = await staff.desk.agent.put('/rooms/alder/draft').send(day('09:00', '10:00')).expect(200);
    const then = { ...day.whole, status: 'draft', asOf: await momentOf(draft.id) };
    expect(await bookingsOf(staff.bob.agent, then)).toMatchObject([{ bookedBy: { id: staff.desk.id } }]);
    await book(staff.desk.agent, { ...day('09:00', '10:00'), private: true });

    const { body: today } = await staff.bob.agent.get(`/bookings/${draft.id}`).expect(200);
    const seen = [...(await bookingsOf(staff.bob.agent, then)), today, ...(await historyOf(staff.bob.agent, draft.id))];
    expect(seen).toHaveLength(4);
    expect(JSON.stringify(seen)).not.toContain(`"${staff.desk.id}"`);
  });

  test("are under today's privacy, with ID numbers masked, and without what was erased", async () => {
    const day = freshDay();
    const customer = { name: 'Odile Marchetti', idNumber: 'X1234567' };
    const { id } = await book(staff.ann.agent, { ...day('09:00', '10:00'), title: 'Merger', customer });
    const then = { hotelId: 'berlin', ...day.whole, asOf: await momentOf(id) };
    await staff.ann.agent.patch(`/bookings/${id}`).send({ private: true }).expect(200);

    const hidden = { private: true, title: null, customer: null, bookedBy: null };
    expect(await bookingsOf(staff.bob.agent, then)).toMatchObject([hidden]);
    expect(await pagesOf(staff.bob.agent, '/bookings/changes', day.whole)).toMatchObject([
      { steps: [1, 2].map(() => ({ ...hidden, actor: null })) },
    ]);
    expect(await bookingsOf(staff.desk.agent, then)).toMatchObject([
      { title: 'Merger', customer: { idNumber: '•••567' } },
    ]);

    await chain.admin
      .post('/personal-data/erase')
      .send({ bookingIds: [id] })
      .expect(200);
    await expect
      .poll(() => bookingsOf(staff.desk.agent, then))
      .toMatchObject([{ id, erased: true, title: null, customer: null }]);
  });

  test('are refused for other hotels, and with filters that they cannot honour', async () => {
    const asOf = at(0, 0);
    const { agent: stranger } = await chain.user('desk', 'tokyo');
    for (const path of [`/bookings?asOf=${asOf}&`, '/bookings/changes?']) {
      for (const place of ['hotelId=berlin', 'roomIds=fuji,alder']) await stranger.get(path + place).expect(403);
    }
    expect(await bookingsOf(stranger, { asOf: at(2, 0) })).toEqual([]);

    for (const field of ['q', 'seriesId', 'eventId', 'bookedBy']) {
      const { text } = await chain.admin
        .get('/bookings')
        .query({ asOf, [field]: 'me' })
        .expect(400);
      expect(text).toMatch(new RegExp(`${field}.*cannot be combined with`));
    }
    expect(await problemOf(chain.admin.get('/bookings?asOf=yesterday'))).toMatch(/^400 /);
  });
});

describe('after random requests', () => {
  const SEED = 8;
  const hour = fc.integer({ min: 0, max: 120 });
  const room = fc.integer({ min: 0, max: 3 });
  const KINDS = ['book', 'wait', 'series', 'event', 'move', 'move', 'rehouse', 'shift', 'cancel', 'restore'] as const;
  const deed = fc.record({
    kind: fc.constantFrom(...KINDS),
    room,
    hour,
    hours: fc.constantFrom(1, 1, 2, 30),
    pick: fc.nat(),
  });
  type Deed = typeof deed extends fc.Arbitrary<infer Value> ? Value : never;

  const time = (hours: number) => at(400, hours);

  function requestFor({ kind, hour: from, hours, pick, room: n }: Deed, rooms: string[], all: BookingView[]) {
    const { admin } = chain;
    const place = { roomId: rooms[n], start: time(from), end: time(from + hours) };
    const made = { ...place, title: 'Review' };
    const other = all[pick % all.length];
    if (kind === 'series')
      return admin.post('/bookings').send({ ...made, rrule: 'FREQ=DAILY;COUNT=3', skipBlocked: true });
    if (kind === 'event')
      return admin.post('/events').send({ title: 'Fair', parts: [place, { ...place, roomId: rooms[(n + 1) % 3] }] });
    if (!other || kind === 'book' || kind === 'wait')
      return admin.post('/bookings').send({ ...made, waitlist: kind === 'wait' });
    if (kind === 'cancel' || kind === 'restore') return admin.post(`/bookings/${other.id}/${kind}`);
    const change = admin.patch(`/bookings/${other.id}`);
    if (kind === 'rehouse') return change.send({ roomId: place.roomId });
    if (kind === 'move') return change.send(place);
    const [start, end] = [other.start, other.end].map((each) => new Date(Date.parse(each) + 3_600_000).toISOString());
    return change.send({ start, end, scope: other.seriesId && 'all' });
  }

  function foldUpTo(moment: number, decisions: Decision[]): Booking[] {
    const bookings = new Map<string, Booking>();
    for (const { booking } of decisions
      .filter((each) => each.at <= moment)
      .flatMap(eventsOf)
      .filter(isBookingEvent)) {
      if (booking.version > (bookings.get(booking.id)?.version ?? 0)) bookings.set(booking.id, booking);
    }
    return [...bookings.values()].toSorted((a, b) => a.start - b.start || (a.id < b.id ? -1 : 1));
  }

  const lineOf = (id: string, { version, status, roomId, start, end }: Omit<Booking | BookingView, 'id'>) =>
    [id, version, status, roomId, +new Date(start), +new Date(end)].join(' ');

  test('any window at any moment is what folding the decisions up to then gives', async () => {
    const { system, admin } = chain;
    const { hotelId, ...named } = await spreadHotel(system, { a: {}, b: {}, c: {}, hall: { sections: ['a', 'b'] } });
    const rooms = Object.values(named);
    for (const each of fc.sample(deed, { seed: SEED, numRuns: 120 })) {
      const all = await bookingsOf(admin, { hotelId, status: 'all', limit: 1000 });
      await finalAnswer(system.sites[0], requestFor(each, rooms, all));
    }
    await system.caughtUp();
    const decisions = await system.decisions();
    const isHere = (decision: Decision) =>
      eventsOf(decision).some((event) => isBookingEvent(event) && event.booking.hotelId === hotelId);
    const moments = decisions.filter(isHere).map((decision) => decision.at);
    const moves = decisions
      .flatMap(eventsOf)
      .filter(isBookingEvent)
      .filter(({ was }) => was);
    for (const field of ['seriesId', 'eventId', 'sections', 'home'] as const)
      expect(
        moves.some(({ booking }) => booking[field]),
        field,
      ).toBe(true);

    const question = fc.record({
      moment: fc.tuple(fc.constantFrom(...moments), fc.constantFrom(-1, 0)).map(([moment, by]) => moment + by),
      some: fc.option(fc.subarray(rooms, { minLength: 1 }), { freq: 3 }),
      from: hour,
      hours: fc.constantFrom(1, 24, 200),
      status: fc.constantFrom('all', 'all', 'confirmed', 'cancelled,waiting'),
      order: fc.constantFrom('asc', 'desc'),
      limit: fc.constantFrom(9, 100),
    });
    const property = fc.asyncProperty(question, async ({ moment, some, from, hours, status, order, limit }) => {
      const where = some ? { roomIds: some.join() } : { hotelId };
      const window = { ...where, from: time(from), to: time(from + hours), limit };
      const isWanted = (booking: Omit<Booking | BookingView, 'id'>) =>
        (some ?? rooms).includes(booking.roomId) &&
        new Date(booking.start) < new Date(window.to) &&
        new Date(booking.end) > new Date(window.from) &&
        (status === 'all' || status.includes(booking.status));
      const expected = foldUpTo(moment, decisions)
        .filter(isWanted)
        .map((booking) => lineOf(booking.id, booking));

      const listed = await pagesOf(admin, '/bookings', {
        ...window,
        status,
        order,
        asOf: new Date(moment).toISOString(),
      });
      expect(listed.map((view) => lineOf(view.id, view))).toEqual(order === 'asc' ? expected : expected.toReversed());

      const changes = await pagesOf<WindowChanges>(admin, '/bookings/changes', window);
      const replayed = changes.flatMap(({ steps }) => steps.findLast((step) => Date.parse(step.at) <= moment) ?? []);
      expect(
        replayed
          .filter(isWanted)
          .map((step) => lineOf(step.bookingId, step))
          .toSorted(),
      ).toEqual(expected.toSorted());
    });
    await fc.assert(property, { seed: SEED, numRuns: 50 });
  });
});
