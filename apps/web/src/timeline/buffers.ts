import type { BookingView, RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import { addMinutes } from '../time/wall-clock.js';
import type { Period } from './period.js';
import type { Range } from './range.js';

export type Buffers = Pick<BookingView, 'setupMinutes' | 'teardownMinutes'>;

/** From the start of the set-up to the end of the tear-down. */
export function withBuffers({ start, end, setupMinutes = 0, teardownMinutes = 0 }: Period & Buffers): Period {
  if (setupMinutes + teardownMinutes === 0) return { start, end };
  return { start: addMinutes(start, -setupMinutes), end: addMinutes(end, teardownMinutes) };
}

export function buffersInWords({ setupMinutes, teardownMinutes }: Buffers): string[] {
  return [
    setupMinutes ? t('{{minutes}} min set-up', { minutes: setupMinutes }) : '',
    teardownMinutes ? t('{{minutes}} min tear-down', { minutes: teardownMinutes }) : '',
  ].filter(Boolean);
}

/** Where a meeting with some buffers cannot lie, as they would run into a booking's. */
export function takenFor({ setupMinutes, teardownMinutes }: Buffers, bookings: readonly BookingView[]): Period[] {
  return bookings.map((booking) =>
    withBuffers({ ...withBuffers(booking), setupMinutes: teardownMinutes, teardownMinutes: setupMinutes }),
  );
}

/** What to read, so that a buffer shows whose booking lies outside the range. */
export function reachOf({ from, to }: Range, rooms: readonly RoomView[]): { from: string; to: string } {
  const all = rooms.flatMap((room): Buffers[] => [room, ...Object.values(room.layouts ?? {})]);
  const longest = (kind: keyof Buffers): number => Math.max(0, ...all.map((buffers) => buffers[kind] ?? 0));
  return { from: addMinutes(from, -longest('teardownMinutes')), to: addMinutes(to, longest('setupMinutes')) };
}
