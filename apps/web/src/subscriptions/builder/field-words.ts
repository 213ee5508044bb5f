import type { FilterField, Operator } from '@roomlog/contracts';
import { t } from 'i18next';
import { kindOf } from '../conditions.js';

/** In the order in which they are offered. */
export function fieldLabels(): Record<FilterField, string> {
  return {
    type: t('What happens'),
    step: t('Exact step'),
    status: t('Status afterwards'),
    hotelId: t('Hotel'),
    roomId: t('Room'),
    typeId: t('Room type'),
    capacity: t('Seats in the room'),
    time: t('Dates'),
    start: t('Start'),
    end: t('End'),
    minutes: t('Length in minutes'),
    title: t('Title'),
    userId: t('Booked by or for'),
    customer: t('Customer'),
    attendees: t('People'),
    layout: t('Layout'),
    importance: t('Importance'),
    paid: t('Paid function'),
    private: t('Private'),
    bookingId: t('Booking number'),
    site: t('Done at the site'),
  };
}

export function operatorLabel(field: FilterField, operator: Operator): string {
  const ofTime = kindOf(field) === 'time';
  const labels: Record<Operator, string> = {
    eq: t('is'),
    ne: t('is not'),
    in: t('is one of'),
    prefix: kindOf(field) === 'id' ? t('ID starts with') : t('starts with'),
    lt: ofTime ? t('is before') : t('is less than'),
    lte: ofTime ? t('is at or before') : t('is at most'),
    gt: ofTime ? t('is after') : t('is more than'),
    gte: ofTime ? t('is at or after') : t('is at least'),
    overlaps: t('overlap'),
  };
  return labels[operator];
}
