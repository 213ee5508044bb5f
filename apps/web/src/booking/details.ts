import type { BookingChanges, BookingView, LayoutName, NewBooking, Person, Scope } from '@roomlog/contracts';
import { t } from 'i18next';
import { changedFields } from '../api/changes.js';
import { ruleOf, usualRepeat, type Repeat } from '../series/repeat.js';
import type { WallPeriod } from '../time/PeriodFields.js';
import { dayOf, wallTimeOf, type WallTime } from '../time/wall-clock.js';

/** What a new booking starts from. */
export interface Draft extends WallPeriod {
  roomId: string;
  layout?: LayoutName;
  attendees?: number;
}

/** The parts of the form that stay folded away until they are wanted. One that is folded again keeps its text. */
export type Extra = 'repeat' | 'seating' | 'note' | 'hold' | 'colleague' | 'paid';

/** All that the booking form holds. */
export interface Details extends WallPeriod {
  roomId: string;
  title: string;
  name: string;
  phone: string;
  idNumber: string;
  private: boolean;
  extras: Extra[];
  layout: LayoutName | '';
  attendees: number | string;
  note: string;
  holdUntil: WallTime;
  bookedFor: Person | null;
  repeat: Repeat;
  /** A series' present rule as the editor writes it, which need not be sent. */
  keptRule: string;
  scope: Scope;
  skipBlocked: boolean;
}

export function detailsOf(source: Draft & Partial<BookingView>): Details {
  const { roomId, layout = '', attendees = '', note = '', holdUntil, bookedFor = null, paid } = source;
  const { name = '', phone = '', idNumber = '' } = source.customer ?? {};
  const used = { seating: layout || attendees, note, hold: holdUntil, colleague: bookedFor, paid };
  return {
    roomId,
    start: wallTimeOf(source.start),
    end: wallTimeOf(source.end),
    title: source.title ?? '',
    name,
    phone,
    idNumber,
    private: source.private ?? false,
    extras: Object.entries(used).flatMap(([extra, value]) => (value ? [extra as Extra] : [])),
    layout,
    attendees,
    note,
    holdUntil: wallTimeOf(holdUntil ?? source.start),
    bookedFor,
    repeat: usualRepeat(dayOf(source.start)),
    keptRule: '',
    scope: source.series ? 'all' : 'this',
    skipBlocked: false,
  };
}

/** With null or false for what is not used, as a change needs it. */
function fieldsOf(details: Details): NewBooking {
  const { roomId, start, end } = details;
  const has = (extra: Extra): boolean => details.extras.includes(extra);
  const [name, phone, idNumber] = [details.name.trim(), details.phone.trim(), details.idNumber.trim()];
  return {
    roomId,
    start,
    end,
    // Never the customer's name, as more people may see a title.
    title: details.title.trim() || t('Meeting'),
    customer: name ? { name, phone: phone || undefined, idNumber: idNumber || undefined } : null,
    private: details.private,
    layout: (has('seating') && details.layout) || null,
    attendees: (has('seating') && Number(details.attendees)) || null,
    note: (has('note') && details.note.trim()) || null,
    holdUntil: has('hold') ? details.holdUntil : undefined,
    bookedFor: (has('colleague') && details.bookedFor?.id) || null,
    paid: has('paid'),
  };
}

const ruleIn = ({ extras, repeat, start }: Details): string | undefined =>
  extras.includes('repeat') ? ruleOf(repeat, dayOf(start)) : undefined;

export function bookingFrom(details: Details): NewBooking {
  const used = Object.fromEntries(Object.entries(fieldsOf(details)).filter(([, value]) => value)) as NewBooking;
  const rrule = ruleIn(details);
  return rrule === undefined ? used : { ...used, rrule, skipBlocked: details.skipBlocked };
}

/**
 * Empty if nothing was changed. An untouched time keeps its exact instant. Over another's change a period goes whole,
 * or it would mix the two.
 */
export function changesFrom(details: Details, before: Details, overAnother = false): BookingChanges {
  const { start, end, scope, skipBlocked } = details;
  const changes: BookingChanges = changedFields(fieldsOf(details), fieldsOf(before));
  if (overAnother && (changes.start || changes.end)) Object.assign(changes, { start, end });
  if (scope === 'this') return changes;
  const rrule = ruleIn(details);
  // Without it, the site would move the rule's days along with the date, away from what the editor shows.
  const moved = dayOf(start) !== dayOf(before.start);
  if (rrule !== undefined && (rrule !== details.keptRule || moved)) changes.rrule = rrule;
  return Object.keys(changes).length > 0 ? { ...changes, scope, skipBlocked } : changes;
}

/** What the site's answer depends on, which no text does. */
export function questionOf(details: Details, before: Details | undefined): BookingChanges {
  const texts = { title: '', name: '', note: '' };
  const [now, then] = [{ ...details, ...texts }, before && { ...before, ...texts }];
  return then ? changesFrom(now, then) : bookingFrom(now);
}
