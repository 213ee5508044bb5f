import { LIVE_STATUSES, type Booking, type Decision, type Event } from '@roomlog/contracts';
import { eventsOf } from '@roomlog/domain';
import type { Link } from '@roomlog/log';

/** A booking, as a decision leaves it. */
export interface Stay extends Pick<Booking, 'id' | 'version' | 'roomId' | 'start' | 'end' | 'sections'> {
  readonly isLive: boolean;
}

/** All that the checks need of one decision. */
export interface Outline extends Pick<Decision, 'n' | 'hash' | 'value' | 'message'> {
  readonly offset: number;
  /** Nothing, if its events cannot be understood. */
  readonly stays?: readonly Stay[];
  readonly others?: readonly Event[];
}

const LIVE = new Set<string>(LIVE_STATUSES);
const CHECKED = new Set<Event['type']>(['RoomConfigured', 'ValuesErased', 'MarkersWritten']);

export function stayOf({ id, version, roomId, start, end, status, sections }: Booking): Stay {
  return { id, version, roomId, start, end, isLive: LIVE.has(status), sections };
}

export function outlineOf({ decision, record: { offset } }: Link): Outline {
  const { n, hash, value, message } = decision;
  const stays: Stay[] = [];
  let others: Event[] | undefined;
  try {
    for (const event of eventsOf(decision)) {
      if ('booking' in event) stays.push(stayOf(event.booking));
      else if (CHECKED.has(event.type)) (others ??= []).push(event);
    }
    return { n, offset, hash, value, message, stays, others };
  } catch {
    return { n, offset, hash, value, message };
  }
}
