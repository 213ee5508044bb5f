import { Alert } from '@mantine/core';
import { IconCloudOff, IconPlugConnectedX } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatAge } from '../time/duration.js';
import { useNow } from '../time/now.js';
import { dayOf, formatClock, formatMoment, nowAt } from '../time/wall-clock.js';
import { useCutOffSince } from './cut-off.js';
import { useStaleSince } from './staleness.js';

/** Says how old the page is: while no site can be heard, or while its site cannot hear the log. */
export function StaleBanner({ timeZone }: { timeZone: string }): ReactNode {
  const [lost, cutOff] = [useStaleSince(), useCutOffSince()];
  const now = useNow(timeZone);
  if (!lost && !cutOff) return null;
  const since = Math.min(lost ?? Infinity, cutOff ?? Infinity);
  const then = nowAt(timeZone, since);
  const time = dayOf(then) === dayOf(now) ? formatClock(then) : formatMoment(then);
  if (lost)
    return (
      <Alert color="orange" icon={<IconPlugConnectedX />} py="xs" role="status">
        {t('Reconnecting. What you see is from {{time}}, and may be out of date.', { time })}
      </Alert>
    );
  return (
    <Alert color="orange" icon={<IconCloudOff />} py="xs" role="status" title={t('This site is cut off')}>
      {t('What you see is from {{time}}, {{age}}.', { time, age: formatAge(Date.now() - since) })}{' '}
      {t('Bookings and check-ins are queued, not confirmed, until the link returns. Other changes must wait.')}
    </Alert>
  );
}
