import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useRef, useState } from 'react';
import type { Details } from './details.js';
import { DraftKeeper } from './draft-keeper.js';
import { bookingFrom } from './requests.js';

/** Each draft is a record on the log, so a time that is being typed is not one yet. */
const PAUSE = 300;
const RENEW_AFTER = 60_000;

export interface DraftState {
  keptUntil?: string;
  booked: (roomId: string) => void;
}

/**
 * Keeps the form's slot while it is `wanted`. Only an edit renews it, so a form that is left open lets it lapse.
 * Nothing is sent while `saving`, as the booking is about to replace the draft.
 */
export function useDraft(details: Details, wanted: boolean, saving: boolean): DraftState {
  const [keeper] = useState(() => new DraftKeeper());
  const [kept, setKept] = useState<{ slot: string; until?: string }>();
  const asked = useRef<{ slot: string; at: number }>(undefined);
  const { roomId, start, end, layout } = bookingFrom(details);
  const slot = wanted ? [roomId, start, end, layout].join() : '';

  useEffect(() => {
    if (saving || (asked.current?.slot === slot && Date.now() - asked.current.at < RENEW_AFTER)) return;
    const pause = setTimeout(() => {
      asked.current = { slot, at: Date.now() };
      if (!slot) return keeper.release();
      void keeper.keep(roomId, { start, end, layout: layout ?? undefined }).then((until) => setKept({ slot, until }));
    }, PAUSE);
    return () => clearTimeout(pause);
  }, [details, slot, saving]);

  useEffect(() => () => keeper.release(), [keeper]);
  useWindowEvent('pagehide', () => keeper.releaseAtOnce());

  return { keptUntil: kept?.slot === slot ? kept.until : undefined, booked: (room) => keeper.booked(room) };
}
