import { randomInt } from 'node:crypto';
import type { Filter, Interest, Topic } from '@roomlog/contracts';
import { MEASURED_YEAR, ROOMS } from './workload.js';

export const SUBSCRIPTIONS = 100_000;

export const HOUR = 3_600_000;
const DAY = 24 * HOUR;
export const NEW_YEAR = Date.UTC(MEASURED_YEAR, 0, 1);

export const anyOf = <Item>(items: readonly Item[]): Item => items[randomInt(items.length)]!;

/** By the hotel's clocks, as people write it. */
export function during(start: number, length: number): Filter {
  const written = (time: number): string => new Date(time).toISOString().slice(0, 16);
  return { time: { overlaps: { start: written(start), end: written(start + length) } } };
}

const aDay = (): number => NEW_YEAR + randomInt(365) * DAY;
const aRoom = (): Topic => ({ kind: 'room', id: anyOf(ROOMS).id });
const aHotel = (): Topic => ({ kind: 'hotel', id: anyOf(ROOMS).hotelId });

const BOOKED = { type: 'booking.confirmed' } as const;
const CANCELLED = { type: 'booking.cancelled' } as const;

function aPattern(): Interest {
  const topic = anyOf([aRoom, aHotel])();
  const [asked, approved] = [{ step: 'ApprovalRequested' }, { step: 'RequestApproved' }] as const;
  return anyOf<Interest>([
    { topic, pattern: { kind: 'then', first: BOOKED, second: CANCELLED, per: 'booking', withinMinutes: 60 } },
    { topic, pattern: { kind: 'without', first: asked, second: approved, per: 'booking', withinMinutes: 1440 } },
    { topic, pattern: { kind: 'times', of: { step: 'NoShowReleased' }, count: 3, per: 'room', withinMinutes: 43_200 } },
    { topic: aRoom(), pattern: { kind: 'times', of: BOOKED, count: 3, per: 'room', withinMinutes: 60 } },
  ]);
}

/** How many there are of each kind. Together they hear of about one in three of the benchmark's bookings. */
const MIX: readonly [number, (bookingIds: readonly string[]) => Interest][] = [
  [30_000, () => ({ topic: aRoom(), filter: { type: { in: ['booking.cancelled', 'booking.expired'] } } })],
  [25_000, () => ({ topic: aRoom(), filter: during(aDay(), DAY) })],
  [
    15_000,
    () => ({
      topic: aHotel(),
      filter: { ...CANCELLED, capacity: { gte: randomInt(2, 100) }, ...during(aDay(), 7 * DAY) },
    }),
  ],
  [
    10_000,
    () => ({
      topic: aHotel(),
      filter: { ...BOOKED, capacity: { gte: randomInt(20, 200) }, ...during(aDay(), 7 * DAY) },
    }),
  ],
  [
    2000,
    () => ({
      topic: aHotel(),
      filter: { ...BOOKED, capacity: { gte: randomInt(2, 13) }, ...during(aDay() + 9 * HOUR, 8 * HOUR) },
    }),
  ],
  [10_000, (bookingIds) => ({ topic: { kind: 'booking', id: anyOf(bookingIds) } })],
  [
    7600,
    () => ({
      topic: aHotel(),
      filter: { title: { prefix: `${anyOf(['Board', 'Wedding of', 'Q'])} ${randomInt(1000)}` } },
    }),
  ],
  [100, () => ({ topic: aRoom(), filter: { title: { prefix: 'quarterly' } } })],
  [300, aPattern],
];

/** What a chain's staff might follow, over the benchmark's rooms and year, with the kinds shuffled. */
export function mixedInterests(bookingIds: readonly string[]): Interest[] {
  return MIX.flatMap(([count, make]) =>
    Array.from({ length: count }, () => ({ interest: make(bookingIds), place: Math.random() })),
  )
    .toSorted((a, b) => a.place - b.place)
    .map(({ interest }) => interest);
}
