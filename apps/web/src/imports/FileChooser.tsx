import { Button, FileButton, Paper, Text } from '@mantine/core';
import type { Hotel } from '@roomlog/contracts';
import { IconFileImport } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type DragEvent, type ReactNode } from 'react';
import { Empty } from '../shell/states.js';
import classes from './imports.module.css';

export function FileChooser({ hotel, onChoose }: { hotel: Hotel; onChoose: (file: File) => void }): ReactNode {
  const [isOver, setOver] = useState(false);
  const [unreadable, setUnreadable] = useState<string>();

  /** A copy, so that what is imported is what was previewed, even if the file is saved again meanwhile. */
  function choose(file: File | null | undefined): void {
    file?.arrayBuffer().then(
      (bytes) => onChoose(new File([bytes], file.name, { type: file.type })),
      () => setUnreadable(file.name),
    );
  }
  function drag(event: DragEvent, over: boolean): void {
    event.preventDefault();
    setOver(over);
  }

  return (
    <Paper
      className={classes.drop}
      mod={{ over: isOver }}
      onDragOver={(event) => drag(event, true)}
      onDragLeave={(event) => drag(event, false)}
      onDrop={(event) => {
        drag(event, false);
        choose(event.dataTransfer.files[0]);
      }}
    >
      <Empty icon={IconFileImport} title={t('Import bookings into {{name}}', { name: hotel.name })}>
        <Text c="dimmed" maw={480}>
          {t('Drop a spreadsheet (xlsx or CSV) or a calendar (ics) here. You see a preview before anything is booked.')}
        </Text>
        <FileButton accept=".csv,.tsv,.txt,.xlsx,.ics,.ical" onChange={choose}>
          {(props) => (
            <Button my="xs" {...props}>
              {t('Choose a file')}
            </Button>
          )}
        </FileButton>
        {unreadable && (
          <Text role="alert" c="var(--mantine-color-error)">
            {t('{{name}} could not be opened.', { name: unreadable })}
          </Text>
        )}
        <Text c="dimmed" size="sm" maw={480}>
          {t(
            'A spreadsheet needs columns for the room, the start, the end and the title. Exports from MRBS and LibreBooking load as they are.',
          )}
        </Text>
      </Empty>
    </Paper>
  );
}
