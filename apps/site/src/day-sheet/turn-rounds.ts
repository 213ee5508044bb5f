import type { Booking } from '@roomlog/contracts';
import { roomsOf } from '@roomlog/domain';

/** For each meeting, the last one before it that has any of its floor. */
export function predecessorsOf(meetings: readonly Booking[]): Map<string, Booking> {
  const lastIn = new Map<string, Booking>();
  const predecessors = new Map<string, Booking>();
  for (const meeting of meetings.toSorted((a, b) => a.start - b.start)) {
    const rooms = roomsOf(meeting);
    const [before] = rooms.flatMap((id) => lastIn.get(id) ?? []).toSorted((a, b) => b.end - a.end);
    if (before) predecessors.set(meeting.id, before);
    for (const id of rooms) lastIn.set(id, meeting);
  }
  return predecessors;
}
