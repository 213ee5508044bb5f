import { Button, Loader } from '@mantine/core';
import { IconCalendarPlus } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useExport } from './use-export.js';

/** For a booking, or all the dates of a series. */
export function AddToCalendar({ id }: { id: string }): ReactNode {
  const { mutate, isPending } = useExport();
  return (
    <Button
      variant="default"
      leftSection={isPending ? <Loader size={16} /> : <IconCalendarPlus size={16} />}
      aria-busy={isPending}
      onClick={() => isPending || mutate({ path: `/exports/bookings/${id}`, format: 'ics' })}
    >
      {t('Add to calendar')}
    </Button>
  );
}
