import { Button, Stack, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { DeskView, HalfDay, Person } from '@roomlog/contracts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { ColleagueField } from '../booking/ColleagueField.js';
import { OpenFaults } from '../faults/OpenFaults.js';
import { labelOf } from '../offline/label.js';
import { useErrand } from '../offline/use-errand.js';
import { Waiting } from '../offline/Waiting.js';
import { useUser } from '../session/session.js';
import { Dialog } from '../shell/Dialog.js';
import { Failure, Loaded } from '../shell/states.js';
import { formatDay, formatHours, type Day } from '../time/wall-clock.js';

export const useDesks = (hotelId: string, date: Day): UseQueryResult<DeskView[]> =>
  useQuery(readAll('GET /desks', { query: { hotelId, date } }));

function choicesAt({ morning, afternoon }: Partial<DeskView> = {}): [label: string, part: HalfDay][] {
  const isWhole = morning?.state === 'free' && afternoon?.state === 'free';
  const all: [string, HalfDay | undefined][] = [
    [t('Whole day'), isWhole ? { ...morning, end: afternoon.end } : undefined],
    [t('Morning'), morning],
    [t('Afternoon'), afternoon],
  ];
  return all.flatMap(([label, part]) => (part?.state === 'free' ? [[label, part]] : []));
}

interface Props {
  hotelId: string;
  deskId: string;
  date: Day;
  onClose: () => void;
}

export function DeskDialog({ hotelId, deskId: roomId, date, onClose }: Props): ReactNode {
  const query = useDesks(hotelId, date);
  const desk = query.data?.find(({ id }) => id === roomId);
  const isStaff = useUser().may('serve', hotelId);
  const [colleague, setColleague] = useState<Person | null>(null);
  const { send, underWay, overdue, refusal } = useErrand();
  const choices = choicesAt(desk);

  function book({ start, end }: HalfDay): void {
    const label = labelOf(desk?.name ?? roomId, { start, end });
    const body = { roomId, start, end, title: t('Desk'), bookedFor: colleague?.id };
    send({ route: 'POST /bookings', input: { body }, label }, (booked) => {
      const title = booked?.status === 'requested' ? t('Awaiting approval') : t('Desk booked');
      if (booked) notifications.show({ title, message: label, role: 'status' });
      onClose();
    });
  }

  return (
    <Dialog opened centered size={420} onClose={onClose} title={t('Book {{room}}', { room: desk?.name ?? '' })}>
      <Stack gap="xs">
        <Text c="dimmed">{formatDay(date)}</Text>
        <OpenFaults hotelId={hotelId} roomId={roomId} />
        <Loaded query={query}>
          {() => choices.length === 0 && !underWay && <Text>{t('This desk is not free on that day.')}</Text>}
        </Loaded>
        {choices.map(([label, part]) => (
          <Button
            key={label}
            size="md"
            variant="light"
            justify="space-between"
            rightSection={formatHours(part)}
            disabled={underWay}
            onClick={() => book(part)}
          >
            {label}
          </Button>
        ))}
        {isStaff && (
          <ColleagueField
            hotelId={hotelId}
            description={t('Leave it empty to book for yourself.')}
            value={colleague}
            onChange={setColleague}
          />
        )}
        {overdue && <Waiting delivery={overdue} />}
        <Failure error={refusal} />
      </Stack>
    </Dialog>
  );
}
