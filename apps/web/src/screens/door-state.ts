import { CHECK_IN_OPENS_MINUTES, type Door, type SignMeeting } from '@roomlog/contracts';

const MINUTE = 60_000;
const LENGTHS = [15, 30, 60];
const SHORTEST = 5;

export interface DoorState {
  readonly state: 'free' | 'taken' | 'closed';
  readonly running?: SignMeeting;
  readonly coming: SignMeeting[];
  readonly toCheckIn?: SignMeeting;
  /** When it is next taken or closed. */
  readonly until?: string;
  /** In minutes: what can be booked from now, or added to the meeting that is running. */
  readonly lengths: number[];
}

/** Worked out on the tablet, so that a sign that hears nothing still goes from one meeting to the next. */
export function doorStateAt({ meetings, closed }: Door, now: number): DoorState {
  const covers = ({ start, end }: { start: string; end: string }): boolean =>
    Date.parse(start) <= now && now < Date.parse(end);
  const running = meetings.find(covers);
  const coming = meetings.filter(({ start }) => Date.parse(start) > now);
  const from = running ? Date.parse(running.end) : Math.floor(now / MINUTE) * MINUTE;
  const ahead = [...meetings, ...closed].filter(({ end }) => Date.parse(end) > Math.max(from, now));
  const [until] = ahead.map(({ start }) => start).toSorted((a, b) => Date.parse(a) - Date.parse(b));
  const room = until ? Math.floor((Date.parse(until) - from) / MINUTE) : Infinity;
  const lengths = [...new Set(LENGTHS.map((minutes) => Math.min(minutes, room)))].filter(
    (minutes) => minutes >= SHORTEST,
  );
  const toCheckIn = [running, coming[0]].find(
    (meeting) =>
      meeting?.isOwn && !meeting.checkedIn && Date.parse(meeting.start) - CHECK_IN_OPENS_MINUTES * MINUTE <= now,
  );
  return {
    state: running ? 'taken' : closed.some(covers) ? 'closed' : 'free',
    running,
    coming,
    toCheckIn,
    until,
    lengths,
  };
}
