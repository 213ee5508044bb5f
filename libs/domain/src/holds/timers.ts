import type { Booking, Instant } from '@roomlog/contracts';
import sortedBTree from 'sorted-btree';
import { LATE_START } from '../booking/check.js';

const { default: BTree } = sortedBTree;

/** It only names its booking, which can then be packed like any other. */
export interface Timer {
  readonly due: Instant;
  readonly bookingId: string;
  readonly roomId: string;
}

/** When a booking expires, if nobody acts on it. */
export function expiryOf({ status, start, end, holdUntil = Infinity }: Booking): Instant | undefined {
  if (status === 'waiting') return Math.min(start + LATE_START, end);
  if (status === 'draft') return holdUntil;
  return status === 'held' || status === 'requested' ? Math.min(holdUntil, end) : undefined;
}

function timerOf(booking: Booking): Timer | undefined {
  const due = expiryOf(booking);
  return due === undefined ? undefined : { due, bookingId: booking.id, roomId: booking.roomId };
}

const inOrder = (a: Timer, b: Timer): number =>
  a.due - b.due || Number(a.bookingId > b.bookingId) - Number(a.bookingId < b.bookingId);

/** A partition's expiries, in order. A command looks only at `next`, so those that are not due cost it nothing. */
export class Timers {
  next: Timer | undefined;
  readonly #all = new BTree<Timer, undefined>(undefined, inOrder);
  readonly #paused = new Set<string>();

  constructor(timers: readonly Timer[] = []) {
    for (const timer of timers) this.#all.set(timer, undefined);
    this.next = this.#all.minKey();
  }

  set(booking: Booking): void {
    const timer = timerOf(booking);
    if (!timer || this.#paused.has(booking.id)) return;
    this.#all.set(timer, undefined);
    this.next = this.#all.minKey();
  }

  clear(booking: Booking): void {
    const timer = timerOf(booking);
    if (timer && this.#all.delete(timer)) this.next = this.#all.minKey();
  }

  /** It stays off through any change to the booking. */
  pause(id: string, booking: Booking | undefined): void {
    this.#paused.add(id);
    if (booking) this.clear(booking);
  }

  resume(id: string, booking: Booking | undefined): void {
    this.#paused.delete(id);
    if (booking) this.set(booking);
  }

  inOrder(): Iterable<Timer> {
    return this.#all.keys();
  }
}
