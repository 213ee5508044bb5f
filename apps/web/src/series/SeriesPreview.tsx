import { Checkbox, Stack, Text } from '@mantine/core';
import type { Preview } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { ruleName } from '../rules/rule-names.js';
import { formatPeriod } from '../time/wall-clock.js';
import classes from './dates.module.css';
import { describeHorizon } from './describe-rule.js';

interface Props {
  preview: Preview;
  /** Then it lists only the dates that the change touches. */
  changing: boolean;
  skip: boolean;
  onSkip: (skip: boolean) => void;
}

function summaryOf({ dates, blocked, dropped, horizon }: Preview, changing: boolean): string {
  const sentences = [
    !changing &&
      t('{{count}} dates can be booked.', { count: dates.length, defaultValue_one: '{{count}} date can be booked.' }),
    changing &&
      t('{{count}} dates can be changed.', {
        count: dates.length + dropped.length,
        defaultValue_one: '{{count}} date can be changed.',
      }),
    blocked.count > 0 && t('{{number}} cannot.', { number: blocked.count }),
    dropped.length > 0 && t('{{number}} will be cancelled.', { number: dropped.length }),
    horizon && describeHorizon(horizon),
  ];
  return sentences.filter(Boolean).join(' ');
}

/** Every date of a series as the site would decide it now. Those that need a look come first. */
export function SeriesPreview({ preview, changing, skip, onSkip }: Props): ReactNode {
  const { dates, blocked, dropped } = preview;
  const rows: { start: string; end: string; mark?: string; detail?: string }[] = [
    ...blocked.dates.map((date) => ({ ...date, mark: ruleName(date.code) })),
    ...dropped.map((date) => ({ ...date, mark: t('Will be cancelled') })),
    ...dates,
  ];
  if (rows.length === 0) return null;
  return (
    <Stack gap="xs">
      <Text size="sm" role="status">
        {summaryOf(preview, changing)}
      </Text>
      <ul className={classes.dates} aria-label={t('Dates of the series')} tabIndex={0}>
        {rows.map(({ mark, detail, ...period }, index) => (
          <li key={index} data-marked={mark} title={detail}>
            <span>{formatPeriod(period)}</span>
            {mark && <strong>{mark}</strong>}
          </li>
        ))}
      </ul>
      {blocked.count > 0 && (
        <Checkbox
          label={t('Skip the dates that are in the way')}
          description={skip ? undefined : t('Otherwise it is all or nothing.')}
          checked={skip}
          onChange={({ target }) => onSkip(target.checked)}
        />
      )}
    </Stack>
  );
}
