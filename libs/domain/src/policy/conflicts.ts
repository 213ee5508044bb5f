import type { Breach } from '@roomlog/contracts';
import { slotOf, type Entry } from '../booking/calendar.js';
import type { House } from '../booking/claim.js';
import { clashOf } from '../booking/clash.js';
import { equipmentShort } from '../equipment/equipment.js';
import { closedDuring, sectionsClosed, tooManyPeople } from './breaches.js';

const ANYONE = { now: 0, actor: '', standing: 'manager', mayBackdate: true, override: false } as const;

/** What a booking that stands would run into under these rules, whether or not a manager has allowed it. */
export function conflictsOf(house: House, roomId: string, entry: Entry): Breach[] {
  const rules = house.rulesIn(roomId);
  const claim = { ...entry, roomId };
  const found: Breach[] = [...closedDuring(rules, claim), ...sectionsClosed(house, claim, ANYONE)];
  if (claim.layout && !rules.layouts.includes(claim.layout))
    found.push({ reason: 'layout-not-offered', offered: [...rules.layouts] });
  const { assignedTo } = rules.settings;
  if (assignedTo && assignedTo !== (entry.bookedFor ?? entry.bookedBy)) found.push({ reason: 'desk-assigned' });
  const crowded = tooManyPeople(rules, claim);
  if (crowded) found.push(crowded);
  // As if it asked for its slot now.
  const asIfNew = { ...claim, status: 'requested' } as const;
  const neighbour = clashOf(house, claim, asIfNew);
  if (neighbour) found.push({ reason: 'room-taken', winner: slotOf(neighbour.other) });
  const short = equipmentShort(house, claim, asIfNew);
  return short ? [...found, short] : found;
}
