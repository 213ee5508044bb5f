import { ActionIcon, Group } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useHotel } from '../hotels/hotels.js';
import { useNow } from './now.js';
import { TimeField } from './TimeField.js';
import { addDays, dayOf, type Day } from './wall-clock.js';

/** The day in the URL, or else the hotel's today. */
export function useChosenDay(): Day {
  const today = dayOf(useNow(useHotel().timeZone));
  return useSearch({ strict: false, select: ({ date }) => date }) ?? today;
}

export function DayField(): ReactNode {
  const day = useChosenDay();
  const navigate = useNavigate();
  const choose = (date: Day): void =>
    void navigate({ to: '.', search: (search) => ({ ...search, date }), replace: true });
  return (
    <Group gap={4} align="flex-end" wrap="nowrap" w={240}>
      <ActionIcon variant="default" size={36} aria-label={t('Previous day')} onClick={() => choose(addDays(day, -1))}>
        <IconChevronLeft size={18} />
      </ActionIcon>
      <TimeField type="date" label={t('Date')} value={day} onChange={choose} />
      <ActionIcon variant="default" size={36} aria-label={t('Next day')} onClick={() => choose(addDays(day, 1))}>
        <IconChevronRight size={18} />
      </ActionIcon>
    </Group>
  );
}
