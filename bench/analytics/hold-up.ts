import { DAY } from '@roomlog/domain';
import type { SiteClient } from '../../apps/cli/src/load/site-client.js';
import { DETAILS } from '../../apps/cli/src/load/workload.js';
import { meetingAt } from '../booked-year/meetings.js';
import { atRate, timed } from '../timing.js';

export const PER_SECOND = 100;

/** Milliseconds for each. */
export type Waits = Record<'bookings' | 'reads', number[]>;

/** Goes on with the year's meetings, after those that are booked. */
export function booker(site: SiteClient, booked: number): () => Promise<unknown> {
  return () => {
    const { roomId, attendees, ...times } = meetingAt(booked++);
    const [start, end] = [times.start, times.end].map((instant) => new Date(instant).toISOString());
    return site.call('POST', '/bookings', { roomId, start, end, attendees, ...DETAILS });
  };
}

/** Books at a steady rate, and reads a room's day as often. `meanwhile` is done over and over without a pause. */
export async function waitsOf(
  site: SiteClient,
  book: () => Promise<unknown>,
  seconds: number,
  meanwhile?: () => Promise<unknown>,
): Promise<Waits> {
  function read(n: number): Promise<unknown> {
    const { roomId, start } = meetingAt(n);
    const [from, to] = [start, start + DAY].map((instant) => new Date(instant).toISOString());
    return site.call('GET', `/bookings?roomId=${roomId}&from=${from}&to=${to}`);
  }
  const until = performance.now() + 1000 * seconds;
  async function keepBusy(): Promise<void> {
    if (meanwhile) while (performance.now() < until) await meanwhile();
  }
  const [bookings, reads] = await Promise.all([
    atRate(PER_SECOND, seconds, () => timed(book)),
    atRate(PER_SECOND, seconds, (n) => timed(() => read(n))),
    keepBusy(),
  ]);
  return { bookings, reads };
}
