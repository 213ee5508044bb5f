import { Button, Group } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import { explain, Unreachable } from '../api/problem.js';
import { dayAndTimesOf } from './period.js';

const UNDO_FOR = 10_000;

/** @param newRoom its name, after a move to another room */
export function offerUndo(changed: BookingView, newRoom: string | undefined, undo: () => void): void {
  // Only a booking's latest change can be undone.
  notifications.hide(`${changed.id}-${changed.version - 1}`);
  const id = `${changed.id}-${changed.version}`;
  const onClick = (): void => {
    notifications.hide(id);
    undo();
  };
  notifications.show({
    id,
    title: newRoom ? t('Moved to {{room}}', { room: newRoom }) : t('Booking changed'),
    position: 'bottom-right',
    autoClose: UNDO_FOR,
    message: (
      <Group justify="space-between" wrap="nowrap">
        <div>
          {dayAndTimesOf(changed)}
          {changed.seriesId && <div>{t('The other dates of the series stay as they are.')}</div>}
        </div>
        <Button variant="default" size="xs" flex="none" onClick={onClick}>
          {t('Undo')}
        </Button>
      </Group>
    ),
  });
}

export function tellOfFailure(error: unknown): void {
  notifications.show({
    color: 'red',
    title: error instanceof Unreachable ? t('The change may not have gone through') : t('The booking was not changed'),
    message: explain(error),
    position: 'bottom-right',
    autoClose: UNDO_FOR,
  });
}
