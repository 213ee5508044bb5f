import { Text } from '@mantine/core';
import type { RelocationView } from '@roomlog/contracts';
import { useIsMutating, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { read } from '../api/queries.js';
import { Dialog } from '../shell/Dialog.js';
import { formatPeriod } from '../time/wall-clock.js';
import { RelocationForm } from './RelocationForm.js';

interface Props {
  roomId: string;
  start: string;
  end: string;
  onClose: () => void;
  /** In place of `onClose`, once the plan is applied. */
  onDone: (done: RelocationView) => void;
}

/** Empties a room, as for repairs. */
export function RelocationDialog({ onClose, onDone, roomId, start, end }: Props): ReactNode {
  const { data: room } = useQuery(read('GET /rooms/{id}', { id: roomId }));
  const writing = useIsMutating() > 0;
  return (
    <Dialog
      opened
      onClose={() => writing || onClose()}
      title={t('Move meetings out of {{room}}', { room: room?.name ?? '' })}
    >
      <RelocationForm clearing={{ roomId, start, end }} leaveLabel={t('Leave them')} onLeave={onClose} onDone={onDone}>
        <Text size="sm" c="dimmed">
          {formatPeriod({ start, end })}
          <br />
          {t('Each meeting keeps its time, and gets a comparable room.')}
        </Text>
      </RelocationForm>
    </Dialog>
  );
}
