import { Stack, Text } from '@mantine/core';
import type { BlockedDate } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatPeriod } from '../time/wall-clock.js';
import { ruleName } from './rule-names.js';

const SHOWN = 5;

/** The first few of `count` dates, each with the rule in its way. */
export function BlockedDates({ dates, count }: { dates: readonly BlockedDate[]; count: number }): ReactNode {
  const shown = dates.slice(0, SHOWN);
  return (
    <Stack component="ul" gap={2} m={0} pl="md">
      {shown.map((date) => (
        <Text component="li" key={date.roomId + date.start} size="sm">
          {formatPeriod(date)}: <strong>{ruleName(date.code)}</strong>
        </Text>
      ))}
      {count > shown.length && (
        <Text component="li" size="sm">
          {t('and {{number}} more', { number: count - shown.length })}
        </Text>
      )}
    </Stack>
  );
}
