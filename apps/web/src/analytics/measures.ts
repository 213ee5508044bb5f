import type { Figures } from '@roomlog/contracts';
import { t } from 'i18next';
import { formatNumber, locale } from '../language.js';

export interface Measure {
  readonly label: string;
  readonly definition: string;
  readonly valueOf: (figures: Figures) => string;
}

export const percent = (part: number, whole: number): string =>
  whole > 0 ? (part / whole).toLocaleString(locale, { style: 'percent' }) : '–';

function meanLead({ leadMinutes, leadCount }: Figures): string {
  const hours = leadMinutes / leadCount / 60;
  const [value, unit] = hours < 48 ? [hours, 'hour'] : [hours / 24, 'day'];
  return leadCount > 0 ? value.toLocaleString(locale, { style: 'unit', unit, maximumFractionDigits: 1 }) : '–';
}

export const measures = (): Measure[] => [
  {
    label: t('Utilisation'),
    definition: t(
      "Booked time within opening hours, over all opening hours less closures, by today's rules. Holds count, and buffers do not. A hall counts in its sections.",
    ),
    valueOf: ({ usedMinutes, openMinutes }) => percent(usedMinutes, openMinutes),
  },
  {
    label: t('Seats used'),
    definition: t(
      'Head counts over the seats of their rooms, in their layouts. Only confirmed bookings with a head count are in it.',
    ),
    valueOf: ({ attendees, seats }) => percent(attendees, seats),
  },
  {
    label: t('No-shows'),
    definition: t('Released as nobody checked in, over all bookings that start in the period, cancelled ones too.'),
    valueOf: ({ noShows, bookings }) => percent(noShows, bookings),
  },
  {
    label: t('Cancellations'),
    definition: t('Those of the same bookings that are now cancelled, withdrawn requests too, over all of them.'),
    valueOf: ({ cancellations, bookings }) => percent(cancellations, bookings),
  },
  {
    label: t('Lead time'),
    definition: t(
      'The mean time from a request to the start that it asked for. Imports, and meetings recorded afterwards, are left out.',
    ),
    valueOf: meanLead,
  },
  {
    label: t('Turned away'),
    definition: t(
      'Requests for a time in the period that were refused because the room was taken. Each try and each date counts, but not a search, or a form that was never sent.',
    ),
    valueOf: ({ turnedAway }) => formatNumber(turnedAway),
  },
];
