import { Anchor, Button, Group, Text } from '@mantine/core';
import { CHECK_IN_OPENS_MINUTES, type BookingView, type Hotel, type RoomView } from '@roomlog/contracts';
import { IconTool } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { read } from '../api/queries.js';
import { BookingDialog } from '../booking/BookingDialog.js';
import { DeskDialog } from '../desks/DeskDialog.js';
import { OpenFaults } from '../faults/OpenFaults.js';
import { ReportDialog } from '../faults/ReportDialog.js';
import { CheckIn } from '../history/CheckIn.js';
import { isOver, StatusBadge, titleOf } from '../history/labels.js';
import { NotLoaded } from '../history/NotLoaded.js';
import { useHotels } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Row, Rows } from '../shell/Rows.js';
import { Loaded } from '../shell/states.js';
import { useNow } from '../time/now.js';
import { addDays, addMinutes, dayOf, formatPeriodOn } from '../time/wall-clock.js';
import { roomRoute } from './routes.js';

/** Where a room's QR code leads. */
export function RoomPage(): ReactNode {
  const query = useQuery(read('GET /rooms/{id}', roomRoute.useParams()));
  const hotel = useHotels().hotels.find(({ id }) => id === query.data?.hotelId);
  if (query.data && hotel) return <Room room={query.data} hotel={hotel} />;
  return <NotLoaded title={t('Room')} unknown={t('No room has this code')} query={query} />;
}

const awaitsCheckIn = ({ status, checkedInAt, start }: BookingView): boolean =>
  status === 'confirmed' && !checkedInAt && Date.parse(start) - CHECK_IN_OPENS_MINUTES * 60_000 <= Date.now();

function Room({ room, hotel }: { room: RoomView; hotel: Hotel }): ReactNode {
  const { id: roomId, hotelId, sections } = room;
  const now = useNow(hotel.timeZone);
  const today = dayOf(now);
  const { may, looksAfter } = useUser();
  const [task, setTask] = useState<'book' | 'report'>();
  const close = (): void => setTask(undefined);
  // A meeting just after midnight checks in before it.
  const query = useQuery({
    ...read('GET /bookings', { query: { roomId, from: today, to: `${addDays(today, 1)}T00:30` } }),
    select: ({ items }) => items,
  });
  const rowOf = (booking: BookingView): ReactNode => (
    <Row
      key={booking.id}
      facts={[formatPeriodOn(today, booking)]}
      title={
        <>
          <Anchor inherit renderRoot={(props) => <Link to="/bookings/$id" params={{ id: booking.id }} {...props} />}>
            {titleOf(booking)}
          </Anchor>
          <StatusBadge booking={booking} />
        </>
      }
    >
      {looksAfter(booking) && awaitsCheckIn(booking) && <CheckIn booking={booking} size="md" />}
    </Row>
  );
  return (
    <Page title={room.name} note={hotel.name}>
      <OpenFaults {...{ hotelId, roomId, sections }} />
      <Loaded query={query}>
        {(all) =>
          all.every(isOver) ? (
            <Text>{t('Nothing more is booked here today.')}</Text>
          ) : (
            <Rows label={t('Today')}>{all.filter((each) => !isOver(each)).map(rowOf)}</Rows>
          )
        }
      </Loaded>
      {may('book', hotelId) && (
        <Group grow maw={480}>
          <Button size="md" variant="light" onClick={() => setTask('book')}>
            {t('Book it')}
          </Button>
          <Button
            size="md"
            variant="default"
            px="xs"
            leftSection={<IconTool size={18} />}
            onClick={() => setTask('report')}
          >
            {t('Report a fault')}
          </Button>
        </Group>
      )}
      {task === 'report' && <ReportDialog hotelId={hotelId} roomId={roomId} onClose={close} />}
      {task === 'book' &&
        (room.desk ? (
          <DeskDialog hotelId={hotelId} deskId={roomId} date={today} onClose={close} />
        ) : (
          <BookingDialog draft={{ roomId, start: now, end: addMinutes(now, 30) }} onClose={close} />
        ))}
    </Page>
  );
}
