import type { Booking, LayoutName, Period, Policy, RoomChanges } from '@roomlog/contracts';

// The rules as docs/booking-rules.md states them, for a hotel in UTC. The model shares no code with what it checks.

export const MINUTE = 60_000;
const DAY = 1440 * MINUTE;

export type Wish = Period & { id?: string; layout?: LayoutName; attendees?: number };

export const blocks = ({ status }: Booking) => ['confirmed', 'held', 'no-show', 'draft'].includes(status);
export const limit = (value: number | 'none' | undefined) => (typeof value === 'number' ? value * MINUTE : NaN);
export const those = (rules: Record<string, unknown>) => Object.keys(rules).filter((reason) => rules[reason]);

export function lapseOf({ status, start, end, holdUntil = Infinity }: Booking) {
  if (status === 'waiting') return Math.min(start + 15 * MINUTE, end);
  if (status === 'draft') return holdUntil;
  return ['held', 'requested'].includes(status) ? Math.min(holdUntil, end) : Infinity;
}

export class ModelRoom {
  bookings: Booking[] = [];
  settings: Omit<RoomChanges, 'policy'> & { policy?: Policy } = {};
  /** Those that were there when the buffers last changed, and so may lie too close to each other. */
  older: string[] = [];
  checkInSince = Infinity;

  get policy() {
    return this.settings.policy ?? {};
  }

  put(booking: Booking) {
    this.bookings = [...this.bookings.filter(({ id }) => id !== booking.id), booking];
  }

  #setUp({ layout }: Wish) {
    return { capacity: 10, setupMinutes: 0, teardownMinutes: 0, ...this.settings, ...this.settings.layouts?.[layout!] };
  }

  #withBuffers(wish: Wish) {
    const { setupMinutes, teardownMinutes } = this.#setUp(wish);
    return { start: wish.start - setupMinutes * MINUTE, end: wish.end + teardownMinutes * MINUTE };
  }

  rivalsOf(wish: Wish, among = this.bookings) {
    return among.filter(
      (other) => other.id !== wish.id && blocks(other) && overlap(this.#withBuffers(wish), this.#withBuffers(other)),
    );
  }

  /** The rules that hold whoever asks, and whenever. */
  unfitness(wish: Wish) {
    const { openingHours = 'always', closures = [], shortestMinutes, longestMinutes } = this.policy;
    const day = new Date(wish.start).toISOString().slice(0, 10);
    const within = (from: string, to: string) => ({ start: Date.parse(`${from}Z`), end: Date.parse(`${to}Z`) });
    // The same on every day.
    const hours =
      openingHours !== 'always' && within(`${day}T${openingHours[0]?.from}`, `${day}T${openingHours[0]?.to}`);
    return those({
      'too-many-people': (wish.attendees ?? 0) > this.#setUp(wish).capacity,
      'too-short': wish.end - wish.start < limit(shortestMinutes),
      'longer-than-allowed': wish.end - wish.start > limit(longestMinutes),
      closed: closures.some(({ start, end }) => overlap(wish, within(start, end))),
      'outside-opening-hours': hours && (wish.start < hours.start || wish.end > hours.end),
    });
  }

  /** For one that has been let in before, and now takes a further step. */
  unexcused(booking: Booking) {
    return this.unfitness(booking).filter((rule) => !booking.overrode?.some((excused) => excused === rule));
  }

  untimeliness({ start }: Wish, now: number) {
    const { noticeMinutes, horizonDays = 'none' } = this.policy;
    return those({
      'too-little-notice': start - now < limit(noticeMinutes),
      'too-far-ahead': horizonDays !== 'none' && Math.floor(start / DAY) - Math.floor(now / DAY) > horizonDays,
    });
  }

  /** Who would be offered what, as things stand. */
  offers(now: number) {
    const offered: Booking[] = [];
    const waiting = this.bookings.filter((entry) => entry.status === 'waiting' && lapseOf(entry) > now);
    for (const entry of waiting.toSorted((a, b) => a.waitingSince! - b.waitingSince! || a.start - b.start)) {
      if (this.unexcused(entry).length + this.rivalsOf(entry, [...this.bookings, ...offered]).length > 0) continue;
      const lasts = Math.min((this.policy.offerMinutes ?? 1440) * MINUTE, Math.max(entry.start - now, 15 * MINUTE));
      offered.push({ ...entry, status: 'held', holdUntil: now + lasts, version: entry.version + 1 });
    }
    return offered;
  }

  doubleBookings() {
    const isExcused = (a: Booking, b: Booking) =>
      this.older.includes(a.id) && this.older.includes(b.id) && !overlap(a, b);
    return this.bookings.filter((one) => blocks(one) && this.rivalsOf(one).some((other) => !isExcused(one, other)));
  }
}

function overlap(a: Period, b: Period) {
  return a.start < b.end && b.start < a.end;
}
