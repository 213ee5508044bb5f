import { Button, Group } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState } from 'react';
import { api } from '../api/client.js';
import { explain, Unreachable } from '../api/problem.js';
import { queryClient } from '../api/queries.js';
import type { Board } from './board.js';
import { areSame, dayAndTimesOf, type Period } from './period.js';

/** Ends the keys of the grid's queries. */
export const ON_GRID = 'grid';

const UNDO_FOR = 10_000;

function showOnGrid(changed: BookingView): void {
  queryClient.setQueriesData<BookingView[]>({ predicate: ({ queryKey }) => queryKey.at(-1) === ON_GRID }, (bookings) =>
    bookings?.map((booking) => (booking.id === changed.id && booking.version < changed.version ? changed : booking)),
  );
}

function offerUndo(changed: BookingView, undo: () => void): void {
  // Only a booking's latest change can be undone.
  notifications.hide(`${changed.id}-${changed.version - 1}`);
  const id = `${changed.id}-${changed.version}`;
  const onClick = (): void => {
    notifications.hide(id);
    undo();
  };
  notifications.show({
    id,
    title: t('Booking changed'),
    position: 'bottom-right',
    autoClose: UNDO_FOR,
    message: (
      <Group justify="space-between" wrap="nowrap">
        {dayAndTimesOf(changed)}
        <Button variant="default" size="xs" flex="none" onClick={onClick}>
          {t('Undo')}
        </Button>
      </Group>
    ),
  });
}

/** Changes a booking's time. It shows at once, and goes back if the site refuses. */
export function useReschedule(): Pick<Board, 'unanswered' | 'reschedule'> {
  const [unanswered, setUnanswered] = useState<ReadonlyMap<string, Period>>(new Map());

  async function change({ id, version }: BookingView, { start, end }: Period): Promise<BookingView | undefined> {
    setUnanswered((others) => new Map(others).set(id, { start, end }));
    try {
      const changed = await api('PATCH /bookings/{id}', { id, ifMatch: version, body: { start, end } });
      showOnGrid(changed);
      return changed;
    } catch (error) {
      const title =
        error instanceof Unreachable ? t('The change may not have gone through') : t('The booking was not changed');
      notifications.show({
        color: 'red',
        title,
        message: explain(error),
        position: 'bottom-right',
        autoClose: UNDO_FOR,
      });
      return undefined;
    } finally {
      setUnanswered((all) => new Map([...all].filter(([other]) => other !== id)));
      void queryClient.invalidateQueries();
    }
  }

  function reschedule(booking: BookingView, period: Period): void {
    if (areSame(booking, period)) return;
    void change(booking, period).then((changed) => changed && offerUndo(changed, () => void change(changed, booking)));
  }

  return { unanswered, reschedule };
}
