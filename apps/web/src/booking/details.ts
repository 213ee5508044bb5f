import type { AnyRoomBooking, BookingView, Equipment, Importance, LayoutName, Person, Scope } from '@roomlog/contracts';
import { t } from 'i18next';
import { usualRepeat, type Repeat } from '../series/repeat.js';
import type { WallPeriod } from '../time/PeriodFields.js';
import { dayOf, wallTimeOf, type WallTime } from '../time/wall-clock.js';

/** The rooms that will do, of which the site picks the best. */
export type AnyOf = Pick<AnyRoomBooking, 'hotelId' | 'typeId' | 'capacity' | 'amenities'>;

/** What a new booking starts from. */
export interface Draft extends WallPeriod {
  /** Empty with `anyOf`. */
  roomId: string;
  anyOf?: AnyOf;
  layout?: LayoutName;
  attendees?: number;
}

/** The parts of the form that stay folded away until they are wanted. One that is folded again keeps its text. */
export type Extra =
  'repeat' | 'seating' | 'equipment' | 'note' | 'catering' | 'hold' | 'colleague' | 'paid' | 'importance';

/** All that the booking form holds. */
export interface Details extends WallPeriod {
  /** Empty while any room will do. */
  roomId: string;
  title: string;
  name: string;
  phone: string;
  idNumber: string;
  email: string;
  private: boolean;
  extras: Extra[];
  layout: LayoutName | '';
  attendees: number | string;
  equipment: Equipment;
  importance: Importance;
  doNotMove: boolean;
  note: string;
  catering: string;
  holdUntil: WallTime;
  bookedFor: Person | null;
  repeat: Repeat;
  /** A series' present rule, which need not be sent. */
  keptRule: string;
  scope: Scope;
  skipBlocked: boolean;
}

export function detailsOf(source: Draft & Partial<BookingView>): Details {
  const { roomId, layout = '', attendees = '', note = '', catering = '', holdUntil, bookedFor = null, paid } = source;
  const { name = '', phone = '', idNumber = '', email = '' } = source.customer ?? {};
  const { equipment = [], importance = 'normal', doNotMove = false } = source;
  const used = {
    seating: layout || attendees,
    equipment: equipment.length,
    note,
    catering,
    hold: holdUntil,
    colleague: bookedFor,
    paid,
    importance: importance !== 'normal' || doNotMove,
  };
  return {
    roomId,
    start: wallTimeOf(source.start),
    end: wallTimeOf(source.end),
    title: source.title ?? '',
    name,
    phone,
    idNumber,
    email,
    private: source.private ?? false,
    extras: Object.entries(used).flatMap(([extra, value]) => (value ? [extra as Extra] : [])),
    layout,
    attendees,
    equipment,
    importance,
    doNotMove,
    note,
    catering,
    holdUntil: wallTimeOf(holdUntil ?? source.start),
    bookedFor,
    repeat: usualRepeat(dayOf(source.start)),
    keptRule: '',
    scope: source.series ? 'all' : 'this',
    skipBlocked: false,
  };
}

/** Without a name no customer is sent, and their other details would be lost. */
export function checkCustomerName(name: string, { phone, idNumber, email }: Details): string | null {
  return !name.trim() && (phone + idNumber + email).trim() ? t("Add the customer's name") : null;
}
