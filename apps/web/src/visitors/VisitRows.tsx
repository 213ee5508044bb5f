import { ActionIcon, Badge, Button, Menu } from '@mantine/core';
import type { Hotel, VisitView } from '@roomlog/contracts';
import { IconDots, IconPrinter } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client.js';
import { useChange } from '../api/queries.js';
import { useRoomNames } from '../rooms/room-names.js';
import { nameOf } from '../session/people.js';
import { useUser } from '../session/session.js';
import { Printout } from '../shell/Printout.js';
import { Row, Rows } from '../shell/Rows.js';
import { Failure } from '../shell/states.js';
import { dayOf, formatClock, formatPeriodOn, nowAt, type Day } from '../time/wall-clock.js';
import { doorStep } from './door-step.js';
import { VisitorBadge } from './VisitorBadge.js';
import { VisitorDialog } from './VisitorDialog.js';
import { visitorName, visitStatusName } from './words.js';

interface Props {
  hotel: Hotel;
  /** The one that is being talked of. */
  day: Day;
  visits: readonly VisitView[];
}

export function VisitRows({ hotel, day, visits }: Props): ReactNode {
  const roomName = useRoomNames(hotel.id);
  const ordered = visits.toSorted(
    (a, b) => Date.parse(a.start) - Date.parse(b.start) || visitorName(a).localeCompare(visitorName(b)),
  );
  return (
    <Rows label={t('Visitors')}>
      {ordered.map((visit) => (
        <VisitRow key={visit.id} {...{ hotel, day, visit }} room={visit.roomId && roomName(visit.roomId)} />
      ))}
    </Rows>
  );
}

function VisitRow({
  hotel,
  day,
  visit,
  room,
}: Omit<Props, 'visits'> & { visit: VisitView; room: string | undefined }): ReactNode {
  const { id, visitor, host, status, arrivedAt, leftAt, pass } = visit;
  const name = visitorName(visit);
  const isStaff = useUser().may('serve', hotel.id);
  const [task, setTask] = useState<'edit' | 'print'>();
  const { mutate: act, isPending, error } = useChange((step: () => Promise<unknown>) => step());
  const sign = (route: 'POST /visits/{id}/sign-in' | 'POST /visits/{id}/sign-out'): void =>
    act(() => doorStep(api(route, { id })));
  const facts = [
    visitor?.company,
    formatPeriodOn(day, visit),
    room,
    host && t('Host: {{name}}', { name: nameOf(host) }),
    arrivedAt && t('In {{time}}', { time: formatClock(arrivedAt) }),
    leftAt && t('Out {{time}}', { time: formatClock(leftAt) }),
  ];
  return (
    <Row
      title={
        <>
          <bdi>{name}</bdi>
          <Badge variant={status === 'arrived' ? 'light' : 'default'}>{visitStatusName(status)}</Badge>
        </>
      }
      facts={facts}
      more={<Failure error={error} />}
    >
      {isStaff && status === 'arrived' && (
        <>
          <Button
            variant="default"
            size="xs"
            leftSection={<IconPrinter size={14} />}
            aria-label={t('Badge for {{name}}', { name })}
            onClick={() => setTask('print')}
          >
            {t('Badge')}
          </Button>
          <Button
            variant="default"
            size="xs"
            loading={isPending}
            aria-label={t('Sign out {{name}}', { name })}
            onClick={() => sign('POST /visits/{id}/sign-out')}
          >
            {t('Sign out')}
          </Button>
        </>
      )}
      {isStaff && (status === 'expected' || status === 'left') && (
        <Button
          variant="light"
          size="xs"
          loading={isPending}
          aria-label={t('Sign in {{name}}', { name })}
          onClick={() => sign('POST /visits/{id}/sign-in')}
        >
          {t('Sign in')}
        </Button>
      )}
      {status !== 'cancelled' && (
        <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
          <Menu.Target>
            <ActionIcon variant="subtle" color="gray" size="lg" aria-label={t('More for {{name}}', { name })}>
              <IconDots size={18} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item onClick={() => setTask('edit')}>{t('Edit')}</Menu.Item>
            {status === 'expected' && (
              <Menu.Item onClick={() => act(() => api('DELETE /visits/{id}', { id }))}>
                {t('Cancel the visit')}
              </Menu.Item>
            )}
          </Menu.Dropdown>
        </Menu>
      )}
      {task === 'edit' && <VisitorDialog hotelId={hotel.id} visit={visit} onClose={() => setTask(undefined)} />}
      {task === 'print' && (
        <Printout onDone={() => setTask(undefined)}>
          <VisitorBadge
            hotel={hotel.name}
            badge={{ name, company: visitor?.company, host, pass, date: dayOf(nowAt(hotel.timeZone)) }}
          />
        </Printout>
      )}
    </Row>
  );
}
