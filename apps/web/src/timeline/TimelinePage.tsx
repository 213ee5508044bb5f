import { Alert, Button, Paper } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import type { Hotel, Interest, RoomView, RoomType } from '@roomlog/contracts';
import { IconClockExclamation, IconDoorOff, IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { lazy, Suspense, useMemo, useState, type ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { ExportMenu } from '../exports/ExportMenu.js';
import { FeedButton } from '../feeds/FeedButton.js';
import { useHotel } from '../hotels/hotels.js';
import { locale } from '../language.js';
import { overlapsAmong } from '../rooms/halls.js';
import { Invitable } from '../rooms/Invitable.js';
import { useRoomNames } from '../rooms/room-names.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Empty, Loaded, Loading } from '../shell/states.js';
import { WatchButton } from '../subscriptions/WatchButton.js';
import { dayOf } from '../time/wall-clock.js';
import { ZoneNote } from '../time/ZoneNote.js';
import { Agenda } from './Agenda.js';
import { BoardContext, type Board, type Place } from './board.js';
import { clockChangeIn, type ClockChange } from './clock-change.js';
import { Grid } from './Grid.js';
import { useNow } from '../time/now.js';
import { dayAndTimesOf } from './period.js';
import { nameOf, rangeOf } from './range.js';
import { useReschedule } from './reschedule.js';
import { rightsOf } from './rights.js';
import { timelineRoute } from './routes.js';
import { Toolbar } from './Toolbar.js';

const BookingDialog = lazy(async () => ({ default: (await import('../booking/BookingDialog.js')).BookingDialog }));
const Past = lazy(async () => ({ default: (await import('./past/Past.js')).Past }));
const RefusedMove = lazy(async () => ({ default: (await import('./RefusedMove.js')).RefusedMove }));
const SwapDialog = lazy(async () => ({ default: (await import('../history/SwapDialog.js')).SwapDialog }));

/** One for each room type. Red is kept for clashes and for the present moment. */
const COLOURS = ['#7c5cdb', '#1a9187', '#2b7fd9', '#d9861c', '#c2528f', '#5c9a2e', '#1899b8'];

const collator = new Intl.Collator(locale, { numeric: true });
const byName = (rooms: RoomView[]): RoomView[] =>
  rooms.toSorted((one, other) => collator.compare(one.name, other.name));

function typeAmong(types: RoomType[], { typeId }: RoomView): { name: string; colour: string } {
  const index = types.findIndex(({ id }) => id === typeId);
  return { name: types[index]?.name ?? '', colour: COLOURS[index % COLOURS.length] ?? 'gray' };
}

/** Whatever the timeline is narrowed to. */
function watchedIn(hotel: Hotel, type: RoomType | undefined, room: RoomView | undefined): Interest & { label: string } {
  if (room) return { topic: { kind: 'room', id: room.id }, label: room.name };
  const topic = { kind: 'hotel', id: hotel.id } as const;
  return type ? { topic, filter: { typeId: type.id }, label: type.name } : { topic, label: hotel.name };
}

export function TimelinePage(): ReactNode {
  const hotel = useHotel();
  const user = useUser();
  const search = timelineRoute.useSearch();
  const onPhone = useMediaQuery('(width < 48em)', false, { getInitialValueInEffect: false });
  const now = useNow(hotel.timeZone);
  const [draft, setDraft] = useState<Place>();
  const rooms = useQuery({ ...readAll('GET /rooms', { query: { hotelId: hotel.id } }), select: byName });
  const { data: types = [] } = useQuery(readAll('GET /room-types', { query: {} }));

  const { view = 'day', date = dayOf(now), asOf } = search;
  const range = useMemo(() => rangeOf(view, date), [view, date]);
  const clockChange = useMemo(() => clockChangeIn(range, hotel.timeZone), [range, hotel.timeZone]);

  // A room or a type that this hotel lacks, as after a change of hotel, filters nothing.
  const all = rooms.data ?? [];
  const typesHere = types.filter(({ id }) => all.some(({ typeId }) => typeId === id));
  const typeId = view !== 'month' && all.some((room) => room.typeId === search.type) ? search.type : undefined;
  const ofType = typeId ? all.filter((room) => room.typeId === typeId) : all;
  const room = ofType.find(({ id }) => id === search.room) ?? (view === 'month' ? ofType[0] : undefined);

  const rights = rightsOf(user, hotel.id, now);
  const roomName = useRoomNames(hotel.id);
  const overlapping = useMemo(() => overlapsAmong(rooms.data ?? []), [rooms.data]);
  const { refusal, swap, ...rescheduling } = useReschedule(rights, roomName);
  const board: Board = {
    range,
    rooms: room ? [room] : ofType,
    overlapping,
    roomName,
    now,
    clockChange,
    rights,
    typeOf: (each) => typeAmong(types, each),
    book: (roomId, { start, end }) => setDraft({ roomId, start, end }),
    ...rescheduling,
  };

  const watched = watchedIn(
    hotel,
    types.find(({ id }) => id === typeId),
    room,
  );
  const onShow = {
    hotelId: hotel.id,
    typeId,
    roomId: room?.id,
    from: range.from,
    to: range.to,
    status: 'live,requested,waiting',
    asOf,
  };
  const newBooking = rights.mayBook && all.length > 0 && !onPhone && !asOf && (
    <Button component={Link} to="/find" leftSection={<IconPlus size={18} />}>
      {t('New booking')}
    </Button>
  );
  return (
    <Page
      wide
      title={t('Timeline')}
      note={<ZoneNote timeZone={hotel.timeZone} />}
      actions={
        <>
          {room && <FeedButton room={room} />}
          {rooms.data && <WatchButton {...watched} compact={onPhone} />}
          {all.length > 0 && !onPhone && <ExportMenu path="/exports/bookings" query={onShow} about={nameOf(range)} />}
          {newBooking}
        </>
      }
    >
      <BoardContext value={board}>
        <Toolbar date={date} types={typesHere} typeId={typeId} rooms={ofType} roomId={room?.id} />
        {room && rights.mayBook && <Invitable room={room} />}
        {clockChange && <ClockNote change={clockChange} />}
        <Loaded query={rooms}>
          {() => {
            if (all.length === 0) return <NoRooms mayAdd={user.may('manage', hotel.id)} />;
            const drawn = onPhone ? <Agenda /> : <Grid key={[hotel.id, view, typeId, room?.id].join()} />;
            if (!asOf) return drawn;
            return (
              <Suspense fallback={<Loading />}>
                <Past asOf={asOf}>{drawn}</Past>
              </Suspense>
            );
          }}
        </Loaded>
      </BoardContext>
      <Suspense>{draft && <BookingDialog draft={draft} onClose={() => setDraft(undefined)} />}</Suspense>
      <Suspense>{refusal && <RefusedMove {...refusal} />}</Suspense>
      <Suspense>{swap && <SwapDialog {...swap} />}</Suspense>
    </Page>
  );
}

function ClockNote({ change }: { change: ClockChange }): ReactNode {
  const times = dayAndTimesOf(change);
  return (
    <Alert role="note" color="gray" py="xs" icon={<IconClockExclamation />}>
      {change.kind === 'skipped'
        ? t('The clocks go forward: {{times}} does not exist.', { times })
        : t('The clocks go back: {{times}} happens twice.', { times })}
    </Alert>
  );
}

function NoRooms({ mayAdd }: { mayAdd: boolean }): ReactNode {
  return (
    <Paper withBorder>
      <Empty icon={IconDoorOff} title={t('This hotel has no rooms yet')}>
        {mayAdd ? (
          <Button component={Link} to="/admin" mt="xs">
            {t('Set up rooms')}
          </Button>
        ) : (
          t('Ask a manager to add them.')
        )}
      </Empty>
    </Paper>
  );
}
