import { Anchor, Box, Button, Group, NativeSelect } from '@mantine/core';
import type { FloorView, SpaceView } from '@roomlog/contracts';
import { IconMap2 } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { read } from '../api/queries.js';
import { BookingDialog } from '../booking/BookingDialog.js';
import { DeskDialog } from '../desks/DeskDialog.js';
import { useOpenFaults } from '../faults/OpenFaults.js';
import { useHotel } from '../hotels/hotels.js';
import { seatsOf } from '../rooms/seats.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Row, Rows } from '../shell/Rows.js';
import { Empty, Failure, Loaded } from '../shell/states.js';
import { useNow } from '../time/now.js';
import { PeriodFields, type WallPeriod } from '../time/PeriodFields.js';
import { addMinutes, dayOf, formatClock, formatMoment } from '../time/wall-clock.js';
import { ZoneNote } from '../time/ZoneNote.js';
import { LivePlan } from './LivePlan.js';
import classes from './plan.module.css';
import { planRoute } from './routes.js';
import { stateName } from './words.js';

export function PlanPage(): ReactNode {
  const hotel = useHotel();
  const manages = useUser().may('manage', hotel.id);
  const floors = useQuery(read('GET /floors', { query: { hotelId: hotel.id } }));
  return (
    <Page title={t('Floor plan')} note={<ZoneNote timeZone={hotel.timeZone} />} wide>
      <Loaded query={floors}>
        {({ items: [first, ...others] }) =>
          first ? (
            <Floors key={hotel.id} floors={[first, ...others]} />
          ) : (
            <Empty icon={IconMap2} title={t('This hotel has no floor plan yet')}>
              {manages && (
                <Button component={Link} to="/admin/floors">
                  {t('Add a floor')}
                </Button>
              )}
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function Floors({ floors }: { floors: [FloorView, ...FloorView[]] }): ReactNode {
  const hotel = useHotel();
  const search = planRoute.useSearch();
  const navigate = planRoute.useNavigate();
  const floor = floors.find(({ id }) => id === search.floor) ?? floors[0];
  const now = useNow(hotel.timeZone);
  const [chosen, setChosen] = useState<WallPeriod>();
  const from = search.date && search.date !== dayOf(now) ? `${search.date}T09:00` : now;
  const period = chosen ?? { start: from, end: addMinutes(from, 30) };
  const [booking, setBooking] = useState<SpaceView & WallPeriod>();
  const choose = useUser().may('book', hotel.id)
    ? (space: SpaceView): void => setBooking({ ...space, ...period })
    : undefined;
  const query = useQuery({
    ...read('GET /floors/{id}/spaces', { id: floor.id, query: period }),
    enabled: period.start < period.end,
    placeholderData: keepPreviousData,
  });
  // What was free at another time must not pass for free at this one.
  const spaces = query.error || period.start >= period.end ? [] : (query.data?.items ?? []);
  const close = (): void => setBooking(undefined);
  return (
    <>
      <Group align="flex-start">
        <NativeSelect
          label={t('Floor')}
          w={200}
          data={floors.map(({ id, name }) => ({ value: id, label: name }))}
          value={floor.id}
          onChange={({ target }) =>
            void navigate({ search: (before) => ({ ...before, floor: target.value }), replace: true })
          }
        />
        <Box flex="0 1 520px">
          <PeriodFields
            value={period}
            onChange={setChosen}
            note={
              chosen && (
                <Anchor component="button" type="button" size="xs" onClick={() => setChosen(undefined)}>
                  {t('Back to now')}
                </Anchor>
              )
            }
          />
        </Box>
      </Group>
      <Failure error={query.error} retry={query.refetch} />
      <div className={classes.columns}>
        <LivePlan key={floor.id} floor={floor} spaces={spaces} marked={search.room} onChoose={choose} />
        {spaces.length > 0 && <SpaceList spaces={spaces} period={period} onChoose={choose} />}
      </div>
      {booking?.desk && (
        <DeskDialog hotelId={hotel.id} deskId={booking.roomId} date={dayOf(booking.start)} onClose={close} />
      )}
      {booking && !booking.desk && (
        <BookingDialog draft={{ roomId: booking.roomId, start: booking.start, end: booking.end }} onClose={close} />
      )}
    </>
  );
}

interface ListProps {
  spaces: readonly SpaceView[];
  period: WallPeriod;
  onChoose: ((space: SpaceView) => void) | undefined;
}

function SpaceList({ spaces, period, onChoose }: ListProps): ReactNode {
  const faults = useOpenFaults(useHotel().id);
  const timeOf = (until: string): string =>
    dayOf(until) === dayOf(period.start) ? formatClock(until) : formatMoment(until);
  const ordered = spaces.toSorted(
    (a, b) => Number(a.desk ?? 0) - Number(b.desk ?? 0) || a.name.localeCompare(b.name, [], { numeric: true }),
  );
  return (
    <Rows label={t('Rooms and desks')}>
      {ordered.map((space) => {
        const { roomId, name, state, until, desk } = space;
        const standing = until
          ? t('{{state}} until {{time}}', { state: stateName(state), time: timeOf(until) })
          : stateName(state);
        return (
          <Row
            key={roomId}
            title={name}
            facts={[
              standing,
              !desk && seatsOf(space),
              faults.some((fault) => fault.roomId === roomId) && t('Has a fault'),
            ]}
          >
            {onChoose && state === 'free' && (
              <Button
                variant="light"
                size="xs"
                aria-label={t('Book {{room}}', { room: name })}
                onClick={() => onChoose(space)}
              >
                {t('Book')}
              </Button>
            )}
          </Row>
        );
      })}
    </Rows>
  );
}
