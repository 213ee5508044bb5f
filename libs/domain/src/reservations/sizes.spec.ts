import { MAX_OCCURRENCES, MAX_PARTS, type Booking, type FinalOutcome, type Request } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { isBookingEvent } from '../booking/bookings.js';
import { eventsOf } from '../outcome.js';
import { aHotel, aRoom, may, MINUTE } from '../testing/chain.js';
import { cancel, change, everyDays, resultOf, step } from '../testing/requests.js';
import { Cluster } from '../testing/simulation/cluster.js';
import { anEvent, take } from '../testing/simulation/hotel.js';
import { MAX_WAITING } from '../waitlist/waitlist.js';

const range = (length: number) => Array.from({ length }, (_, index) => index);
const LONGEST = 64;

/** Six partitions, which throw at any record that is too large or that a reader would refuse. */
function givenRooms(count: number, idLength: number) {
  const ids = range(count).map((index) => `${index}-`.padEnd(idLength, 'r'));
  const bookings = new Map<string, Booking>();
  const outcomes = new Map<string, FinalOutcome>();
  const cluster = new Cluster({ partitions: 6, partitionOf: (key) => (parseInt(key) || 0) % 6 }, (decision) => {
    for (const { booking } of eventsOf(decision).filter(isBookingEvent)) bookings.set(booking.id, booking);
    for (const { command, outcome } of [decision, ...(decision.settles ?? [])]) {
      if (command && (outcome.status === 'accepted' || outcome.status === 'refused')) outcomes.set(command.id, outcome);
    }
  });
  const result = (request: Request) => {
    const { id } = cluster.submit(request, 'u'.repeat(idLength));
    cluster.drain();
    expect(cluster.members.flatMap(({ state }) => [...state.jobs, ...state.reserved, ...state.commits])).toEqual([]);
    return resultOf({ outcome: outcomes.get(id)! });
  };
  const addRoom = (id: string, sections?: string[]) =>
    result({ type: 'CreateRoom', room: { ...aRoom(id), capacity: 2000, sections } });
  result({ type: 'CreateHotel', hotel: { ...aHotel('berlin'), timeZone: 'UTC' } });
  result({ type: 'CreateRoomType', roomType: { id: 'board', name: 'Boardroom' } });
  for (const id of ids) addRoom(id);
  const addHall = (sections: string[]) => {
    const id = 'h'.repeat(idLength);
    addRoom(id, sections);
    return id;
  };
  const tally = () => {
    const counts: Record<string, number> = {};
    for (const { status } of bookings.values()) counts[status] = (counts[status] ?? 0) + 1;
    return counts;
  };
  const whole = (roomId: string) => ({ id: [...bookings.keys()][0]!.split('-')[0]!, roomId });
  return { cluster, ids, result, addHall, tally, whole };
}

const sessions = (count: number, ids: string[]) =>
  range(count).map((index) => {
    const start = may(5, 9) + Math.floor(index / ids.length) * 30 * MINUTE;
    return { roomId: ids[index % ids.length]!, start, end: start + 25 * MINUTE, attendees: index + 1, titled: true };
  });

describe('the largest requests', { timeout: 120_000 }, () => {
  test('a conference of 1,105 sessions in 35 rooms is held, confirmed, shifted and cancelled', () => {
    const { ids, result, tally, whole } = givenRooms(35, 24);

    expect(result(anEvent(sessions(1105, ids), { holdUntil: may(2) }))).toBe('accepted');
    const event = whole(ids[0]!);
    for (const request of [step('ConfirmHold', event), change(event, { shiftMinutes: 30 }), cancel(event)]) {
      expect(result(request)).toBe('accepted');
    }
    expect(tally()).toEqual({ cancelled: 1105 });
  });

  test('1,000 dates in a hall of six sections are booked, moved and cancelled, with the longest ids', () => {
    const { ids, result, addHall, tally, whole } = givenRooms(6, LONGEST);
    const hall = addHall(ids);

    expect(result(take(hall, { repeat: everyDays(1, may(5, 10), MAX_OCCURRENCES) }))).toBe('accepted');
    expect(result(change(whole(hall), { start: may(5, 10, 30), end: may(5, 12) }))).toBe('accepted');
    expect(result(cancel(whole(hall)))).toBe('accepted');
    expect(tally()).toEqual({ cancelled: MAX_OCCURRENCES });
  });

  test('an event is refused if it reads too many rooms, or if its parts are too unlike to be packed', () => {
    const { ids, result, tally } = givenRooms(2, LONGEST);
    const everywhere = [ids[0]!, ...range(1000).map((index) => `1-${index}`)];
    const equipment = [{ id: 'chair', name: 'Chair', count: 100_000 }];
    result({ type: 'ChangeHotel', hotelId: 'berlin', changes: { equipment } });
    const unlike = sessions(MAX_PARTS / 2, ids).map((part) => ({
      ...part,
      equipment: [{ id: 'chair', count: part.attendees }],
    }));

    expect([result(anEvent(everywhere)), result(anEvent(unlike))]).toEqual([
      'decision-too-large',
      'decision-too-large',
    ]);
    expect(tally()).toEqual({});
  });

  test.each(['cancelled', 'expired'])('a hall is %s though its waitlist fits into no message', (status) => {
    const { cluster, ids, result, addHall, tally, whole } = givenRooms(2, LONGEST);
    const hall = addHall(ids);
    result(take(hall, { holdUntil: may(2) }));
    for (let count = 0; count < MAX_WAITING; count++)
      cluster.submit(take(hall, { waitlist: true }), 'u'.repeat(LONGEST));
    cluster.drain();

    if (status === 'cancelled') result(cancel(whole(hall)));
    else cluster.now = may(2);
    cluster.fireTimers();

    expect(tally()).toEqual({ [status]: 1, held: 1, waiting: MAX_WAITING - 1 });
  });
});
