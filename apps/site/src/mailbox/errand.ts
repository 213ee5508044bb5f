import type { Booking, Instant, Period, RequestOf, Room } from '@roomlog/contracts';
import { isOpen } from '@roomlog/domain';
import type { Viewer } from '../access/caller.js';
import type { Held } from './meetings.js';
import type { Said } from './statements.js';
import type { Wish, Wishes } from './wishes.js';

/** What one mail means for one room. */
export interface Errand {
  readonly organiser: Viewer;
  readonly room: Room;
  readonly zone: string;
  /** Of the meeting, and of the mail. */
  readonly key: string;
  readonly digest: string;
  /** How many mails about the meeting had been noted. */
  readonly heard: number;
  readonly said: readonly Said[];
  readonly wishes: Wishes;
  /** Those of them that are neither over nor beyond the room's horizon. */
  readonly wanted: readonly Wish[];
  /** Whether the mail has the newest word on the whole meeting, and had not been heard before. */
  readonly renewsAll: boolean;
  /** Only such dates are touched, so that what staff did to the others stays. */
  readonly renews: (date: Instant | undefined) => boolean;
}

export const isAt = (booking: Booking, { start, end }: Period): boolean =>
  booking.start === start && booking.end === end;

export function heldOn(date: Instant | undefined, held: readonly Held[]): Held | undefined {
  return held.findLast((each) => each.date === date && isOpen(each.booking));
}

/** A meeting that is over cannot be moved, and a date that has begun stays as it is when its series changes. */
export function isSettled({ booking, date }: Held, { renewsAll }: Errand): boolean {
  return (renewsAll && date !== undefined ? booking.start : booking.end) <= Date.now();
}

export const seriesAmong = (held: readonly Held[], errand: Errand): Held[] =>
  held.filter((each) => each.series && isOpen(each.booking) && !isSettled(each, errand));

export function bookingFor({ room, organiser }: Errand, { start, end, by }: Wish): RequestOf<'BookRoom'> {
  const standing = organiser.standingAt(room.hotelId);
  return { type: 'BookRoom', roomId: room.id, standing, start, end, private: by.private, via: 'calendar' };
}
