// The entry of the process that puts the year's meetings in the log of a stopped Roomlog.
import type { Decision } from '@roomlog/contracts';
import { eventsOf, isBookingEvent } from '@roomlog/domain';
import type { Log } from '@roomlog/log';
import { DETAILS } from '../../apps/cli/src/load/workload.js';
import { send, withAggregator } from '../history/decide-here.js';
import { roomsIn, type Start } from '../history/long-log.js';
import { raceTheClock } from '../history/racing-clock.js';
import { meetingAt, type Meeting } from './meetings.js';

const [{ folder, actor }, count] = JSON.parse(process.argv[2] ?? '') as [Start, number];

function bookingIn(decision: Decision): string {
  const id = eventsOf(decision).find(isBookingEvent)?.booking.id;
  if (!id) throw new Error(`a request was refused: ${JSON.stringify(decision.outcome)}`);
  return id;
}

async function book(log: Log, partition: number, all: readonly Meeting[]): Promise<void> {
  const rooms = new Set(roomsIn(log, partition));
  const meetings = all.filter(({ roomId }) => rooms.has(roomId));
  const cancelled: { roomId: string; bookingId: string }[] = [];
  let [sent, seen] = [0, 0];
  await send(log, partition, actor, {
    count: meetings.length,
    next() {
      const { isCancelled: _, ...meeting } = meetings[sent++] as Meeting;
      return { key: meeting.roomId, request: { type: 'BookRoom', ...meeting }, personal: DETAILS };
    },
    saw(decision) {
      const [bookingId, { roomId, isCancelled }] = [bookingIn(decision), meetings[seen++] as Meeting];
      if (isCancelled) cancelled.push({ roomId, bookingId });
    },
  });
  if (cancelled.length === 0) return;
  await send(log, partition, actor, {
    count: cancelled.length,
    next() {
      const booking = cancelled.pop() as (typeof cancelled)[number];
      return { key: booking.roomId, request: { type: 'CancelBooking', ...booking } };
    },
    saw: bookingIn,
  });
}

raceTheClock();
const meetings = Array.from({ length: count }, (_, index) => meetingAt(index));
await withAggregator(folder, (log) =>
  Promise.all(Array.from({ length: log.partitions }, (_, partition) => book(log, partition, meetings))),
);
