import { message, type Booking, type MessageBody } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { may, MINUTE } from '../testing/chain.js';
import { contentsOf } from '../testing/folding.js';
import { cancel, change, resultOf } from '../testing/requests.js';
import { anEvent, beamers, givenAHotel, hour, take, type Hotel } from '../testing/simulation/hotel.js';

const decisionsOf = ({ cluster }: Hotel) => cluster.members.map(({ decisions }) => decisions.length);

/** Lets one partition work, and loses all that it sends. */
function workAlone({ cluster }: Hotel, partition: number) {
  const member = cluster.members[partition]!;
  while (cluster.step(member)) member.unsent = [];
  return member;
}

describe('what it costs', () => {
  test.each(['d', 'a'])('a plain booking of %s takes one decision, with no moves and no messages', (roomId) => {
    const hotel = givenAHotel({ bookingsPerDay: 1 });
    const before = decisionsOf(hotel);

    hotel.booking(take(roomId));

    expect(decisionsOf(hotel).map((count, partition) => count - before[partition]!)).toEqual([0, 1, 0]);
    const decision = JSON.parse(hotel.cluster.members[1]!.decisions.at(-1)!);
    expect(Object.keys(decision)).toEqual(['rules', 'at', 'epoch', 'offset', 'command', 'value', 'outcome']);
  });

  test('the loser of a hall troubles no other partition', () => {
    const hotel = givenAHotel();
    hotel.booking(take('ab'));
    const before = decisionsOf(hotel);

    expect(hotel.result(take('ab'))).toBe('room-taken');
    expect(decisionsOf(hotel).slice(1)).toEqual(before.slice(1));
  });
});

test('requests that meet a reservation are settled in log order', () => {
  const results = givenAHotel().race([anEvent(['d', 'e']), take('d', hour(12)), take('d', hour(12)), take('d')]);

  expect(results).toEqual(['accepted', 'accepted', 'room-taken', 'room-taken']);
});

test('a commit that is overtaken by a later one does not undo it', () => {
  const hotel = givenAHotel();
  const { cluster } = hotel;
  const booking = hotel.booking(take('c'));
  hotel.settle(change(booking, { toRoomId: 'd' }));
  const home = cluster.members[0]!;
  cluster.submit(change(booking, { toRoomId: 'e' }));
  cluster.drain(() => (home.unsent = home.unsent.filter(({ to, body }) => to !== 1 || body.type !== 'Commit')));

  hotel.settle(change(booking, { toRoomId: 'a' }));
  hotel.comeToRest();

  expect(hotel.race([take('a'), take('d')])).toEqual(['room-taken', 'accepted']);
});

describe('any free room', () => {
  const any = take('d', { anyOf: { hotelId: 'berlin', others: ['e', 'ab'] } });

  test('is the next one when others get there first, until none is left', () => {
    const hotel = givenAHotel();

    expect(hotel.race([any, any, any, any]).toSorted()).toEqual(['accepted', 'accepted', 'accepted', 'no-room-free']);
    expect(hotel.auditor.hotel.live.map(({ roomId }) => roomId)).toEqual(['d', 'e', 'ab']);
  });

  test('is one room, though a retry lists others', () => {
    const hotel = givenAHotel();
    const command = hotel.cluster.submit(any);
    hotel.cluster.produce({ ...command, request: { ...any, roomId: 'e' } });

    hotel.comeToRest();

    expect(hotel.auditor.hotel.live).toMatchObject([{ roomId: 'd' }]);
    expect(hotel.result(cancel(hotel.auditor.hotel.live[0]!))).toBe('accepted');
  });
});

describe('a timer that needs another partition', () => {
  test('tries a waitlist again after it has timed out', () => {
    const hotel = givenAHotel();
    const { cluster } = hotel;
    const buffer = (teardownMinutes: number) =>
      hotel.settle({ type: 'ChangeRoom', roomId: 'd', changes: { teardownMinutes } });
    buffer(15);
    hotel.booking(take('d'));
    const waiting = hotel.booking(take('d', { ...hour(11), ...beamers(1), waitlist: true }));
    buffer(0);
    for (const passed of [0, MINUTE]) {
      cluster.now += passed;
      cluster.tick(cluster.members[1]!);
      workAlone(hotel, 1);
    }

    hotel.comeToRest();

    expect(hotel.read(waiting).status).toBe('held');
  });

  test('stays off while its booking is changed, as it does in a snapshot', () => {
    const hotel = givenAHotel();
    const { cluster } = hotel;
    const hold = hotel.booking(take('d', { holdUntil: may(2) }));
    hotel.settle(change(hold, { toRoomId: 'ab' }));
    cluster.submit(change(hold, { replaces: ['title'] }));
    const [hall, home] = [cluster.members[0]!, cluster.members[1]!];
    const pass = (from: typeof hall, to: typeof hall) => {
      while (cluster.step(from));
      for (const sent of from.unsent.splice(0)) if (sent.to === to.partition) cluster.deliver(sent);
    };
    pass(home, hall);
    pass(hall, home);
    cluster.now = may(2);
    cluster.tick(hall);
    pass(home, hall);
    const before = contentsOf(workAlone(hotel, 0).state);

    hall.takeSnapshot();
    hall.crash(true);

    expect([hall.state.jobs.size, hotel.read(hold).version]).toEqual([1, 3]);
    expect(contentsOf(hall.state)).toEqual(before);
  });
});

describe('what a producer makes up leaves nothing behind:', () => {
  const reserve = (key: string, ticket = 999): MessageBody => ({
    type: 'Reserve',
    ticket,
    question: { key, periods: [[9, -9]], bookingIds: ['nothing'] },
  });
  const settings = { hotelId: 'berlin', capacity: 1, retired: false };

  test.each<[string, number, (ticket: number) => MessageBody]>([
    ['a reservation for no job', 0, () => reserve('a')],
    ['one of a room that lies elsewhere', 0, () => reserve('b')],
    ['one of a survey that has no partition', 0, () => reserve('berlin/equipment/9999')],
    ['one from the partition itself, under the ticket of a job', 1, (ticket) => reserve('a', ticket)],
    ['a release from the partition itself', 1, (ticket) => ({ type: 'Release', ticket, keys: ['d'] })],
    ['an answer from the wrong partition', 0, (ticket) => ({ type: 'Reserved', ticket, key: 'e', asked: ticket })],
    ['a commit that holds nothing', 0, () => ({ type: 'Commit', ticket: 1, keys: ['d'], granted: 1, events: [] })],
    ['a room for the wrong partition', 0, () => ({ type: 'ConfigureRoom', roomId: 'e', settings })],
  ])('%s', (_, partition, bodyFor) => {
    const hotel = givenAHotel();
    const { cluster, auditor } = hotel;
    const { id } = cluster.submit(anEvent(['d', 'e']));
    const ticket = workAlone(hotel, 1).state.number;

    cluster.deliver({ from: { partition, decision: 999 }, to: 1, body: bodyFor(ticket) });
    hotel.comeToRest();

    expect(resultOf({ outcome: auditor.outcomes.get(id)! })).toBe('accepted');
  });

  test('an event whose home is no room', () => {
    expect(givenAHotel().result(anEvent(['e'], { roomId: 'nowhere' }))).toBe('not-found');
  });

  test('a booking too large for its timer is not read', () => {
    const hold = givenAHotel().booking(take('d', { holdUntil: may(2) }));
    const isRead = (fields: Partial<Booking>) => {
      const events = [{ type: 'RoomHeld', booking: { ...hold, ...fields } }];
      const body = { type: 'Commit', ticket: 1, keys: ['d'], granted: 1, events };
      return message.safeParse({ from: { partition: 0, decision: 1 }, to: 1, body }).success;
    };

    expect([{}, { sections: Array(21).fill('a') }, { despite: ['a'.repeat(999)] }].map(isRead)).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('a hold in sections that do not exist still expires', () => {
    const hotel = givenAHotel();
    const { cluster } = hotel;
    const hold = hotel.booking(take('d', { holdUntil: may(2) }));
    const booking: Booking = { ...hold, version: 2, sections: ['nowhere'] };
    const events = [{ type: 'BookingChanged' as const, booking }];
    hotel.auditor.hotel.bookings.set(booking.id, booking);
    for (const body of [reserve('d'), { type: 'Commit' as const, ticket: 999, keys: ['d'], granted: 999, events }]) {
      cluster.deliver({ from: { partition: 0, decision: 999 }, to: 1, body });
    }
    cluster.drain();

    hotel.passTo(may(2));

    expect(hotel.read(hold).status).toBe('expired');
  });
});
