import { Button, Checkbox, Group } from '@mantine/core';
import type { Closure } from '@roomlog/contracts';
import { IconPencil, IconPlus, IconX } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { Dialog } from '../../shell/Dialog.js';
import { formatClock, formatDay, formatWallTime, type Day } from '../../time/wall-clock.js';
import { Named, RowAction } from '../register/EntryTable.js';
import { daysOf } from './closed-days.js';
import { ClosureForm } from './ClosureForm.js';
import { Row, type Editing } from './Rule.js';

function describe(closure: Closure): string {
  const { firstDay, lastDay, from, until, yearly } = daysOf(closure);
  const moment = (day: Day, clock: string): string =>
    (yearly ? formatWallTime(day, { day: 'numeric', month: 'long' }) : formatDay(day)) +
    (clock && `, ${formatClock(`${day}T${clock}`)}`);
  const first = moment(firstDay, from || (until && '00:00'));
  const last = firstDay < lastDay ? moment(lastDay, until) : (from || until) && formatClock(closure.end);
  const dates = last ? `${first} – ${last}` : first;
  return yearly ? t('{{dates}}, every year', { dates }) : dates;
}

export function Closures({ editing }: { editing: Editing }): ReactNode {
  const { draft, set, faults, inherited, ofRoom } = editing;
  const { closures = [], ignoresHotelClosures } = draft;
  /** The place in the list of the one in the dialog. A new one's is past the end. */
  const [edited, setEdited] = useState<number>();
  const close = (): void => setEdited(undefined);
  return (
    <Row
      label={t('Closures and holidays')}
      about={ofRoom ? t("The room's own come on top of the hotel's.") : t('No room can be booked on these days.')}
      fault={faults.closures}
    >
      {ofRoom && (
        <Checkbox
          label={t('Closed whenever the hotel is')}
          description={
            inherited.closures.map((closure) => `${closure.name} (${describe(closure)})`).join('; ') ||
            t('The hotel has no closures.')
          }
          checked={!ignoresHotelClosures}
          onChange={({ target }) => set({ ignoresHotelClosures: !target.checked })}
        />
      )}
      {closures.map((closure, index) => (
        <Group key={index} justify="space-between" wrap="nowrap" w="100%" maw={420}>
          <Named name={closure.name} note={describe(closure)} />
          <Group gap={0} wrap="nowrap">
            <RowAction
              icon={IconPencil}
              label={t('Edit {{name}}', { name: closure.name })}
              onClick={() => setEdited(index)}
            />
            <RowAction
              icon={IconX}
              label={t('Remove {{name}}', { name: closure.name })}
              onClick={() => set({ closures: closures.toSpliced(index, 1) })}
            />
          </Group>
        </Group>
      ))}
      <Button
        variant="default"
        size="xs"
        leftSection={<IconPlus size={14} />}
        onClick={() => setEdited(closures.length)}
      >
        {t('Add a closure')}
      </Button>
      {edited !== undefined && (
        <Dialog opened onClose={close} title={t('Closure or holiday')}>
          <ClosureForm
            closure={closures[edited]}
            onCancel={close}
            onDone={(closure) => {
              set({ closures: closures.toSpliced(edited, 1, closure) });
              close();
            }}
          />
        </Dialog>
      )}
    </Row>
  );
}
