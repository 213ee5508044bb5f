import type { BookingView } from '@roomlog/contracts';
import { useState } from 'react';
import { api } from '../api/client.js';
import { problemIn } from '../api/problem.js';
import { queryClient } from '../api/queries.js';
import type { Props as Swap } from '../history/SwapDialog.js';
import { useUser } from '../session/session.js';
import type { Board, Place } from './board.js';
import { offerUndo, tellOfFailure } from './move-news.js';
import { bookingsOnGrid, showOnGrid } from './on-grid.js';
import { areSame } from './period.js';
import type { Props as Refusal } from './RefusedMove.js';
import type { Rights } from './rights.js';
import { swapPartnerOf } from './swap-partner.js';

interface Rescheduling extends Pick<Board, 'unanswered' | 'reschedule'> {
  /** One that the user may override. */
  readonly refusal: Refusal | undefined;
  /** What a drop onto another booking offers. */
  readonly swap: Swap | undefined;
}

/** Changes the time or the room of one booking, or one occurrence. It shows at once, and goes back if the site refuses. */
export function useReschedule(rights: Rights, roomName: (roomId: string) => string): Rescheduling {
  const { may } = useUser();
  const [unanswered, setUnanswered] = useState<readonly BookingView[]>([]);
  const [refusal, setRefusal] = useState<Refusal>();
  const [swap, setSwap] = useState<Swap>();
  const onClose = (): void => setRefusal(undefined);

  async function change(booking: BookingView, place: Place, undoable: boolean, overrideReason?: string): Promise<void> {
    const { id, version } = booking;
    const moves = place.roomId !== booking.roomId;
    // An occurrence goes on following its series in what is not sent.
    const changes = {
      ...(!areSame(booking, place) && { start: place.start, end: place.end }),
      ...(moves && { roomId: place.roomId }),
    };
    const wanted = { ...booking, ...changes };
    setUnanswered((others) => [...others, wanted]);
    try {
      const changed = await api('PATCH /bookings/{id}', { id, ifMatch: version, body: { ...changes, overrideReason } });
      showOnGrid(changed);
      const newRoom = moves ? roomName(changed.roomId) : undefined;
      if (undoable) offerUndo(changed, newRoom, () => void change(changed, booking, false));
    } catch (error) {
      const onOverride = (reason: string): void => {
        onClose();
        void change(booking, wanted, undoable, reason);
      };
      if (problemIn(error)?.overridable && may('manage', booking.hotelId))
        setRefusal({ booking, wanted, error, onOverride, onClose });
      else tellOfFailure(error);
    } finally {
      setUnanswered((all) => all.filter((other) => other !== wanted));
      void queryClient.invalidateQueries();
    }
  }

  function reschedule(booking: BookingView, place: Place): void {
    const partner = swapPartnerOf(booking, place, bookingsOnGrid(), rights);
    if (partner) setSwap({ booking, partner, onClose: () => setSwap(undefined) });
    else if (place.roomId !== booking.roomId || !areSame(booking, place)) void change(booking, place, true);
  }

  return { unanswered, reschedule, refusal, swap };
}
