import { t } from 'i18next';
import type { ReactNode } from 'react';
import { LimitRule } from './LimitRule.js';
import { Section, type Editing } from './Rule.js';

export function Limits({ editing }: { editing: Editing }): ReactNode {
  const usual = { editing, units: ['minutes', 'hours', 'days'], empty: t('No limit') } as const;
  return (
    <Section title={t('Limits')}>
      <LimitRule
        {...usual}
        field="shortestMinutes"
        label={t('Shortest booking')}
        about={t('Leave a limit empty to have none.')}
      />
      <LimitRule
        {...usual}
        field="longestMinutes"
        label={t('Longest booking')}
        about={t('Set-up and tear-down do not count.')}
      />
      <LimitRule
        {...usual}
        field="noticeMinutes"
        label={t('Notice')}
        about={t('A booking must be made at least this long before it starts.')}
      />
      <LimitRule
        {...usual}
        field="horizonDays"
        units={['days', 'weeks']}
        label={t('Booking horizon')}
        about={t('How far ahead a booking may start. With 0, only today can be booked.')}
      />
      <LimitRule
        {...usual}
        field="cancellationMinutes"
        label={t('Cancellation deadline')}
        about={t('From this long before its start, a booking cannot be cancelled, moved away or shortened.')}
      />
    </Section>
  );
}
