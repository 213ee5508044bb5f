import { Alert, Stack, Text } from '@mantine/core';
import type { BlockedDate } from '@roomlog/contracts';
import { IconHandStop } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { Override } from '../rules/Override.js';
import { ruleName } from '../rules/rule-names.js';
import { Failure } from '../shell/states.js';
import { formatPeriod } from '../time/wall-clock.js';
import type { Venues } from './venues.js';

const SHOWN = 8;

interface Props {
  error: unknown;
  venues: Venues;
  busy: boolean;
  onOverride: (reason: string) => unknown;
}

export function Obstacle({ date: { code, detail } }: { date: BlockedDate }): ReactNode {
  return (
    <>
      <strong>{ruleName(code)}.</strong> {detail}
    </>
  );
}

/** Names the parts in the way. Nothing, while there is no error. */
export function EventRefused({ error, venues, busy, onOverride }: Props): ReactNode {
  const { dates, count = dates?.length ?? 0 } = problemIn(error) ?? {};
  if (!dates) return <Failure error={error} />;
  const title = t('{{count}} parts are in the way', { count, defaultValue_one: '{{count}} part is in the way' });
  return (
    <Alert color="orange" icon={<IconHandStop />} title={title} styles={{ body: { minWidth: 0 } }}>
      <Stack gap="xs">
        <Stack component="ul" gap={6} m={0} pl="md">
          {dates.slice(0, SHOWN).map((date) => (
            <Text component="li" key={date.bookingId} size="sm">
              <div>{[venues.nameOf(date.roomId), formatPeriod(date)].join(' · ')}</div>
              <Obstacle date={date} />
            </Text>
          ))}
          {count > SHOWN && (
            <Text component="li" size="sm">
              {t('and {{number}} more', { number: count - SHOWN })}
            </Text>
          )}
        </Stack>
        {dates.every(({ overridable }) => overridable) && venues.allow('manage') && (
          <Override onOverride={onOverride} busy={busy} />
        )}
      </Stack>
    </Alert>
  );
}
