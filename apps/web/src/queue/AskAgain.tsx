import { Box, Button, Group } from '@mantine/core';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { Alternatives } from '../booking/Alternatives.js';
import { BookingDialog } from '../booking/BookingDialog.js';
import { Lockable } from '../booking/InDoubt.js';
import { useStore } from '../connection/store.js';
import { deliveries } from '../offline/courier.js';
import type { Write } from '../offline/errand.js';
import { labelOf } from '../offline/label.js';
import { tell } from '../offline/tell.js';
import { useErrand } from '../offline/use-errand.js';
import { WaitingDialog } from '../offline/Waiting.js';
import { useUser } from '../session/session.js';
import { Failure } from '../shell/states.js';
import { dayOf } from '../time/wall-clock.js';
import { formOf, instead, isOfOneRoom, sameAgain } from './again.js';
import type { Entry } from './queue.js';

/** The ways on from a request that did not go through. Whichever is taken, the entry leaves the queue. */
export function AskAgain({ entry, room, children }: { entry: Entry; room: string; children: ReactNode }): ReactNode {
  const userId = useUser().id;
  const { send, overdue, refusal, leave } = useErrand();
  const [editing, setEditing] = useState(false);
  const [done, setDone] = useState(false);
  const replaces = { site: entry.site, id: entry.id };
  // Also one that was sent before a reload: a second choice beside it would be a second booking.
  const underWay = useStore(deliveries).some((each) => each.errand.replaces?.id === entry.id && !each.refusal);
  const same = entry.status === 'returned' && sameAgain(entry, userId);

  function ask(write: Write, label: string): void {
    const errand = { ...write, label, replaces };
    send(errand, (result) => {
      setDone(true);
      if (result) tell(errand, result);
    });
  }

  return (
    <>
      <Failure error={refusal} />
      <Lockable locked={underWay || done}>
        {isOfOneRoom(entry) && !entry.typed?.['rrule'] && (
          <Box maw={480}>
            <Alternatives
              alternatives={entry.problem?.alternatives ?? []}
              day={dayOf(entry.start)}
              onChoose={(other) => ask(instead(entry, other, userId), labelOf(other.roomName, other))}
            />
          </Box>
        )}
        <Group justify="flex-end" gap="xs">
          {children}
          {isOfOneRoom(entry) && (
            <Button variant="default" onClick={() => setEditing(true)}>
              {t('Open the form')}
            </Button>
          )}
          {same && <Button onClick={() => ask(same, labelOf(room, entry))}>{t('Send again')}</Button>}
        </Group>
      </Lockable>
      {overdue && <WaitingDialog delivery={overdue} onClose={leave} />}
      {editing && <BookingDialog {...formOf(entry, userId)} replaces={replaces} onClose={() => setEditing(false)} />}
    </>
  );
}
