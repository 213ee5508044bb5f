import { Button } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { BookingNotice } from '@roomlog/contracts';
import { useNavigate } from '@tanstack/react-router';
import { t } from 'i18next';
import { useCallback } from 'react';
import { queryClient, read } from '../api/queries.js';
import { useUser } from '../session/session.js';
import { formatPeriod } from '../time/wall-clock.js';

async function tell(notice: BookingNotice, open: () => void): Promise<void> {
  const { bookingId, version, roomId, title, reason } = notice;
  const room = await queryClient.fetchQuery(read('GET /rooms/{id}', { id: roomId })).catch(() => undefined);
  // A page may follow two streams that both bring it.
  const id = `relocated-${bookingId}-${version}`;
  const onClick = (): void => {
    notifications.hide(id);
    open();
  };
  notifications.show({
    id,
    color: 'orange',
    autoClose: false,
    title: t('“{{title}}” was relocated to {{room}}', { title, room: room?.name ?? roomId }),
    message: (
      <>
        <div>{formatPeriod(notice)}</div>
        {reason && <div>{t('Reason: {{reason}}', { reason })}</div>}
        <Button variant="default" size="xs" mt={6} onClick={onClick}>
          {t('Open the booking')}
        </Button>
      </>
    ),
  });
}

/** Gives a listener that tells the user when someone else relocates a meeting of theirs. */
export function useRelocationNews(): (notice: BookingNotice) => void {
  const userId = useUser().id;
  const navigate = useNavigate();
  return useCallback(
    (notice) => {
      const { step, bookingId: id, bookedBy, bookedFor, actor } = notice;
      if (step !== 'Relocated' || (bookedFor ?? bookedBy)?.id !== userId || actor?.id === userId) return;
      void tell(notice, () => void navigate({ to: '/bookings/$id', params: { id } }));
    },
    [userId, navigate],
  );
}
