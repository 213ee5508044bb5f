import { Button, Group } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState } from 'react';
import { api } from '../api/client.js';
import { explain, problemIn, Unreachable } from '../api/problem.js';
import { queryClient } from '../api/queries.js';
import { useUser } from '../session/session.js';
import type { Board } from './board.js';
import { areSame, dayAndTimesOf, type Period } from './period.js';
import type { Props as Refusal } from './RefusedMove.js';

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

function tellOfFailure(error: unknown): void {
  notifications.show({
    color: 'red',
    title: error instanceof Unreachable ? t('The change may not have gone through') : t('The booking was not changed'),
    message: explain(error),
    position: 'bottom-right',
    autoClose: UNDO_FOR,
  });
}

interface Rescheduling extends Pick<Board, 'unanswered' | 'reschedule'> {
  /** One that the user may override. */
  readonly refusal: Refusal | undefined;
}

/** Changes the time of one booking, or one occurrence. It shows at once, and goes back if the site refuses. */
export function useReschedule(): Rescheduling {
  const { may } = useUser();
  const [unanswered, setUnanswered] = useState<ReadonlyMap<string, Period>>(new Map());
  const [refusal, setRefusal] = useState<Refusal>();
  const onClose = (): void => setRefusal(undefined);

  async function change(
    booking: BookingView,
    { start, end }: Period,
    undoable: boolean,
    overrideReason?: string,
  ): Promise<void> {
    const { id, version } = booking;
    const wanted = { start, end };
    setUnanswered((others) => new Map(others).set(id, wanted));
    try {
      const changed = await api('PATCH /bookings/{id}', { id, ifMatch: version, body: { ...wanted, overrideReason } });
      showOnGrid(changed);
      if (undoable) offerUndo(changed, () => void change(changed, booking, false));
    } catch (error) {
      const onOverride = (reason: string): void => {
        onClose();
        void change(booking, wanted, undoable, reason);
      };
      if (problemIn(error)?.overridable && may('manage', booking.hotelId))
        setRefusal({ booking, wanted, error, onOverride, onClose });
      else tellOfFailure(error);
    } finally {
      setUnanswered((all) => new Map([...all].filter(([other]) => other !== id)));
      void queryClient.invalidateQueries();
    }
  }

  function reschedule(booking: BookingView, period: Period): void {
    if (!areSame(booking, period)) void change(booking, period, true);
  }

  return { unanswered, reschedule, refusal };
}
