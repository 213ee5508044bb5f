import type { Booking, Instant, Period, Standing } from '@roomlog/contracts';
import type { RoomRules } from '../rooms/room-rules.js';
import type { Entry, Occupancy } from './calendar.js';
import type { Survey } from './ledger.js';

/** A wish for a room: a new booking, or what an existing one would become. */
export type Claim = Readonly<
  Period &
    Pick<Booking, 'roomId' | 'layout' | 'attendees' | 'equipment' | 'bookedFor' | 'eventId'> &
    Partial<Pick<Booking, 'bookedBy'>>
>;

/** The booking that a claim would replace. */
export type Own = Entry & Pick<Booking, 'roomId' | 'status'>;

/** The rooms, as the check of a claim sees them. */
export interface House {
  rulesIn(roomId: string): RoomRules;
  /** Complete in and near the period. */
  occupancyOf(roomId: string, around: Period): Occupancy;
  survey(survey: Survey, during: Period): Entry[];
}

/** Who makes a claim, when, and for what. */
export interface Asking {
  readonly now: Instant;
  readonly actor: string;
  readonly standing: Standing;
  readonly mayBackdate: boolean;
  readonly override: boolean;
  /** All guests are one actor, so a member's limits would be shared among them, and do not count. */
  readonly isGuest?: true;
  /** The booking as it stands, unless it is new. */
  readonly old?: Booking;
  /** It keeps its time, and is being confirmed, approved or offered its slot. */
  readonly advancing?: boolean;
  /** The hotel moves it, so it answers only for whether the new room will do. */
  readonly relocating?: boolean;
}

/** The old booking, if it still counts for something: one that is restored, or moves to another room, asks afresh. */
export function standingBooking({ roomId }: Claim, { old }: Asking): Booking | undefined {
  return old?.status === 'cancelled' || old?.roomId !== roomId ? undefined : old;
}

export function takesMore({ start, end }: Period, old: Period | undefined): boolean {
  return !old || start < old.start || end > old.end;
}
