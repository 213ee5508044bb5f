import { Anchor, Text } from '@mantine/core';
import type { BookingView, Hotel, RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { ZoneNote } from '../time/ZoneNote.js';
import classes from './booking.module.css';
import { isHidden, whenOf } from './labels.js';
import { seatsOf } from '../rooms/seats.js';

interface Props {
  booking: BookingView;
  room: RoomView | undefined;
  hotel: Hotel | undefined;
}

export function BookingFacts({ booking, room, hotel }: Props): ReactNode {
  const { customer, bookedBy } = booking;
  return (
    <dl className={classes.facts}>
      <Fact label={t('When')} note={hotel && <ZoneNote timeZone={hotel.timeZone} />}>
        {whenOf(booking).join(' · ')}
      </Fact>
      <Fact label={t('Room')} note={room && seatsOf(room)}>
        {room?.name ?? booking.roomId}
      </Fact>
      <Fact label={t('Hotel')}>{hotel?.name ?? booking.hotelId}</Fact>
      <Fact label={t('Customer')}>{customer?.name}</Fact>
      <Fact label={t('Phone')}>
        {customer?.phone && (
          <Anchor inherit dir="ltr" href={`tel:${customer.phone.replaceAll(/\(0\)|[^\d+]/g, '')}`}>
            {customer.phone}
          </Anchor>
        )}
      </Fact>
      <Fact label={t('ID number')}>{customer?.idNumber}</Fact>
      <Fact label={t('Booked by')}>{bookedBy?.name}</Fact>
      {booking.private && (
        <Fact label={t('Private')}>
          {isHidden(booking)
            ? t('Only front-desk staff and whoever booked can see more.')
            : t('Others see only that the room is taken.')}
        </Fact>
      )}
    </dl>
  );
}

/** Nothing, where there is nothing to say. */
export function Fact({ label, note, children }: { label: string; note?: ReactNode; children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        {children}
        {note && (
          <Text size="sm" c="dimmed">
            {note}
          </Text>
        )}
      </dd>
    </div>
  );
}
