import { Anchor } from '@mantine/core';
import type { BookingView, Hotel, RoomView, SeriesView } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { describeEquipment } from '../hotels/equipment.js';
import { formatNumber } from '../language.js';
import { layoutLabel } from '../rooms/layouts.js';
import { useRoomNames } from '../rooms/room-names.js';
import { seatsOf } from '../rooms/seats.js';
import { importanceLabel } from '../rules/importance.js';
import { ruleName } from '../rules/rule-names.js';
import { describeRule } from '../series/describe-rule.js';
import { nameOf } from '../session/people.js';
import { addMinutes, formatClock, formatDay, formatMoment } from '../time/wall-clock.js';
import { ZoneNote } from '../time/ZoneNote.js';
import classes from './booking.module.css';
import { Fact } from './Fact.js';
import { hasBegun, isHidden, whenOf } from './labels.js';
import { stands } from './next-steps.js';

interface Props {
  booking: BookingView;
  series: SeriesView | undefined;
  /** The page is the series' own, and the booking stands for it. */
  isSeries: boolean;
  room: RoomView | undefined;
  hotel: Hotel | undefined;
}

export function BookingFacts({ booking, series, isSeries, room, hotel }: Props): ReactNode {
  const { start, end, customer, bookedBy, layout, attendees, setupMinutes, teardownMinutes, checkedInAt, holdUntil } =
    booking;
  const { eventId, importance = 'normal' } = booking;
  const roomName = useRoomNames(booking.hotelId);
  const when = !isSeries || !stands(booking) ? t('When') : hasBegun(booking) ? t('Last date') : t('Next date');
  return (
    <dl className={classes.facts}>
      <Fact label={when} note={hotel && <ZoneNote timeZone={hotel.timeZone} />}>
        {whenOf(booking).join(' · ')}
      </Fact>
      {series && <Repeats series={series} id={isSeries ? undefined : booking.seriesId} />}
      <Fact label={t('Event')}>
        {eventId && (
          <Anchor inherit renderRoot={(props) => <Link to="/events/$id" params={{ id: eventId }} {...props} />}>
            {t('Part of the event {{id}}', { id: eventId })}
          </Anchor>
        )}
      </Fact>
      <Fact label={t('Room')} note={room && seatsOf((layout && room.layouts?.[layout]) ?? room)}>
        {room?.name ?? booking.roomId}
      </Fact>
      <Fact label={t('Sections')}>{booking.sections?.map(roomName).join(', ')}</Fact>
      <Fact label={t('Hotel')}>{hotel?.name ?? booking.hotelId}</Fact>
      <Fact label={t('Layout')}>{layout && layoutLabel(layout)}</Fact>
      <Fact label={t('People')}>{attendees && formatNumber(attendees)}</Fact>
      <Fact label={t('Equipment')}>{describeEquipment(booking.equipment, hotel)}</Fact>
      <Fact label={t('Set-up')}>
        {setupMinutes &&
          t('{{minutes}} min, from {{time}}', {
            minutes: setupMinutes,
            time: formatClock(addMinutes(start, -setupMinutes)),
          })}
      </Fact>
      <Fact label={t('Tear-down')}>
        {teardownMinutes &&
          t('{{minutes}} min, until {{time}}', {
            minutes: teardownMinutes,
            time: formatClock(addMinutes(end, teardownMinutes)),
          })}
      </Fact>
      <Fact label={t('Decide by')}>
        {stands(booking) && booking.status !== 'confirmed' && holdUntil && formatMoment(holdUntil)}
      </Fact>
      <Fact label={t('Checked in')}>{checkedInAt && formatMoment(checkedInAt)}</Fact>
      <Fact label={t('Erased')}>{booking.erased && t('Personal data was removed from this booking for good.')}</Fact>
      <Fact label={t('Customer')}>{customer?.name}</Fact>
      <Fact label={t('Phone')}>
        {customer?.phone && (
          <Anchor inherit dir="ltr" href={`tel:${customer.phone.replaceAll(/\(0\)|[^\d+]/g, '')}`}>
            {customer.phone}
          </Anchor>
        )}
      </Fact>
      <Fact label={t('Email')}>
        {customer?.email && (
          <Anchor inherit dir="ltr" href={`mailto:${customer.email.split('@').map(encodeURIComponent).join('@')}`}>
            {customer.email}
          </Anchor>
        )}
      </Fact>
      <Fact label={t('ID number')}>{customer?.idNumber}</Fact>
      <Fact label={t('Booked by')}>{bookedBy && nameOf(bookedBy)}</Fact>
      <Fact label={t('Booked for')}>{booking.bookedFor && nameOf(booking.bookedFor)}</Fact>
      <Fact label={t('Note')}>
        {booking.note && (
          <div dir="auto" className={classes.lines}>
            {booking.note}
          </div>
        )}
      </Fact>
      <Fact label={t('Catering')}>
        {booking.catering && (
          <div dir="auto" className={classes.lines}>
            {booking.catering}
          </div>
        )}
      </Fact>
      <Fact label={t('Paid function')}>{booking.paid && t('It is never released as a no-show.')}</Fact>
      <Fact label={t('Importance')}>{importance !== 'normal' && importanceLabel(importance)}</Fact>
      <Fact label={t('Do not move')}>{booking.doNotMove && t('It is never relocated.')}</Fact>
      <Fact label={t('Rules overridden')}>{booking.overrode?.map(ruleName).join(', ')}</Fact>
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

/** With the series' id, it leads to the series' own page. */
function Repeats({ series: { rrule, horizon }, id }: { series: SeriesView; id: string | undefined }): ReactNode {
  const note =
    horizon && t('Nothing is booked from {{day}} on. Change the series to book further.', { day: formatDay(horizon) });
  return (
    <Fact label={t('Repeats')} note={note}>
      {id ? (
        <Anchor inherit renderRoot={(props) => <Link to="/bookings/$id" params={{ id }} {...props} />}>
          {describeRule(rrule)}
        </Anchor>
      ) : (
        describeRule(rrule)
      )}
    </Fact>
  );
}
