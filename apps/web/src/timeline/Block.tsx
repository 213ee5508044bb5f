import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { useUser } from '../session/session.js';
import { Failure } from '../shell/states.js';
import { LANE_HEIGHT, useBoard, whereOf, withOverlapping, type Lane } from './board.js';
import { reachOf, withBuffers } from './buffers.js';
import { CLAIMS, isDraftOf } from './claims.js';
import { useClosedTimes } from './closed-times.js';
import classes from './Grid.module.css';
import { LaneRow } from './LaneRow.js';
import { ON_GRID, withChanged } from './on-grid.js';

/** Neighbouring lanes, whose bookings come in one request with those of the halls and sections that block them. */
export function Block({ lanes }: { lanes: Lane[] }): ReactNode {
  const { range, unanswered, overlapping, past } = useBoard();
  const user = useUser();
  const rooms = [...new Set(lanes.map(({ room }) => room))];
  const toRead = withOverlapping(rooms, overlapping);
  const { queryKey, queryFn } = readAll('GET /bookings', {
    query: { ...whereOf(toRead), status: CLAIMS, ...reachOf(range, toRead) },
  });
  const { data: live, error, refetch } = useQuery({ queryKey: [...queryKey, ON_GRID], queryFn, enabled: !past });
  const data = past ? past.bookings : live;
  const closedIn = useClosedTimes(rooms);

  // Lanes without their bookings would look free.
  if (error && !data && !past) {
    return (
      <div className={classes.failed} style={{ height: lanes.length * LANE_HEIGHT[range.view] }}>
        <Failure error={error} retry={refetch} />
      </div>
    );
  }
  const claims = data && unanswered.reduce(withChanged, data).filter((booking) => !isDraftOf(user.id, booking));
  return (
    <div aria-busy={!data}>
      {lanes.map((lane) => {
        const { room, axis } = lane;
        const roomIds = new Set([room, ...overlapping(room)].map(({ id }) => id));
        return (
          <LaneRow
            key={room.id + axis.from}
            lane={lane}
            claims={claims?.filter((claim) => roomIds.has(claim.roomId) && axis.shows(withBuffers(claim)))}
            closed={closedIn(room).filter((each) => axis.shows(each))}
          />
        );
      })}
    </div>
  );
}
