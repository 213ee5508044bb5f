import type { NotificationView } from '@roomlog/contracts';
import { useRouter, type LinkProps } from '@tanstack/react-router';
import { useCallback } from 'react';
import type { InboxListener } from '../connection/stream.js';
import { useUser } from '../session/session.js';

let news: Promise<typeof import('./news.js')> | undefined;

/** What cannot wait for a look at the bell: one's own meeting is now elsewhere, an offer is running out, or a visitor waits. */
function isUrgent({ notice, visit }: NotificationView, userId: string): boolean {
  if (visit) return true;
  if (notice?.step !== 'Relocated' && notice?.step !== 'SlotOffered') return false;
  return (notice.bookedFor ?? notice.bookedBy)?.id === userId && notice.actor?.id !== userId;
}

/** These pages say it themselves. */
function isOnShow({ notice }: NotificationView, path: string): boolean {
  if (path === '/bookings') return notice?.step === 'SlotOffered';
  return path === '/inbox' || path === `/bookings/${notice?.bookingId}`;
}

/** Gives a listener that keeps urgent items on screen until they are read. */
export function useInboxNews(): InboxListener {
  const userId = useUser().id;
  const router = useRouter();
  return useCallback(
    (received) => {
      const { pathname } = router.state.location;
      const urgent = received.filter((item) => isUrgent(item, userId) && !isOnShow(item, pathname));
      const open = (page: LinkProps): void => void router.navigate(page);
      if (urgent.length > 0) news = import('./news.js');
      // Whatever fails here, the bell tells of it.
      news
        ?.then(({ show, withdrawRead }) => (received.length > 0 ? show(urgent, open) : withdrawRead()))
        .catch(() => {});
    },
    [router, userId],
  );
}
