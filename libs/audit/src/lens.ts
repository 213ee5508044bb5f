import type { Booking, Instant, Person, Sight, User, Withheld } from '@roomlog/contracts';
import type { Entry } from './entry.js';
import type { HotelOf } from './filter.js';

export const HIDDEN: Withheld = { withheld: 'hidden' };
export const ERASED: Withheld = { withheld: 'erased' };

/** What one reader is shown. Nothing personal reaches an entry but through here. */
export interface Lens {
  readonly hotelOf: HotelOf;
  /** Whether they audit a hotel or, without one, the whole chain. */
  covers(hotelId: string | undefined): boolean;
  time(instant: Instant, hotelId: string | undefined): string;
  person(id: string): Person;
  seesWhereSits(userId: string, hotelId: string): boolean;
  sightOf(booking: Booking): Sight;
  /** Of the bookings that a request names or asks for, the least. */
  sightOfRequest(entry: Entry): Sight;
  /** As the API words them, without those that the reader may not see. */
  fieldsOf(booking: Booking): Readonly<Record<string, unknown>>;
  detailOf(user: User, field: 'name' | 'username' | 'email'): string | Withheld | null;
  reasonIn(valueId: string): string | Withheld;
}

const utc = (instant: Instant): string => new Date(instant).toISOString();

/** For whoever reads the log itself: every hotel, in UTC, and nothing from the vault. */
export function logLens(hotelOf: HotelOf): Lens {
  return {
    hotelOf,
    covers: () => true,
    time: utc,
    person: (id) => ({ id, name: id }),
    seesWhereSits: () => true,
    sightOf: () => 'all',
    sightOfRequest: () => 'all',
    fieldsOf: ({ start, end, holdUntil, checkedInAt, values, ...rest }) => ({
      ...rest,
      start: utc(start),
      end: utc(end),
      holdUntil: holdUntil && utc(holdUntil),
      checkedInAt: checkedInAt && utc(checkedInAt),
      ...Object.fromEntries(Object.keys(values).map((field) => [field, HIDDEN])),
    }),
    detailOf: (user, field) => (user.values[field] ? HIDDEN : null),
    reasonIn: () => HIDDEN,
  };
}
