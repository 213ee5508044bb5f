import { Button, Stack, Text } from '@mantine/core';
import type { Alternative } from '@roomlog/contracts';
import { IconClock, IconDoor } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatPeriodOn, type Day } from '../time/wall-clock.js';

interface Props {
  alternatives: readonly Alternative[];
  /** The one that was asked for. */
  day: Day;
  onChoose: (alternative: Alternative) => void;
}

export function Alternatives({ alternatives, day, onChoose }: Props): ReactNode {
  if (alternatives.length === 0) return null;
  return (
    <Stack gap={6}>
      <Text size="sm">{t('Book one of these instead:')}</Text>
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
              : t('{{room}}, {{period}}', { room, period: formatPeriodOn(day, alternative) })}
          </Button>
        );
      })}
    </Stack>
  );
}
