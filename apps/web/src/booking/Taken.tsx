import { Alert, Button, Stack, Text } from '@mantine/core';
import type { SlotView } from '@roomlog/contracts';
import { IconCalendarX, IconHourglass } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import type { WallPeriod } from '../time/PeriodFields.js';
import { dayOf, formatPeriodOn, wallTimeOf } from '../time/wall-clock.js';

interface Props {
  clash: SlotView;
  asked: WallPeriod;
  onWait?: () => void;
  /** The alternatives. */
  children: ReactNode;
}

/** Says what is in the way, and what can be had instead. */
export function Taken({ clash, asked, onWait, children }: Props): ReactNode {
  const { data: winner } = useQuery(read('GET /bookings/{id}', { id: clash.bookingId }));
  const draft = winner?.status === 'draft';
  const period = formatPeriodOn(dayOf(asked.start), clash);
  const apart = wallTimeOf(clash.end) <= asked.start || asked.end <= wallTimeOf(clash.start);
  return (
    <Alert
      color="orange"
      icon={<IconCalendarX />}
      title={draft ? t('Another desk is booking this room right now') : t('An earlier request holds this room')}
      styles={{ body: { minWidth: 0 } }}
    >
      <Stack gap="xs">
        <Text size="sm">
          {draft
            ? t('A colleague has the form open for {{period}}. If they do not book, it is free within minutes.', {
                period,
              })
            : t('It is taken {{period}}.', { period })}{' '}
          {apart && t('That leaves too little time to clear the room and set it up.')}
        </Text>
        {children}
        {onWait && (
          <Button variant="default" mr="auto" leftSection={<IconHourglass size={18} />} onClick={onWait}>
            {t('Join the waitlist')}
          </Button>
        )}
      </Stack>
    </Alert>
  );
}
