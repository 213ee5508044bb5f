import type { Booking, Period, Request } from '@roomlog/contracts';
import { aHotel, aRoom, DAY, MINUTE } from '../chain.js';

export const ROOMS = ['a', 'b', 'c', 'd', 'e', 'gate'];
export const HALLS: Record<string, string[]> = { ab: ['a', 'b'], bc: ['b', 'c'], abc: ['a', 'b', 'c'] };
export const PROJECTORS = 2;
export const LIMITS = { bookingsPerDay: 2, minutesPerWeek: 300 };
/** The one user who is bound by the limits. */
export const MIA = 'mia';

/** Its clocks show UTC. Gate needs approval. */
export const furnishing = (policy: object = LIMITS): Request[] => [
  {
    type: 'CreateHotel',
    hotel: {
      ...aHotel('berlin'),
      timeZone: 'UTC',
      policy,
      equipment: [{ id: 'beamer', name: 'B', count: PROJECTORS }],
    },
  },
  { type: 'CreateRoomType', roomType: { id: 'board', name: 'Boardroom' } },
  ...[...ROOMS, ...Object.keys(HALLS)].map((id): Request => ({
    type: 'CreateRoom',
    room: { ...aRoom(id), sections: HALLS[id], policy: { approval: id === 'gate' } },
  })),
];

export const isLive = ({ status }: Booking) => ['confirmed', 'held', 'no-show', 'draft'].includes(status);
export const floorOf = (roomId: string) => HALLS[roomId] ?? [roomId];
const overlap = (a: Period, b: Period) => a.start < b.end && b.start < a.end;

/** Every booking as its last event left it, with no partitions and none of the domain's rules. */
export class ModelHotel {
  readonly bookings = new Map<string, Booking>();
  /** Every tear-down that each room has had. A change reaches the partitions one by one, so any may have been used. */
  readonly teardowns = new Map<string, number[]>();
  readonly retiring = new Set<string>();

  get live() {
    return [...this.bookings.values()].filter(isLive);
  }

  partsOf(eventId: string) {
    return [...this.bookings.values()].filter((each) => each.eventId === eventId);
  }

  /** @param choose one of a room's tear-downs */
  inTheWayOf(claim: Period & { id?: string; roomId: string }, choose: (...minutes: number[]) => number) {
    const taken = ({ roomId, start, end }: typeof claim) => ({
      start,
      end: end + choose(0, ...(this.teardowns.get(roomId) ?? [])) * MINUTE,
    });
    return this.live.filter(
      (other) =>
        other.id !== claim.id &&
        overlap(taken(other), taken(claim)) &&
        floorOf(other.roomId).some((id) => floorOf(claim.roomId).includes(id)),
    );
  }

  /** Equipment and limits can keep an entry waiting for a room that is free. */
  waitingThoughFree(now: number, choose: (...minutes: number[]) => number) {
    return [...this.bookings.values()].filter(
      (each) =>
        each.status === 'waiting' &&
        Math.min(each.start + 15 * MINUTE, each.end) > now &&
        !(each.equipment ?? each.limited ?? this.retiring.has(each.roomId)) &&
        this.inTheWayOf(each, choose).length === 0,
    );
  }

  mostProjectorsOut() {
    const users = this.live.filter(({ equipment }) => equipment);
    const outAt = (instant: number) =>
      users.reduce(
        (sum, { start, end, equipment }) => sum + (start <= instant && instant < end ? equipment![0]!.count : 0),
        0,
      );
    return Math.max(0, ...users.map(({ start }) => outAt(start)));
  }

  isOverLimits() {
    const own = this.live.filter(({ bookedBy, status }) => bookedBy === MIA && status !== 'draft');
    const dayOf = ({ start }: Period) => Math.floor(start / DAY);
    // The first of January 1970 was a Thursday.
    const weekOf = (period: Period) => Math.floor((dayOf(period) + 3) / 7);
    return own.some(
      (one) =>
        own.filter((each) => dayOf(each) === dayOf(one)).length > LIMITS.bookingsPerDay ||
        own.reduce((sum, each) => sum + (weekOf(each) === weekOf(one) ? each.end - each.start : 0), 0) >
          LIMITS.minutesPerWeek * MINUTE,
    );
  }
}
