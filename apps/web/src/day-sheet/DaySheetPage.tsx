import { Button, Group, Paper, Text } from '@mantine/core';
import type { DaySheet } from '@roomlog/contracts';
import { IconClipboardList, IconPrinter } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { read, useWrite } from '../api/queries.js';
import { useHotel } from '../hotels/hotels.js';
import { useRoomNames } from '../rooms/room-names.js';
import { nameOf } from '../session/people.js';
import { Dialog } from '../shell/Dialog.js';
import { Page } from '../shell/Page.js';
import { Printout } from '../shell/Printout.js';
import { Empty, Failure, Loaded } from '../shell/states.js';
import { DayField, useChosenDay } from '../time/DayField.js';
import { formatDay, formatMoment } from '../time/wall-clock.js';
import { DoorCards } from './DoorCards.js';
import { SheetTable } from './SheetTable.js';

function standingOf({ printing, lines }: DaySheet): string {
  if (!printing) return t('Not printed yet.');
  const words = {
    time: formatMoment(printing.at),
    name: nameOf(printing.by),
    number: lines.filter(({ change }) => change).length,
  };
  return t('Last printed on {{time}} by {{name}}. Changes since: {{number}}.', words);
}

export function DaySheetPage(): ReactNode {
  const [hotel, date] = [useHotel(), useChosenDay()];
  const query = useQuery(read('GET /day-sheet', { query: { hotelId: hotel.id, date } }));
  const setting = { hotel, date, roomName: useRoomNames(hotel.id) };
  // As it was when the button was pressed, whatever comes in while the dialog is open.
  const [printed, setPrinted] = useState<DaySheet>();
  const [onPaper, setOnPaper] = useState<'sheet' | 'cards'>();
  const lines = query.data?.lines ?? [];

  function printSheet(): void {
    setPrinted(query.data);
    setOnPaper('sheet');
  }

  const actions = (
    <>
      <Button variant="default" disabled={lines.length === 0} onClick={() => setOnPaper('cards')}>
        {t('Print door cards')}
      </Button>
      <Button leftSection={<IconPrinter size={18} />} disabled={!query.data} onClick={printSheet}>
        {t('Print the sheet')}
      </Button>
    </>
  );
  return (
    <Page title={t('Day sheet')} note={formatDay(date)} actions={actions} wide>
      <Group align="flex-end">
        <DayField />
        <Text size="sm" c="dimmed" role="status" mb={8}>
          {query.data && standingOf(query.data)}
        </Text>
      </Group>
      <Loaded query={query}>
        {() =>
          lines.length > 0 ? (
            <Paper withBorder>
              <SheetTable lines={lines} {...setting} />
            </Paper>
          ) : (
            <Empty icon={IconClipboardList} title={t('Nothing to set up on this day')} />
          )
        }
      </Loaded>
      {onPaper && (
        <Printout key={onPaper} onDone={() => setOnPaper(undefined)}>
          {onPaper === 'cards' && <DoorCards lines={lines} {...setting} />}
          {onPaper === 'sheet' && printed && (
            <>
              <h1>
                {hotel.name} · {formatDay(date)}
              </h1>
              <p>
                {t('As of {{time}}.', { time: formatMoment(printed.at) })} {printed.printing && standingOf(printed)}
              </p>
              <SheetTable lines={printed.lines} {...setting} />
            </>
          )}
        </Printout>
      )}
      {printed && <DidItPrint sheet={printed} onDone={() => setPrinted(undefined)} />}
    </Page>
  );
}

/** A browser does not tell printing from cancelling, and a wrong guess would hide changes from those who set up. */
function DidItPrint({
  sheet: { hotelId, date, position },
  onDone,
}: {
  sheet: DaySheet;
  onDone: () => void;
}): ReactNode {
  const { mutate, isPending, error } = useWrite('POST /day-sheet/printings');
  return (
    <Dialog opened centered size={420} onClose={onDone} title={t('Did it print?')}>
      <Text size="sm" mb="sm">
        {t('If so, changes are marked from this sheet on.')}
      </Text>
      <Failure error={error} />
      <Group justify="flex-end" gap="xs" mt="sm">
        <Button variant="default" onClick={onDone}>
          {t('No')}
        </Button>
        <Button
          data-autofocus
          loading={isPending}
          onClick={() => mutate({ body: { hotelId, date, position } }, { onSuccess: onDone })}
        >
          {t('Yes, it is printed')}
        </Button>
      </Group>
    </Dialog>
  );
}
