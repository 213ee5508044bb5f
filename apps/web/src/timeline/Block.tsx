import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { read, readAll } from '../api/queries.js';
import { useUser } from '../session/session.js';
import { Failure } from '../shell/states.js';
import { LANE_HEIGHT, useBoard, type Lane } from './board.js';
import { reachOf, withBuffers } from './buffers.js';
import { CLAIMS, isDraftOf } from './claims.js';
import classes from './Grid.module.css';
import { LaneRow } from './LaneRow.js';
import { ON_GRID } from './reschedule.js';

/** Neighbouring lanes, whose bookings come in one request. */
export function Block({ lanes }: { lanes: Lane[] }): ReactNode {
  const { range, unanswered } = useBoard();
  const user = useUser();
  const rooms = [...new Set(lanes.map(({ room }) => room))];
  const roomIds = rooms.map(({ id }) => id).join();
  const { queryKey, queryFn } = readAll('GET /bookings', {
    query: { roomIds, status: CLAIMS, ...reachOf(range, rooms) },
  });
  const { data, error, refetch } = useQuery({ queryKey: [...queryKey, ON_GRID], queryFn });
  const closed = useQuery(read('GET /availability/closed', { query: { roomIds, from: range.from, to: range.to } }));

  // Lanes without their bookings would look free.
  if (error && !data) {
    return (
      <div className={classes.failed} style={{ height: lanes.length * LANE_HEIGHT[range.view] }}>
        <Failure error={error} retry={refetch} />
      </div>
    );
  }
  const claims = data
    ?.filter((booking) => !isDraftOf(user.id, booking))
    .map((booking) => ({ ...booking, ...unanswered.get(booking.id) }));
  return (
    <div aria-busy={!data}>
      {lanes.map((lane) => (
        <LaneRow
          key={lane.room.id + lane.axis.from}
          lane={lane}
          claims={claims?.filter((claim) => claim.roomId === lane.room.id && lane.axis.shows(withBuffers(claim)))}
          closed={closed.data?.items.filter((each) => each.roomId === lane.room.id && lane.axis.shows(each)) ?? []}
        />
      ))}
    </div>
  );
}
