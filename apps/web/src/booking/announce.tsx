import { notifications } from '@mantine/notifications';
import type { BookingView, EventView, SeriesView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useRoomNames } from '../rooms/room-names.js';
import { BlockedDates } from '../rules/BlockedDates.js';
import { describeHorizon } from '../series/describe-rule.js';
import { formatDay, formatMoment, formatPeriod } from '../time/wall-clock.js';

/** The skipped dates that a notification has room for. */
const FITTING = 3;

function headlineOf({ id, status }: BookingView | EventView): string {
  if (status === 'held') return t('Held. The confirmation number is {{id}}', { id });
  if (status === 'requested') return t('Requested, not yet booked. The number is {{id}}', { id });
  if (status === 'waiting') return t('On the waitlist. The number is {{id}}', { id });
  return t('Booked. The confirmation number is {{id}}', { id });
}

/** What must still happen before the room is the user's. */
function outlookOf({ status, holdUntil, waitlistPlace: place }: BookingView): string | undefined {
  if (status === 'requested') return t('The room stays open to others until a manager approves.');
  if (status === 'waiting') return t('Place {{place}}. If the room comes free, it is held for the first.', { place });
  if (status === 'held' && holdUntil)
    return t('Confirm it by {{time}}, or the room is released.', { time: formatMoment(holdUntil) });
  return undefined;
}

function Dates({ series: { occurrences, horizon, skipped }, start }: { series: SeriesView; start: string }): ReactNode {
  return (
    <>
      <div>
        {t('{{count}} dates, from {{day}}.', {
          count: occurrences.length,
          day: formatDay(occurrences[0]?.start ?? start),
          defaultValue_one: '{{count}} date, on {{day}}.',
        })}{' '}
        {horizon && describeHorizon(horizon)}
      </div>
      {skipped && skipped.count > 0 && (
        <>
          <div>{t('Skipped:')}</div>
          <BlockedDates count={skipped.count} dates={skipped.dates.slice(0, FITTING)} />
        </>
      )}
    </>
  );
}

function Room({ booking: { hotelId, roomId } }: { booking: BookingView }): ReactNode {
  const room = useRoomNames(hotelId)(roomId);
  return room && <strong>{t('In {{room}}', { room })}</strong>;
}

/** Says what a save has come to. Dates that were left out stay on screen until they are dismissed. */
export function announce(saved: BookingView, { changed = false, withRoom = false } = {}): void {
  const { id, series, start, status } = saved;
  notifications.show({
    title: changed ? t('Booking {{id}} is changed', { id }) : headlineOf(saved),
    color: status === 'requested' || status === 'waiting' ? 'orange' : undefined,
    autoClose: series?.skipped?.count ? false : 8000,
    message: (
      <>
        {withRoom && <Room booking={saved} />}
        {series ? <Dates series={series} start={start} /> : <div>{formatPeriod(saved)}</div>}
        {outlookOf(saved)}
      </>
    ),
  });
}

export function announceEvent(event: EventView): void {
  notifications.show({ message: headlineOf(event) });
}
