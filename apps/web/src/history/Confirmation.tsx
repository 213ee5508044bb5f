import type { BookingView, Hotel, RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatWallTime, zoneName } from '../time/wall-clock.js';
import { Fact } from './BookingFacts.js';
import classes from './confirmation.module.css';
import { seatsOf } from '../rooms/seats.js';

const inFull = (time: string): string => formatWallTime(time, { dateStyle: 'full', timeStyle: 'short' });

/** What is printed in place of the page. It leaves the desk, so it has no ID number. */
export function Confirmation({
  booking,
  room,
  hotel,
}: {
  booking: BookingView;
  room: RoomView;
  hotel: Hotel;
}): ReactNode {
  return (
    <article className={classes.sheet}>
      <header>
        <p className={classes.hotel}>{hotel.name}</p>
        <h1>{t('Booking confirmation')}</h1>
      </header>
      <p className={classes.number}>
        {t('Confirmation number')} <strong>{booking.id}</strong>
      </p>
      <dl>
        <Fact label={t('Customer')}>{booking.customer?.name}</Fact>
        <Fact label={t('Phone')}>{booking.customer?.phone}</Fact>
        <Fact label={t('Title')}>{booking.title}</Fact>
        <Fact label={t('Room')}>
          {room.name} · {seatsOf(room)}
        </Fact>
        <Fact label={t('Amenities')}>{room.amenities.join(', ')}</Fact>
        <Fact label={t('Starts')}>{inFull(booking.start)}</Fact>
        <Fact label={t('Ends')}>{inFull(booking.end)}</Fact>
        <Fact label={t('Time zone')}>{zoneName(hotel.timeZone)}</Fact>
      </dl>
      <footer>
        <p>{t('We look forward to welcoming you.')}</p>
        <p>{t('To change or cancel this booking, contact the hotel and give the confirmation number.')}</p>
      </footer>
    </article>
  );
}
