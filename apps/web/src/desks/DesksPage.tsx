import { Button, Group, Switch, TextInput } from '@mantine/core';
import type { DeskView, HalfDay, Person } from '@roomlog/contracts';
import { IconArmchair, IconSearch } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { matching } from '../admin/register/search.js';
import { read, useWrite } from '../api/queries.js';
import { stateName } from '../floors/words.js';
import { useHotel } from '../hotels/hotels.js';
import { nameOf } from '../session/people.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Row, Rows } from '../shell/Rows.js';
import { Empty, Failure, Loaded } from '../shell/states.js';
import { DayField, useChosenDay } from '../time/DayField.js';
import { formatDay, type Day } from '../time/wall-clock.js';
import { DeskDialog, useDesks } from './DeskDialog.js';

const sittersAt = ({ assigned, morning, afternoon }: DeskView): Person[] =>
  [assigned, morning, afternoon].flatMap((part) => part?.person ?? []);

export function DesksPage(): ReactNode {
  const [hotel, date, user] = [useHotel(), useChosenDay(), useUser()];
  const query = useDesks(hotel.id, date);
  const [search, setSearch] = useState('');
  const [booking, setBooking] = useState<string>();
  const isMine = (desk: DeskView): number => Number(sittersAt(desk).some(({ id }) => id === user.id));

  function list(desks: DeskView[]): ReactNode {
    if (desks.length === 0)
      return (
        <Empty icon={IconArmchair} title={t('This hotel has no desks')}>
          {user.may('manage', hotel.id) && (
            <Button component={Link} to="/admin/desks">
              {t('Add desks')}
            </Button>
          )}
        </Empty>
      );
    const found = matching(desks, search, (desk) => [...desk.amenities, ...sittersAt(desk).map(nameOf)]);
    if (found.length === 0)
      return (
        <Empty icon={IconSearch} title={t('Nothing matches your search')}>
          {t('A colleague is found only if they have a desk that day, and allow it.')}
        </Empty>
      );
    return (
      <Rows label={t('Desks')}>
        {found
          .toSorted((a, b) => isMine(b) - isMine(a))
          .map((desk) => (
            <DeskRow key={desk.id} desk={desk} date={date} onBook={() => setBooking(desk.id)} />
          ))}
      </Rows>
    );
  }

  return (
    <Page title={t('Desks')} note={formatDay(date)}>
      <Group align="flex-end">
        <DayField />
        <TextInput
          type="search"
          label={t('Where does my colleague sit?')}
          placeholder={t('A name, a desk or an amenity')}
          leftSection={<IconSearch size={16} />}
          flex="0 1 320px"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <Sharing />
      </Group>
      <Loaded query={query}>{list}</Loaded>
      {booking && <DeskDialog hotelId={hotel.id} deskId={booking} date={date} onClose={() => setBooking(undefined)} />}
    </Page>
  );
}

function Sharing(): ReactNode {
  const { data } = useQuery(read('GET /sessions/current/desk', {}));
  const { mutate, variables, error } = useWrite('PUT /sessions/current/desk');
  const shares = ((!error && variables?.body) || data)?.shares ?? false;
  return (
    <>
      <Switch
        label={t('Let colleagues see where I sit')}
        mb={8}
        checked={shares}
        onChange={({ target }) => mutate({ body: { shares: target.checked } })}
      />
      <Failure error={error} />
    </>
  );
}

function DeskRow({ desk, date, onBook }: { desk: DeskView; date: Day; onBook: () => void }): ReactNode {
  const { id, name, amenities, floorId: floor, assigned, morning, afternoon } = desk;
  const user = useUser();
  const mayBook = user.may('book', useHotel().id) && [morning, afternoon].some((part) => part?.state === 'free');
  const cancel = useWrite('DELETE /bookings/{id}');
  const who = (person: Person): string => (person.id === user.id ? t('You') : nameOf(person));
  const standing = ({ person, state }: HalfDay): string => (person ? who(person) : stateName(state));
  const own = new Set(
    [morning, afternoon].flatMap((part) =>
      part?.bookingId && Date.parse(part.end) > Date.now() ? part.bookingId : [],
    ),
  );
  const halves = [
    morning && t('Morning: {{state}}', { state: standing(morning) }),
    afternoon && t('Afternoon: {{state}}', { state: standing(afternoon) }),
  ];
  const owner =
    assigned && (assigned.person ? t('Assigned: {{name}}', { name: who(assigned.person) }) : stateName('assigned'));
  return (
    <Row title={name} facts={[owner, ...halves, amenities.join(', ')]} more={<Failure error={cancel.error} />}>
      {floor && (
        <Button
          variant="subtle"
          size="xs"
          renderRoot={(props) => <Link to="/plan" search={{ floor, room: id, date }} {...props} />}
        >
          {t('On the plan')}
        </Button>
      )}
      {[...own].map((bookingId) => (
        <Button
          key={bookingId}
          variant="default"
          size="xs"
          disabled={cancel.isPending}
          onClick={() => cancel.mutate({ id: bookingId })}
        >
          {own.size === 1
            ? t('Give it up')
            : bookingId === morning?.bookingId
              ? t('Give up the morning')
              : t('Give up the afternoon')}
        </Button>
      ))}
      {mayBook && (
        <Button variant="light" size="xs" aria-label={t('Book {{room}}', { room: name })} onClick={onBook}>
          {t('Book')}
        </Button>
      )}
    </Row>
  );
}
