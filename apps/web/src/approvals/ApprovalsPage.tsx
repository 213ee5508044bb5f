import { Button, Paper, Stack } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { Hotel } from '@roomlog/contracts';
import { IconChecks } from '@tabler/icons-react';
import { t } from 'i18next';
import { useRef, useState, type ReactNode } from 'react';
import { useAttempt } from '../api/attempt.js';
import { ExportMenu } from '../exports/ExportMenu.js';
import { useHotel } from '../hotels/hotels.js';
import { Managed } from '../hotels/Managed.js';
import { useRoomNames } from '../rooms/room-names.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Empty, Loaded } from '../shell/states.js';
import { ZoneNote } from '../time/ZoneNote.js';
import { MatterCard } from './MatterCard.js';
import { usePendingContests } from './pending.js';
import { mattersIn } from './queue.js';
import { VerdictDialog } from './VerdictDialog.js';
import { attemptAt, tell, type Attempt, type Verdict } from './verdicts.js';

const PAGE = 20;

export function ApprovalsPage(): ReactNode {
  const { id, timeZone } = useHotel();
  const actions = useUser().may('manage', id) && (
    <ExportMenu
      path="/exports/bookings"
      query={{ hotelId: id, status: 'requested' }}
      about={t('All waiting requests')}
    />
  );
  return (
    <Page title={t('Approvals')} note={<ZoneNote timeZone={timeZone} />} actions={actions}>
      <Managed>{(hotel) => <Queue hotel={hotel} />}</Managed>
    </Page>
  );
}

function Queue({ hotel }: { hotel: Hotel }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const query = usePendingContests();
  const roomName = useRoomNames(hotel.id);
  const [shown, setShown] = useState(PAGE);
  // Kept here, as a request leaves the queue the moment that a colleague decides it.
  const [inDialog, setInDialog] = useState<Verdict>();
  const { mutate, reset, error, isPending, inDoubt } = useAttempt(({ send }: Attempt) => send());
  function give(verdict: Verdict): void {
    if (isPending) return;
    mutate(attemptAt(verdict), {
      onSuccess(answer, sent) {
        setInDialog(undefined);
        notifications.show({ message: tell(sent.verdict, answer), role: 'status' });
        requestAnimationFrame(() => element.current?.focus({ preventScroll: true }));
      },
      onError: (_, sent) => setInDialog(sent.verdict),
    });
  }
  /** A single request is approved at once. Anything else needs a word more. */
  function begin(verdict: Verdict): void {
    if (isPending) return;
    reset();
    if (verdict.kind === 'approve' && !verdict.request.seriesId) give(verdict);
    else setInDialog(verdict);
  }
  function close(): void {
    setInDialog(undefined);
    // Or the next verdict, on whatever request, would repeat this one.
    if (inDoubt) reset();
  }

  const matters = mattersIn(query.data ?? []);
  return (
    <Stack ref={element} tabIndex={-1} style={{ outline: 'none' }}>
      <Loaded query={query}>
        {() =>
          matters.length === 0 && (
            <Paper withBorder>
              <Empty icon={IconChecks} title={t('No request is waiting')}>
                {t(
                  'Requests from guests, and for rooms that need approval, appear here by themselves. Choose those rooms under Admin, Rules.',
                )}
              </Empty>
            </Paper>
          )
        }
      </Loaded>
      {matters.slice(0, shown).map((matter) => (
        <MatterCard key={matter.key} matter={matter} roomName={roomName(matter.contests[0].roomId)} onVerdict={begin} />
      ))}
      {matters.length > shown && (
        <Button variant="default" mx="auto" onClick={() => setShown(shown + PAGE)}>
          {t('Show more')}
        </Button>
      )}
      {inDialog && (
        <VerdictDialog
          verdict={inDialog}
          error={error}
          busy={isPending}
          inDoubt={inDoubt}
          onGive={give}
          onRethink={reset}
          onClose={close}
        />
      )}
    </Stack>
  );
}
