import { useDocumentVisibility } from '@mantine/hooks';
import { useEffect, useSyncExternalStore } from 'react';
import { keepListening, type InboxListener } from './stream.js';

/** What the pages on screen want to hear of. Without a hotel, it is all of the user's. */
const wishes = new Set<{ hotelId: string | undefined }>();
const listeners = new Set<() => void>();

function onWishes(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Keeps the bookings on screen up to date beyond the chosen hotel: for another, or for all of the user's. */
export function useLiveBookings(hotelId: string | undefined, enabled = true): void {
  useEffect(() => {
    if (!enabled) return;
    const wish = { hotelId };
    wishes.add(wish);
    for (const listener of listeners) listener();
    return () => {
      wishes.delete(wish);
      for (const listener of listeners) listener();
    };
  }, [hotelId, enabled]);
}

function pathFor(chosen: string | undefined): string {
  if (chosen === undefined) return '/stream?inbox=only';
  const wider = [...wishes].some(({ hotelId }) => hotelId !== chosen);
  return wider ? '/stream?inbox=true' : `/stream?inbox=true&hotelId=${chosen}`;
}

/**
 * The tab's one stream, with the inbox and the chosen hotel's bookings. A browser allows a site only six connections, so
 * it widens for a page that needs more, and a hidden tab gives it up.
 */
export function useStream(chosen: string | undefined, enabled: boolean, onInbox: InboxListener): void {
  const visible = useDocumentVisibility() === 'visible';
  const path = useSyncExternalStore(onWishes, () => pathFor(chosen));
  useEffect(() => {
    const stopped = new AbortController();
    if (enabled && visible) void keepListening({ path, stopped: stopped.signal, onInbox });
    return () => stopped.abort();
  }, [path, enabled, visible, onInbox]);
}
