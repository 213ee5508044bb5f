import type { EventView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import classes from '../history/booking.module.css';
import { Fact } from '../history/Fact.js';
import { formatNumber } from '../language.js';
import { nameOf } from '../session/people.js';
import { dayOf, formatDay, formatMoment } from '../time/wall-clock.js';
import { partsThatCount, spanOf } from './standing.js';
import type { Venues } from './venues.js';

export function EventFacts({ event, venues }: { event: EventView; venues: Venues }): ReactNode {
  const parts = partsThatCount(event);
  const { start, end } = spanOf(event);
  const { customer, bookedBy, note } = parts[0] ?? {};
  const held = parts.find(({ status }) => status === 'held');
  const clock = venues.hotels.length > 1 && venues.hotels.find(({ id }) => id === held?.hotelId);
  return (
    <dl className={classes.facts}>
      <Fact label={t('When')}>{[...new Set([dayOf(start), dayOf(end)])].map(formatDay).join(' – ')}</Fact>
      <Fact label={t('Decide by')} note={clock && t('By the clock at {{hotel}}', { hotel: clock.name })}>
        {held?.holdUntil && formatMoment(held.holdUntil)}
      </Fact>
      <Fact label={t('Where')}>{venues.hotels.map(({ name }) => name).join(', ')}</Fact>
      <Fact label={t('Rooms')}>{formatNumber(new Set(parts.map(({ roomId }) => roomId)).size)}</Fact>
      <Fact label={t('Customer')} note={customer?.phone}>
        {customer?.name}
      </Fact>
      <Fact label={t('Email')}>{customer?.email}</Fact>
      <Fact label={t('Booked by')}>{bookedBy && nameOf(bookedBy)}</Fact>
      <Fact label={t('Note')}>
        {note && (
          <div dir="auto" className={classes.lines}>
            {note}
          </div>
        )}
      </Fact>
    </dl>
  );
}
