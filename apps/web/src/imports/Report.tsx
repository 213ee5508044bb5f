import { Button, Group, Pagination, Text, UnstyledButton } from '@mantine/core';
import type { ImportRow } from '@roomlog/contracts';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { formatNumber } from '../language.js';
import { Failure } from '../shell/states.js';
import classes from './imports.module.css';
import { downloadReport } from './report-file.js';
import { resultNames, RowTable } from './RowTable.js';
import type { Run } from './use-run.js';

const PAGE = 25;
const RESULTS = ['accepted', 'refused', 'skipped'] as const;

/** The counts are also the filter. One page of rows is drawn, however many there are. */
export function Report({ run: { rows, counts, state, sending, start } }: { run: Run }): ReactNode {
  const [{ result, page }, setView] = useState<{ result?: ImportRow['result']; page: number }>({ page: 1 });
  const download = useMutation({ mutationFn: () => downloadReport(chosen, sending), gcTime: 0 });
  const names = resultNames(sending.dryRun);
  const chosen = result ? rows.filter((row) => row.result === result) : rows;
  const pages = Math.ceil(chosen.length / PAGE);
  const added = sending.dryRun ? [] : (start?.rooms ?? []).filter((room) => room.result === 'created');
  return (
    <>
      <div role="group" aria-label={t('Rows to show')} className={classes.counts}>
        {[undefined, ...RESULTS].map((each) => (
          <UnstyledButton
            key={each ?? 'all'}
            aria-pressed={each === result}
            onClick={() => setView({ result: each, page: 1 })}
          >
            <strong>{formatNumber(each ? counts[each] : rows.length)}</strong> {each ? names[each] : t('All rows')}
          </UnstyledButton>
        ))}
      </div>
      {added.length > 0 && (
        <Text size="sm" lineClamp={3}>
          {t('New rooms, whose seats you can set under Rooms: {{names}}', {
            names: added.map(({ name }) => name).join(', '),
          })}
        </Text>
      )}
      {chosen.length > 0 ? (
        <RowTable rows={chosen.slice((page - 1) * PAGE, page * PAGE)} dryRun={sending.dryRun} />
      ) : (
        state !== 'running' && (
          <Text c="dimmed" ta="center" py="lg">
            {t('No rows')}
          </Text>
        )
      )}
      <Group justify="space-between">
        <Button
          variant="default"
          leftSection={<IconDownload size={18} />}
          disabled={state === 'running' || chosen.length === 0}
          loading={download.isPending}
          onClick={() => download.mutate()}
        >
          {result ? t('Download these rows') : t('Download the report')}
        </Button>
        <Pagination
          hideWithOnePage
          total={pages}
          value={page}
          siblings={0}
          gap={4}
          onChange={(to) => setView({ result, page: to })}
          getControlProps={(control) => ({ 'aria-label': control === 'next' ? t('Next page') : t('Previous page') })}
        />
      </Group>
      <Failure error={download.error} />
    </>
  );
}
