import type { BookingView, Hotel, RoomView } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { describeEquipment } from '../hotels/equipment.js';
import { layoutLabel } from '../rooms/layouts.js';
import { useRoomNames } from '../rooms/room-names.js';
import { seatsOf } from '../rooms/seats.js';
import { describeRule } from '../series/describe-rule.js';
import { formatWallTime, zoneName } from '../time/wall-clock.js';
import classes from './confirmation.module.css';
import { Fact } from './Fact.js';
import { hasBegun, statusOf, whenOf } from './labels.js';
import { stands } from './next-steps.js';
import { provisoOf } from './StandingNote.js';

const inFull = (time: string): string => formatWallTime(time, { dateStyle: 'full', timeStyle: 'short' });

function headingOf({ status, offered }: BookingView): string {
  if (status === 'confirmed') return t('Booking confirmation');
  if (status === 'held') return offered ? t('Offer, not yet accepted') : t('Provisional booking');
  return status === 'requested' ? t('Booking request') : t('Waitlist entry');
}

/** What is printed in place of the page. It leaves the desk, so it has no ID number and no note. */
export function Confirmation({
  booking,
  room,
  hotel,
}: {
  booking: BookingView;
  room: RoomView;
  hotel: Hotel;
}): ReactNode {
  const { status, layout, series } = booking;
  const isConfirmed = status === 'confirmed';
  const dates = series?.occurrences.filter((date) => stands(date) && !hasBegun(date));
  const roomName = useRoomNames(hotel.id);
  // A series' own list of dates does not name their rooms.
  const { data: occurrences } = useQuery({
    ...readAll('GET /bookings', { query: { seriesId: booking.id } }),
    enabled: series !== undefined,
  });
  const elsewhere = new Map(
    occurrences?.filter(({ roomId }) => roomId !== room.id).map(({ id, roomId }) => [id, roomName(roomId)]),
  );
  return (
    <article className={classes.sheet}>
      <header>
        <p className={classes.hotel}>{hotel.name}</p>
        <h1>{headingOf(booking)}</h1>
      </header>
      <p className={classes.number}>
        {isConfirmed ? t('Confirmation number') : t('Booking number')} <strong>{booking.id}</strong>
      </p>
      {!isConfirmed && <p className={classes.proviso}>{provisoOf(booking)}</p>}
      <dl>
        <Fact label={t('Customer')}>{booking.customer?.name}</Fact>
        <Fact label={t('Phone')}>{booking.customer?.phone}</Fact>
        <Fact label={t('Email')}>{booking.customer?.email}</Fact>
        <Fact label={t('Title')}>{booking.title}</Fact>
        <Fact label={t('Room')}>
          {room.name} · {seatsOf((layout && room.layouts?.[layout]) ?? room)}
        </Fact>
        <Fact label={t('Layout')}>{layout && layoutLabel(layout)}</Fact>
        <Fact label={t('People')}>{booking.attendees}</Fact>
        <Fact label={t('Equipment')}>{describeEquipment(booking.equipment, hotel)}</Fact>
        <Fact label={t('Amenities')}>{room.amenities.join(', ')}</Fact>
        <Fact label={t('Starts')}>{!series && inFull(booking.start)}</Fact>
        <Fact label={t('Ends')}>{!series && inFull(booking.end)}</Fact>
        <Fact label={t('Repeats')}>{series && describeRule(series.rrule)}</Fact>
        <Fact label={t('Dates')}>
          {dates?.map((date) => (
            <div key={date.id}>
              {[...whenOf(date), elsewhere.get(date.id), date.status !== status && statusOf(date)]
                .filter(Boolean)
                .join(' · ')}
            </div>
          ))}
        </Fact>
        <Fact label={t('Check in by')}>{isConfirmed && !series && booking.checkInBy && inFull(booking.checkInBy)}</Fact>
        <Fact label={t('Time zone')}>{zoneName(hotel.timeZone)}</Fact>
      </dl>
      <footer>
        {isConfirmed && <p>{t('We look forward to welcoming you.')}</p>}
        <p>{t('To change or cancel this booking, contact the hotel and give the number above.')}</p>
      </footer>
    </article>
  );
}
