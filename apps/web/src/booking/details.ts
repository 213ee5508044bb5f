import type { BookingChanges, BookingView, NewBooking } from '@roomlog/contracts';
import { t } from 'i18next';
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

/** Only what the user changed, so that an untouched time keeps its exact instant. */
export function changesFrom(details: Details, before: Details): BookingChanges {
  const old = bookingFrom(before);
  const changed = Object.entries(bookingFrom(details)).filter(
    ([field, value]) => JSON.stringify(value) !== JSON.stringify(old[field as keyof NewBooking]),
  );
  return Object.fromEntries(changed);
}
