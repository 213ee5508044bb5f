import { Alert } from '@mantine/core';
import { IconPlugConnectedX } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatClock, nowAt } from '../time/wall-clock.js';
import { useStaleSince } from './staleness.js';

export function StaleBanner({ timeZone }: { timeZone: string }): ReactNode {
  const since = useStaleSince();
  if (!since) return null;
  return (
    <Alert color="orange" icon={<IconPlugConnectedX />} mb="md" py="xs" role="status">
      {t('Reconnecting. What you see is from {{time}}, and may be out of date.', {
        time: formatClock(nowAt(timeZone, since)),
      })}
    </Alert>
  );
}
