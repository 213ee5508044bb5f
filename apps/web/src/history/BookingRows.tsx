import { Group, Paper, Table, Text } from '@mantine/core';
import type { BookingView, RoomView } from '@roomlog/contracts';
import { IconLock, IconRepeat } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { useHotels } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { formatWallTime } from '../time/wall-clock.js';
import { CheckIn } from './CheckIn.js';
import { StatusBadge, titleOf, whenOf } from './labels.js';
import classes from './list.module.css';
import { nextSteps } from './next-steps.js';

interface Props {
  bookings: readonly BookingView[];
  /** Those in service, once they are known. */
  rooms: readonly RoomView[] | undefined;
  showHotels: boolean;
}

export function BookingTable({ bookings, rooms, showHotels }: Props): ReactNode {
  const showCustomers = bookings.some(({ customer }) => customer);
  return (
    <Paper withBorder className={classes.sheet}>
      <Table highlightOnHover verticalSpacing={10} horizontalSpacing="md" layout="fixed" aria-label={t('Bookings')}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('Booking')}</Table.Th>
            <Table.Th w="21%">{t('When')}</Table.Th>
            <Table.Th w="18%">{t('Room')}</Table.Th>
            {showCustomers && <Table.Th w="21%">{t('Customer')}</Table.Th>}
            <Table.Th w={176}>{t('Status')}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {bookings.map((booking) => (
            <Table.Tr key={booking.id} className={classes.row}>
              <Cell lines={[<BookingLink key="link" booking={booking} />, booking.id]} />
              <Cell lines={whenOf(booking)} />
              <Cell
                lines={[
                  <RoomName key="room" id={booking.roomId} rooms={rooms} />,
                  showHotels && <HotelName key="hotel" id={booking.hotelId} />,
                ]}
              />
              {showCustomers && (
                <Cell
                  lines={[
                    booking.customer?.name,
                    [booking.customer?.phone, booking.customer?.email].filter(Boolean).join(' · '),
                  ]}
                />
              )}
              <Table.Td>
                <StatusBadge booking={booking} />
                <Due booking={booking} />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}

export function BookingCards({ bookings, rooms, showHotels }: Props): ReactNode {
  return (
    <ul className={classes.cards} aria-label={t('Bookings')}>
      {bookings.map((booking) => (
        <Paper key={booking.id} component="li" withBorder p="sm" className={classes.row}>
          <Group justify="space-between" wrap="nowrap" align="flex-start" gap="xs">
            <BookingLink booking={booking} />
            <StatusBadge booking={booking} />
          </Group>
          <Text size="sm" mt={2}>
            {whenOf(booking).join(' · ')}
          </Text>
          <Group justify="space-between" wrap="nowrap" gap="xs" c="dimmed" fz="sm">
            <Text inherit truncate>
              <RoomName id={booking.roomId} rooms={rooms} />
              {showHotels && ', '}
              {showHotels && <HotelName id={booking.hotelId} />}
              {booking.customer && ` · ${booking.customer.name}`}
            </Text>
            {booking.id}
          </Group>
          <Due booking={booking} />
        </Paper>
      ))}
    </ul>
  );
}

function Cell({ lines: [first, second] }: { lines: [ReactNode, ReactNode] }): ReactNode {
  return (
    <Table.Td>
      <div className={classes.first}>{first}</div>
      <div className={classes.second}>{second}</div>
    </Table.Td>
  );
}

/** What a desk must not miss: a hold's decision date, or a check-in. */
function Due({ booking }: { booking: BookingView }): ReactNode {
  const user = useUser();
  if (booking.status === 'held' && booking.holdUntil) {
    const time = formatWallTime(booking.holdUntil, {
      day: 'numeric',
      month: 'short',
      hour: 'numeric',
      minute: '2-digit',
    });
    return <div className={classes.second}>{t('Decide by {{time}}', { time })}</div>;
  }
  if (!nextSteps(user, booking).includes('check-in')) return null;
  return (
    <CheckIn
      booking={booking}
      aria-label={t('Check in {{title}}', { title: titleOf(booking) })}
      className={classes.step}
      display="block"
      size="xs"
      variant="default"
      mt={6}
    />
  );
}

function BookingLink({ booking }: { booking: BookingView }): ReactNode {
  return (
    <Link to="/bookings/$id" params={{ id: booking.id }} className={classes.link}>
      {booking.private && <IconLock size={14} role="img" aria-label={t('Private')} />}
      {booking.seriesId && <IconRepeat size={14} role="img" aria-label={t('Series')} />}
      <bdi>{titleOf(booking)}</bdi>
    </Link>
  );
}

/** A retired room is not in the list, and is asked for by itself. */
function RoomName({ id, rooms }: { id: string; rooms: Props['rooms'] }): ReactNode {
  const listed = rooms?.find((room) => room.id === id);
  const { data } = useQuery({ ...read('GET /rooms/{id}', { id }), enabled: rooms !== undefined && !listed });
  return (listed ?? data)?.name;
}

function HotelName({ id }: { id: string }): ReactNode {
  return useHotels().hotels.find((hotel) => hotel.id === id)?.name ?? id;
}
