import type { Conference, Equipment, Hotel, RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { Seating } from '../events/SeatingFields.js';
import type { WallPeriod } from '../time/PeriodFields.js';

/** A session as it is typed or pasted. */
export interface Session extends Seating {
  title: string;
  /** Without one it takes a slot. A pasted time keeps its offset until it is edited. */
  period?: WallPeriod;
  speakers: string[];
  /** Amenities, and equipment such as "2 × Microphone". */
  needs: string[];
}

export type Keyed<Item> = Item & { key: string };

export const BLANK: Session = { title: '', layout: '', attendees: '', speakers: [], needs: [] };

export const countSessions = (count: number): string =>
  t('{{count}} sessions', { count, defaultValue_one: '{{count}} session' });

export const COUNTED = /^([1-9]\d*)\s*[x×]?\s+(.+)$/i;

const same = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

/** What rooms have of their own is not taken from the stock, unless it is given with a number. */
function sortOut(needs: readonly string[], hotel: Hotel, known: readonly string[]): [string[], Equipment] {
  const amenities: string[] = [];
  const counts = new Map<string, number>();
  for (const need of needs) {
    const [, count = 1, name = need] = COUNTED.exec(need) ?? [];
    const amenity = known.find((each) => same(each, need));
    const item = hotel.equipment?.find((each) => same(each.name, name));
    if (item && !amenity) counts.set(item.id, (counts.get(item.id) ?? 0) + Number(count));
    else amenities.push(amenity ?? need);
  }
  return [amenities, Array.from(counts, ([id, count]) => ({ id, count }))];
}

export const amenitiesOf = (rooms: readonly RoomView[]): string[] => [
  ...new Set(rooms.flatMap(({ amenities }) => amenities)),
];

export function asAsked(session: Session, hotel: Hotel, known: readonly string[]): Conference['sessions'][number] {
  const [amenities, equipment] = sortOut(session.needs, hotel, known);
  return {
    title: session.title.trim(),
    ...session.period,
    size: Number(session.attendees) || undefined,
    layout: session.layout || undefined,
    people: session.speakers,
    amenities,
    equipment: equipment.length > 0 ? equipment : undefined,
  };
}
