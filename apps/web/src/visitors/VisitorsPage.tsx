import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import type { Hotel, VisitView } from '@roomlog/contracts';
import { IconIdBadge2, IconPlus, IconQrcode, IconSearch } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { matching } from '../admin/register/search.js';
import { read, readAll } from '../api/queries.js';
import { useHotel } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { Dialog } from '../shell/Dialog.js';
import { Page } from '../shell/Page.js';
import { Empty, Loaded } from '../shell/states.js';
import { DayField, useChosenDay } from '../time/DayField.js';
import { addMinutes, dayOf, formatDay, nowAt } from '../time/wall-clock.js';
import { ExpectDialog } from './ExpectDialog.js';
import { Scanner } from './Scanner.js';
import { VisitorDialog } from './VisitorDialog.js';
import { VisitRows } from './VisitRows.js';
import { visitorName } from './words.js';

/** A kiosk signs people in too. */
const REFRESH_EVERY = 5000;

export function VisitorsPage(): ReactNode {
  const [hotel, date] = [useHotel(), useChosenDay()];
  const isStaff = useUser().may('serve', hotel.id);
  const [search, setSearch] = useState('');
  const [task, setTask] = useState<'expect' | 'walk-in' | 'scan'>();
  const close = (): void => setTask(undefined);
  const query = useQuery({
    ...readAll('GET /visits', { query: { hotelId: hotel.id, date } }),
    refetchInterval: REFRESH_EVERY,
  });
  const nextHour = `${addMinutes(nowAt(hotel.timeZone), 60).slice(0, 13)}:00`;
  const start = dayOf(nextHour) >= date ? nextHour : `${date}T09:00`;

  function list(visits: VisitView[]): ReactNode {
    const named = visits.map((visit) => ({ ...visit, name: visitorName(visit) }));
    const found = matching(named, search, ({ visitor, host }) => [visitor?.company ?? '', host?.name ?? '']);
    if (found.length > 0) return <VisitRows hotel={hotel} day={date} visits={found} />;
    return (
      <Empty
        icon={IconIdBadge2}
        title={visits.length > 0 ? t('Nothing matches your search') : t('No visitors on this day')}
      />
    );
  }

  const actions = (
    <>
      {isStaff && (
        <Button variant="default" leftSection={<IconQrcode size={16} />} onClick={() => setTask('scan')}>
          {t('Scan')}
        </Button>
      )}
      {isStaff && (
        <Button variant="default" onClick={() => setTask('walk-in')}>
          {t('Walk-in')}
        </Button>
      )}
      <Button leftSection={<IconPlus size={16} />} onClick={() => setTask('expect')}>
        {t('Expect visitors')}
      </Button>
    </>
  );
  return (
    <Page title={isStaff ? t('Visitors') : t('Your visitors')} note={formatDay(date)} actions={actions}>
      <Group align="flex-end">
        <DayField />
        <TextInput
          type="search"
          aria-label={t('Search visitors')}
          placeholder={t('A name, a company or a host')}
          leftSection={<IconSearch size={16} />}
          flex="0 1 320px"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      </Group>
      <Loaded query={query}>{list}</Loaded>
      {task === 'expect' && (
        <ExpectDialog hotelId={hotel.id} occasion={{ start, end: addMinutes(start, 60) }} onClose={close} />
      )}
      {task === 'walk-in' && <VisitorDialog hotelId={hotel.id} onClose={close} />}
      {task === 'scan' && <ScanDialog hotel={hotel} onClose={close} />}
    </Page>
  );
}

function ScanDialog({ hotel, onClose }: { hotel: Hotel; onClose: () => void }): ReactNode {
  const [pass, setPass] = useState<string>();
  const id = pass?.split('.')[1] ?? '';
  const query = useQuery({ ...read('GET /visits/{id}', { id }), enabled: id !== '' });
  const stranger = <Text role="alert">{t('This is no pass for this hotel.')}</Text>;
  const found = (visit: VisitView): ReactNode =>
    visit.pass === pass && visit.hotelId === hotel.id ? (
      <VisitRows hotel={hotel} day={dayOf(nowAt(hotel.timeZone))} visits={[visit]} />
    ) : (
      stranger
    );
  return (
    <Dialog opened onClose={onClose} title={t('Scan a pass')}>
      <Stack>
        <Scanner facing="environment" onScan={(text) => setPass(text.trim())} />
        {pass !== undefined && (id ? <Loaded query={query}>{found}</Loaded> : stranger)}
      </Stack>
    </Dialog>
  );
}
