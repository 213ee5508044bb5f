import { randomId } from '@mantine/hooks';
import type { BlockedDate, Equipment, Hotel, LayoutName, NewEvent } from '@roomlog/contracts';
import type { WallPeriod } from '../time/PeriodFields.js';
import { addDays, addMinutes, dayOf, nowAt } from '../time/wall-clock.js';

export type NewPart = NewEvent['parts'][number];

/** A part as it is being typed. Its times are on its own hotel's clock. */
export interface Part extends WallPeriod {
  key: string;
  hotelId: string;
  roomId: string;
  title: string;
  layout: LayoutName | '';
  attendees: number | string;
  equipment: Equipment;
}

export const DAY_MINUTES = 24 * 60;

export const tomorrowAt = ({ timeZone }: Hotel, clock: string): string =>
  `${addDays(dayOf(nowAt(timeZone)), 1)}T${clock}`;

export function newPart(hotelId: string, { start, end }: WallPeriod): Part {
  return { key: randomId(), hotelId, roomId: '', start, end, title: '', layout: '', attendees: '', equipment: [] };
}

export function onNextDay(part: Part): Part {
  const [start, end] = [addMinutes(part.start, DAY_MINUTES), addMinutes(part.end, DAY_MINUTES)];
  return { ...part, key: randomId(), start, end };
}

export function asSent({ roomId, start, end, title, layout, attendees, equipment }: Part): NewPart {
  return {
    roomId,
    start,
    end,
    title: title.trim() || undefined,
    layout: layout || undefined,
    attendees: Number(attendees) || undefined,
    equipment: equipment.length > 0 ? equipment : undefined,
  };
}

/** Its place among the parts that were sent, from 0. */
export const placeOf = ({ bookingId }: BlockedDate): number => Number(bookingId?.split('-').at(-1)) - 1;
