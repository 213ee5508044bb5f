import { Badge, Stack } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { IconRepeat } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { useLiveBookings } from '../connection/live.js';
import { AddToCalendar } from '../exports/AddToCalendar.js';
import { useHotel } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { Card } from '../shell/Card.js';
import { Page } from '../shell/Page.js';
import { WatchButton } from '../subscriptions/WatchButton.js';
import { useNow } from '../time/now.js';
import { MeetingVisitors } from '../visitors/MeetingVisitors.js';
import { Actions } from './Actions.js';
import classes from './booking.module.css';
import { BookingFacts } from './BookingFacts.js';
import { Confirmation } from './Confirmation.js';
import { hasBegun, isHidden, StatusBadge, titleOf } from './labels.js';
import { stands } from './next-steps.js';
import { NotLoaded } from './NotLoaded.js';
import { RelocationNote } from './RelocationNote.js';
import { bookingRoute } from './routes.js';
import { SeriesDates } from './SeriesDates.js';
import { StandingNote } from './StandingNote.js';
import { Steps } from './Steps.js';
import { useSeries } from './use-series.js';

export function BookingPage(): ReactNode {
  const { id } = bookingRoute.useParams();
  const query = useQuery(read('GET /bookings/{id}', { id }));
  if (query.data) return <Booking key={id} booking={query.data} />;
  return (
    <NotLoaded
      title={t('Booking {{id}}', { id })}
      unknown={t('No booking has this confirmation number')}
      query={query}
    />
  );
}

function Booking({ booking }: { booking: BookingView }): ReactNode {
  const { data: hotel } = useQuery(read('GET /hotels/{id}', { id: booking.hotelId }));
  const chosen = useHotel();
  useLiveBookings(booking.hotelId, booking.hotelId !== chosen.id);
  // What is offered changes by the minute.
  useNow(chosen.timeZone);
  const { looksAfter } = useUser();
  const { series, subject } = useSeries(booking);
  const isSeries = booking.series !== undefined;
  const shown = subject ?? booking;
  const { data: room } = useQuery(read('GET /rooms/{id}', { id: shown.roomId }));
  const hasHistory = !isSeries && !isHidden(booking);
  const mayPrint = stands(shown) && looksAfter(shown);

  const actions = (
    <>
      {subject && !(isSeries && hasBegun(subject)) && (
        <Actions booking={subject} roomName={room?.name} series={booking.series} mayPrint={mayPrint} />
      )}
      {stands(shown) && !isHidden(shown) && <AddToCalendar id={booking.id} />}
      <WatchButton
        topic={{ kind: 'booking', id: booking.id }}
        label={isSeries ? t('this series') : t('this booking')}
      />
    </>
  );
  const note = (
    <span className={classes.note}>
      {isSeries && (
        <Badge component="span" variant="default" leftSection={<IconRepeat size={12} />}>
          {t('Series')}
        </Badge>
      )}
      {subject && <StatusBadge booking={subject} />}
      <span>
        {shown.status === 'confirmed' ? t('Confirmation number') : t('Booking number')} <strong>{booking.id}</strong>
      </span>
    </span>
  );

  return (
    <>
      <div className={classes.page}>
        <Page title={titleOf(shown)} note={note} actions={actions}>
          {hasHistory && stands(booking) && <RelocationNote booking={booking} />}
          {subject && <StandingNote booking={subject} />}
          <div className={classes.columns}>
            <Card title={t('Details')}>
              <BookingFacts booking={shown} series={series} isSeries={isSeries} room={room} hotel={hotel} />
            </Card>
            <Stack>
              {hasHistory && (
                <Card title={t('History')}>
                  <Steps booking={booking} hotel={hotel} />
                </Card>
              )}
              {hotel && !isSeries && !booking.desk && looksAfter(booking) && (
                <MeetingVisitors booking={booking} hotel={hotel} />
              )}
              {series && (
                <Card title={t('Dates of the series')}>
                  <SeriesDates series={series} shownId={booking.id} />
                </Card>
              )}
            </Stack>
          </div>
        </Page>
      </div>
      {mayPrint && room && hotel && (
        <Confirmation booking={{ ...shown, id: booking.id, series: booking.series }} room={room} hotel={hotel} />
      )}
    </>
  );
}
