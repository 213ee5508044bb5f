import type { BookingView, SheetLine } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { addMinutes, dayOf, formatDay, formatPeriodOn } from '../time/wall-clock.js';
import type { Setting } from './cells.js';
import classes from './sheet.module.css';

/** A page for each room. It hangs in a corridor, so it has what a door sign would. */
export function DoorCards({ lines, date, hotel, roomName }: Setting & { lines: readonly SheetLine[] }): ReactNode {
  const byRoom = new Map<string, BookingView[]>();
  for (const { booking, change } of lines) {
    const isOnTheDay = dayOf(booking.start) <= date && dayOf(addMinutes(booking.end, -1)) >= date;
    if (change !== 'gone' && isOnTheDay) byRoom.set(booking.roomId, [...(byRoom.get(booking.roomId) ?? []), booking]);
  }
  return Array.from(byRoom, ([roomId, bookings]) => (
    <section key={roomId} className={classes.card}>
      <p>
        {hotel.name} · {formatDay(date)}
      </p>
      <h1>{roomName(roomId)}</h1>
      {bookings.map((booking) => (
        <div key={booking.id}>
          {formatPeriodOn(date, booking)}
          <strong dir="auto">
            {(!booking.private && booking.status === 'confirmed' && booking.title) || t('Reserved')}
          </strong>
        </div>
      ))}
    </section>
  ));
}
