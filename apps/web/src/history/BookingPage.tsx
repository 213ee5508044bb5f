import { Anchor, Button, Paper, Title } from '@mantine/core';
import type { BookingView } from '@roomlog/contracts';
import { IconCalendarQuestion, IconPencil, IconPrinter, IconX } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { read } from '../api/queries.js';
import { BookingDialog } from '../booking/BookingDialog.js';
import { useLiveBookings } from '../connection/live.js';
import { useHotel } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Empty, Loaded } from '../shell/states.js';
import classes from './booking.module.css';
import { BookingFacts } from './BookingFacts.js';
import { CancelDialog } from './CancelDialog.js';
import { Confirmation } from './Confirmation.js';
import { isHidden, isOver, StatusBadge, titleOf } from './labels.js';
import { bookingRoute } from './routes.js';
import { Steps } from './Steps.js';

export function BookingPage(): ReactNode {
  const { id } = bookingRoute.useParams();
  const query = useQuery(read('GET /bookings/{id}', { id }));
  if (query.data) return <Booking key={id} booking={query.data} />;
  return (
    <Page title={t('Booking {{id}}', { id })}>
      {problemIn(query.error)?.status === 404 ? (
        <Empty icon={IconCalendarQuestion} title={t('No booking has this confirmation number')}>
          <Anchor component={Link} to="/bookings">
            {t('Search bookings')}
          </Anchor>
        </Empty>
      ) : (
        <Loaded query={query}>{() => null}</Loaded>
      )}
    </Page>
  );
}

function Booking({ booking }: { booking: BookingView }): ReactNode {
  const { data: room } = useQuery(read('GET /rooms/{id}', { id: booking.roomId }));
  const { data: hotel } = useQuery(read('GET /hotels/{id}', { id: booking.hotelId }));
  useLiveBookings(booking.hotelId, booking.hotelId !== useHotel().id);
  const { may, looksAfter } = useUser();
  const mayPrint = booking.status === 'confirmed' && looksAfter(booking);
  const mayChange = mayPrint && (!isOver(booking) || may('manage', booking.hotelId));
  const [dialog, setDialog] = useState<'change' | 'cancel'>();
  const close = (): void => setDialog(undefined);

  const actions = mayPrint && (
    <>
      {mayChange && (
        <Button leftSection={<IconPencil size={16} />} onClick={() => setDialog('change')}>
          {t('Change')}
        </Button>
      )}
      <Button variant="default" leftSection={<IconPrinter size={16} />} onClick={() => print()}>
        {t('Print')}
      </Button>
      {mayChange && (
        <Button
          variant="default"
          c="var(--mantine-color-error)"
          leftSection={<IconX size={16} />}
          onClick={() => setDialog('cancel')}
        >
          {t('Cancel')}
        </Button>
      )}
    </>
  );
  const note = (
    <span className={classes.note}>
      <StatusBadge booking={booking} />
      <span>
        {t('Confirmation number')} <strong>{booking.id}</strong>
      </span>
    </span>
  );

  return (
    <>
      <div className={classes.page}>
        <Page title={titleOf(booking)} note={note} actions={actions}>
          <div className={classes.columns}>
            <Paper withBorder p="lg">
              <Title order={2}>{t('Details')}</Title>
              <BookingFacts booking={booking} room={room} hotel={hotel} />
            </Paper>
            {!isHidden(booking) && (
              <Paper withBorder p="lg">
                <Title order={2} mb="md">
                  {t('History')}
                </Title>
                <Steps id={booking.id} />
              </Paper>
            )}
          </div>
        </Page>
      </div>
      {mayPrint && room && hotel && <Confirmation booking={booking} room={room} hotel={hotel} />}
      {dialog === 'change' && <BookingDialog booking={booking} onClose={close} />}
      {dialog === 'cancel' && <CancelDialog booking={booking} roomName={room?.name} onClose={close} />}
    </>
  );
}
