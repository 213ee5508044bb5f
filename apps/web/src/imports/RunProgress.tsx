import { Progress, Stack, Text, VisuallyHidden } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatNumber } from '../language.js';
import type { Run } from './use-run.js';

export function RunProgress({ run: { state, start, rows, counts, sending } }: { run: Run }): ReactNode {
  const { accepted, refused, skipped } = counts;
  const outcome = sending.dryRun
    ? t('{{accepted}} to book, {{refused}} refused, {{skipped}} skipped', { accepted, refused, skipped })
    : t('{{accepted}} booked, {{refused}} refused, {{skipped}} skipped', { accepted, refused, skipped });
  return (
    <>
      <VisuallyHidden role="status">{state === 'ended' && outcome}</VisuallyHidden>
      {state === 'running' && (
        <Stack gap={4}>
          <Progress
            size="lg"
            aria-label={t('Progress')}
            value={start?.total ? Math.floor((100 * rows.length) / start.total) : 0}
          />
          <Text size="sm" c="dimmed">
            {start
              ? t('Row {{done}} of {{total}}', { done: formatNumber(rows.length), total: formatNumber(start.total) })
              : t('Reading the file…')}
          </Text>
        </Stack>
      )}
    </>
  );
}
