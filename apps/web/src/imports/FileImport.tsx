import { Alert, Button, Checkbox, Group, Stack, Text } from '@mantine/core';
import type { Hotel } from '@roomlog/contracts';
import { IconAlertTriangle, IconFile } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { formatNumber } from '../language.js';
import { Card } from '../shell/Card.js';
import { LeavingGuard } from '../shell/LeavingGuard.js';
import { Failure } from '../shell/states.js';
import { ZoneNote } from '../time/ZoneNote.js';
import { Columns } from './Columns.js';
import classes from './imports.module.css';
import { Questions } from './Questions.js';
import { Report } from './Report.js';
import { RoomChoices } from './RoomChoices.js';
import { RunProgress } from './RunProgress.js';
import type { Choices, Sending } from './send-file.js';
import { useRun, type Run } from './use-run.js';

interface Props {
  hotel: Hotel;
  file: File;
  onClose: () => void;
}

/** Every change of a choice is tried in a dry run, until the user sends the same for real. */
export function FileImport({ hotel, file, onClose }: Props): ReactNode {
  const [sending, setSending] = useState<Sending>({ file, hotelId: hotel.id, choices: {}, dryRun: true });
  const run = useRun(sending);
  const { choices, dryRun } = sending;
  const choose = (changes: Choices): void => setSending({ ...sending, choices: { ...choices, ...changes } });
  const problem = problemIn(run.error);
  const isImporting = !dryRun && run.state === 'running';
  const isUnreadable = problem?.code === 'unreadable-file';

  return (
    <Stack>
      <Group justify="space-between" wrap="nowrap">
        <Group gap="xs" wrap="nowrap" miw={0}>
          <IconFile size={20} className={classes.icon} />
          <Text fw={600} truncate>
            {file.name}
          </Text>
        </Group>
        <Button variant="default" className={classes.icon} onClick={onClose} disabled={isImporting}>
          {t('Choose another file')}
        </Button>
      </Group>
      {isImporting && (
        <LeavingGuard>
          {t('The import would stop. What is booked stays, and importing the file again does the rest.')}
        </LeavingGuard>
      )}
      {dryRun && (
        <>
          <Questions problem={problem} outline={run.outline} choices={choices} onChoose={choose} />
          <Columns outline={run.outline} problem={problem} choices={choices} onChoose={choose} />
          <RoomChoices hotel={hotel} run={run} choices={choices} onChoose={choose} />
        </>
      )}
      {isUnreadable && !problem.option && <Failure error={run.error} />}
      {!isUnreadable && (
        <Card
          title={titleOf(run)}
          note={
            <>
              {dryRun && `${t('A preview changes nothing.')} `}
              <ZoneNote timeZone={hotel.timeZone} />
            </>
          }
          actions={<MainAction run={run} onSend={(really) => setSending({ ...sending, dryRun: !really })} />}
        >
          {dryRun && (
            <Checkbox
              label={t('Leave out tentative bookings')}
              checked={choices.tentative === 'skip'}
              onChange={({ currentTarget }) => choose({ tentative: currentTarget.checked ? 'skip' : undefined })}
            />
          )}
          <RunProgress run={run} />
          <Failure error={run.error} retry={dryRun ? () => choose({}) : undefined} />
          {!dryRun && run.state === 'failed' && (
            <Alert color="orange" icon={<IconAlertTriangle />}>
              {t('What was booked stays. Continue to book the rest: nothing is booked twice.')}
            </Alert>
          )}
          {run.start && <Report run={run} />}
        </Card>
      )}
    </Stack>
  );
}

function titleOf({ sending, state }: Run): string {
  if (sending.dryRun) return t('Preview');
  return { running: t('Importing'), ended: t('Import finished'), failed: t('Import interrupted') }[state];
}

/** One button throughout, so that it keeps the focus. To stop is to go back to a preview, which shows what is left. */
function MainAction({ run, onSend }: { run: Run; onSend: (really: boolean) => void }): ReactNode {
  const { sending, state, counts } = run;
  if (sending.dryRun) {
    const isReady = state === 'ended' && counts.accepted > 0;
    const amount = formatNumber(counts.accepted);
    return (
      <Button disabled={!isReady} onClick={() => onSend(true)}>
        {isReady
          ? t('Import {{amount}} bookings', {
              count: counts.accepted,
              amount,
              defaultValue_one: 'Import {{amount}} booking',
            })
          : t('Import')}
      </Button>
    );
  }
  const label = { running: t('Stop'), ended: t('Back to the preview'), failed: t('Continue') }[state];
  return (
    <Button
      variant={state === 'failed' ? 'filled' : 'default'}
      // The second click of a double click was meant for the button that was here before.
      onClick={({ detail }) => detail < 2 && onSend(state === 'failed')}
    >
      {label}
    </Button>
  );
}
