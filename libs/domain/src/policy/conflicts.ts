import type { Breach } from '@roomlog/contracts';
import { slotOf, type Entry, type Occupancy } from '../booking/calendar.js';
import { clashOf } from '../booking/check.js';
import type { RoomRules } from '../rooms/room-rules.js';
import { closedDuring, tooManyPeople } from './breaches.js';

/** What a booking that stands would run into under these rules, whether or not a manager has allowed it. */
export function conflictsOf(rules: RoomRules, calendar: Occupancy, booking: Entry): Breach[] {
  const found: Breach[] = closedDuring(rules, booking);
  if (booking.layout && !rules.layouts.includes(booking.layout)) {
    found.push({ reason: 'layout-not-offered', offered: [...rules.layouts] });
  }
  const crowded = tooManyPeople(rules, booking);
  if (crowded) found.push(crowded);
  // As if it asked for its slot now.
  const neighbour = clashOf(rules, calendar, booking, { ...booking, status: 'requested' });
  if (neighbour) found.push({ reason: 'room-taken', winner: slotOf(neighbour) });
  return found;
}
