import type { BookingView } from '@roomlog/contracts';
import type { SignedIn } from '../session/session.js';
import type { WallTime } from '../time/wall-clock.js';
import { isBefore, snap } from './period.js';
import type { Grip } from './reshape.js';

/** What the timeline offers. The site has the last word. */
export interface Rights {
  readonly mayBook: boolean;
  /** The first time at which a booking may be put. */
  readonly earliest: WallTime;
  readonly gripsOf: (booking: BookingView) => Grip[];
}

export function rightsOf({ may, looksAfter }: SignedIn, hotelId: string, now: WallTime): Rights {
  const mayBook = may('book', hotelId);
  const mayBackdate = may('manage', hotelId);
  const earliest = mayBackdate ? '1970-01-01T00:00' : snap(now, Math.floor);
  function gripsOf(booking: BookingView): Grip[] {
    const { start, end } = booking;
    if (!looksAfter(booking) || booking.status === 'no-show') return [];
    if (!mayBackdate && !isBefore(now, end)) return [];
    // A meeting that is under way keeps its start.
    return isBefore(start, earliest) ? ['end'] : ['whole', 'start', 'end'];
  }
  return { mayBook, earliest, gripsOf };
}
