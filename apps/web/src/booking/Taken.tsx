import { Alert, Button, Stack, Text } from '@mantine/core';
import type { Alternative, SlotView } from '@roomlog/contracts';
import { IconCalendarX, IconClock, IconDoor } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { dayOf, formatHours, formatPeriod } from '../time/wall-clock.js';

interface Props {
  clash: SlotView;
  alternatives: readonly Alternative[];
  /** The start that was asked for. */
  start: string;
  onChoose: (alternative: Alternative) => void;
}

/** On a phone it would appear below the keyboard. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** Says who won, and books an alternative with one click. */
export function Taken({ clash, alternatives, start, onChoose }: Props): ReactNode {
  const when = (period: SlotView | Alternative): string =>
    dayOf(period.start) === dayOf(start) && dayOf(period.end) === dayOf(start)
      ? formatHours(period)
      : formatPeriod(period);
  return (
    <Alert ref={reveal} color="orange" icon={<IconCalendarX />} title={t('An earlier request holds this room')}>
      <Stack gap={6}>
        <Text size="sm">
          {t('It is taken {{period}}.', { period: when(clash) })}{' '}
          {alternatives.length > 0 ? t('Book one of these instead:') : t('Choose another time or room.')}
        </Text>
        {alternatives.map((alternative) => {
          const { kind, roomId, roomName: room, capacity } = alternative;
          return (
            <Button
              key={roomId + alternative.start}
              variant="default"
              justify="flex-start"
              fw={500}
              leftSection={kind === 'other-room' ? <IconDoor size={18} /> : <IconClock size={18} />}
              onClick={() => onChoose(alternative)}
            >
              {kind === 'other-room'
                ? t('{{room}}, same time, {{count}} seats', {
                    room,
                    count: capacity,
                    defaultValue_one: '{{room}}, same time, {{count}} seat',
                  })
                : t('{{room}}, {{period}}', { room, period: when(alternative) })}
            </Button>
          );
        })}
      </Stack>
    </Alert>
  );
}
