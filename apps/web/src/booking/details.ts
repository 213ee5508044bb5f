import type { BookingChanges, BookingView, NewBooking } from '@roomlog/contracts';
import { t } from 'i18next';
import { changedFields } from '../api/changes.js';
import type { WallPeriod } from '../time/PeriodFields.js';
import { wallTimeOf } from '../time/wall-clock.js';

export interface Draft extends WallPeriod {
  roomId: string;
}

/** All that the booking form holds. */
export interface Details extends Draft {
  title: string;
  name: string;
  phone: string;
  idNumber: string;
  private: boolean;
}

export function detailsOf(source: Draft & Partial<BookingView>): Details {
  const { name = '', phone = '', idNumber = '' } = source.customer ?? {};
  const [start, end] = [wallTimeOf(source.start), wallTimeOf(source.end)];
  return {
    roomId: source.roomId,
    start,
    end,
    title: source.title ?? '',
    name,
    phone,
    idNumber,
    private: source.private ?? false,
  };
}

export function bookingFrom(details: Details): NewBooking {
  const { roomId, start, end } = details;
  const [name, phone, idNumber] = [details.name.trim(), details.phone.trim(), details.idNumber.trim()];
  const customer = name ? { name, phone: phone || undefined, idNumber: idNumber || undefined } : null;
  // Never the customer's name, as more people may see a title.
  return { roomId, start, end, title: details.title.trim() || t('Meeting'), customer, private: details.private };
}

/** An untouched time keeps its exact instant. Over another's change a period goes whole, or it would mix the two. */
export function changesFrom(details: Details, before: Details, overAnother: boolean): BookingChanges {
  const changes = changedFields(bookingFrom(details), bookingFrom(before));
  return overAnother && (changes.start || changes.end)
    ? { ...changes, start: details.start, end: details.end }
    : changes;
}
