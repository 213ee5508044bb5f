import type { WindowChanges } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { useDeferredValue, useMemo, type ReactNode } from 'react';
import { readAll } from '../../api/queries.js';
import { useHotel } from '../../hotels/hotels.js';
import { Failure } from '../../shell/states.js';
import { nowAt } from '../../time/wall-clock.js';
import { BoardContext, useBoard, whereOf, withOverlapping, type Board } from '../board.js';
import { reachOf, withBuffers } from '../buffers.js';
import { isClaim } from '../claims.js';
import { overlap } from '../period.js';
import type { Rights } from '../rights.js';
import { Controls } from './Controls.js';
import { instantOf, momentsOf, replayOf } from './moments.js';
import classes from './Past.module.css';
import { useMoment } from './use-moment.js';

const ONLY_LOOKING: Rights = { mayBook: false, earliest: '', gripsOf: () => [] };
const NONE: WindowChanges[] = [];

/** Has the grid or the agenda inside it draw a past moment. */
export function Past({ asOf: inAddress, children }: { asOf: string; children: ReactNode }): ReactNode {
  const { timeZone } = useHotel();
  const today = useBoard();
  const { range, rooms, overlapping } = today;
  const toRead = useMemo(() => withOverlapping(rooms, overlapping), [rooms, overlapping]);
  const { queryKey, queryFn } = readAll('GET /bookings/changes', {
    query: { ...whereOf(toRead), ...reachOf(range, toRead) },
  });
  // Under a key that no event reloads: the slider's stops must not shift under the hand.
  const { data, error, refetch, dataUpdatedAt } = useQuery({
    queryKey: ['past', ...queryKey],
    queryFn,
    staleTime: Infinity,
    gcTime: 0,
    refetchInterval: false,
    meta: { staysAsRead: true },
  });
  const replay = useMemo(() => replayOf(data ?? NONE), [data]);
  const { moments, isShown } = useMemo(() => {
    const roomIds = new Set(toRead.map(({ id }) => id));
    const shows = (booking: { roomId: string; start: string; end: string }): boolean =>
      roomIds.has(booking.roomId) && overlap(withBuffers(booking), { start: range.from, end: range.to });
    return { moments: momentsOf(data ?? NONE, shows), isShown: shows };
  }, [data, toRead, range]);

  const [asOf, setAsOf] = useMoment(inAddress);
  const instant = instantOf(asOf, timeZone);
  function goTo(time: string): void {
    setAsOf(time);
    if (instantOf(time, timeZone) > Math.max(dataUpdatedAt, moments.at(-1)?.instant ?? 0)) void refetch();
  }

  // The thumb moves first, and a large grid follows.
  const drawn = useDeferredValue(instant);
  const board = useMemo((): Board => {
    const bookings = data && replay(drawn).filter((booking) => isClaim(booking) && isShown(booking));
    return { ...today, now: nowAt(timeZone, drawn), rights: ONLY_LOOKING, unanswered: [], past: { bookings } };
  }, [today, data, replay, isShown, drawn, timeZone]);

  return (
    <>
      <Controls instant={instant} moments={data && moments} goTo={goTo} />
      {error && !data ? (
        <Failure error={error} retry={refetch} />
      ) : (
        <div className={classes.board}>
          <BoardContext value={board}>{children}</BoardContext>
        </div>
      )}
    </>
  );
}
