import type { BookingChanges, NewBooking } from '@roomlog/contracts';
import { t } from 'i18next';
import { changedFields } from '../api/changes.js';
import { ruleOf } from '../series/repeat.js';
import { dayOf } from '../time/wall-clock.js';
import type { Details, Extra } from './details.js';

/** With null or false for what is not used, as a change needs it. */
function fieldsOf(details: Details): NewBooking {
  const { roomId, start, end } = details;
  const has = (extra: Extra): boolean => details.extras.includes(extra);
  const [name, phone, idNumber] = [details.name.trim(), details.phone.trim(), details.idNumber.trim()];
  const email = details.email.trim() || undefined;
  return {
    roomId,
    start,
    end,
    // Never the customer's name, as more people may see a title.
    title: details.title.trim() || t('Meeting'),
    customer: name ? { name, phone: phone || undefined, idNumber: idNumber || undefined, email } : null,
    private: details.private,
    layout: (has('seating') && details.layout) || null,
    attendees: (has('seating') && Number(details.attendees)) || null,
    note: (has('note') && details.note.trim()) || null,
    catering: (has('catering') && details.catering.trim()) || null,
    holdUntil: has('hold') ? details.holdUntil : undefined,
    bookedFor: (has('colleague') && details.bookedFor?.id) || null,
    paid: has('paid'),
    equipment: has('equipment') && details.equipment.length > 0 ? details.equipment : null,
    importance: has('importance') ? details.importance : 'normal',
    doNotMove: has('importance') && details.doNotMove,
  };
}

const ruleIn = ({ extras, repeat, start }: Details): string | undefined =>
  extras.includes('repeat') ? ruleOf(repeat, dayOf(start)) : undefined;

export function bookingFrom(details: Details): NewBooking {
  const { importance, ...fields } = fieldsOf(details);
  // Only staff may name an importance, even the usual one.
  const all = { ...fields, importance: importance !== 'normal' && importance };
  const used = Object.fromEntries(Object.entries(all).filter(([, value]) => value)) as NewBooking;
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
  const texts = { title: '', name: '', note: '', catering: '' };
  const [now, then] = [{ ...details, ...texts }, before && { ...before, ...texts }];
  return then ? changesFrom(now, then) : bookingFrom(now);
}
