import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { Failure } from '../shell/states.js';
import { LANE_HEIGHT, useBoard, type Lane } from './board.js';
import classes from './Grid.module.css';
import { LaneRow } from './LaneRow.js';
import { ON_GRID } from './reschedule.js';

/** Neighbouring lanes, whose bookings come in one request. */
export function Block({ lanes }: { lanes: Lane[] }): ReactNode {
  const { range, unanswered } = useBoard();
  const roomIds = [...new Set(lanes.map(({ room }) => room.id))].join();
  const { queryKey, queryFn } = readAll('GET /bookings', { query: { roomIds, from: range.from, to: range.to } });
  const { data, error, refetch } = useQuery({ queryKey: [...queryKey, ON_GRID], queryFn });

  // Lanes without their bookings would look free.
  if (error && !data) {
    return (
      <div className={classes.failed} style={{ height: lanes.length * LANE_HEIGHT[range.view] }}>
        <Failure error={error} retry={refetch} />
      </div>
    );
  }
  const bookings = data?.map((booking) => ({ ...booking, ...unanswered.get(booking.id) }));
  return (
    <div aria-busy={!data}>
      {lanes.map((lane) => (
        <LaneRow
          key={lane.room.id + lane.axis.from}
          lane={lane}
          bookings={bookings?.filter((booking) => booking.roomId === lane.room.id && lane.axis.shows(booking))}
        />
      ))}
    </div>
  );
}
