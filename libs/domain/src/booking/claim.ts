import type { Booking, Instant, LayoutName, Period, Standing } from '@roomlog/contracts';

/** A wish for a room: a new booking, or what an existing one would become. */
export interface Claim extends Period {
  readonly layout?: LayoutName;
  readonly attendees?: number;
}

/** Who makes a claim, when, and for what. */
export interface Asking {
  readonly now: Instant;
  readonly actor: string;
  readonly standing: Standing;
  readonly mayBackdate: boolean;
  readonly override: boolean;
  /** The booking as it stands, unless it is new. */
  readonly old?: Booking;
  /** It keeps its time, and is being confirmed, approved or offered its slot. */
  readonly advancing?: boolean;
}

/** The old booking, if it still counts for something: one that is restored asks afresh. */
export function standingBooking({ old }: Asking): Booking | undefined {
  return old?.status === 'cancelled' ? undefined : old;
}

export function takesMore({ start, end }: Period, old: Period | undefined): boolean {
  return !old || start < old.start || end > old.end;
}
