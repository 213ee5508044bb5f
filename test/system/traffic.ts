import { setTimeout as sleep } from 'node:timers/promises';
import type { BookingView, NewBooking } from '@roomlog/contracts';
import { vi } from 'vitest';
import type { System } from './start-system.js';
import { hours } from './times.js';

const CALLERS = 12;
const LONGEST_RUN = 150_000;

/** The nth booking of a run. No two want the same time, so any refusal would be a retry that met its first copy. */
export function nthBooking(rooms: readonly string[], n: number): NewBooking {
  return { roomId: rooms[n % rooms.length] ?? '', ...hours(n, n + 1), title: `booking-${n}` };
}

/** Callers who book without pause, and retry at any running site, under one key, until they have an answer. */
export class Traffic implements AsyncDisposable {
  readonly acknowledged: BookingView[] = [];
  /** Answers that no caller should get. */
  readonly surprises: string[] = [];
  retries = 0;
  #sent = 0;
  #stopping = false;
  #giveUpAt = Date.now() + LONGEST_RUN;
  readonly #callers: Promise<void>[];

  constructor(
    private readonly system: System,
    private readonly rooms: readonly string[],
  ) {
    this.#callers = Array.from({ length: CALLERS }, async () => {
      while (!this.#stopping && Date.now() < this.#giveUpAt) {
        const booking = await this.book(this.#sent++);
        if (booking) this.acknowledged.push(booking);
      }
    });
  }

  async book(n: number): Promise<BookingView | undefined> {
    const booking = nthBooking(this.rooms, n);
    for (let attempt = 0; Date.now() < this.#giveUpAt; attempt++) {
      const sites = this.system.sites.filter(({ up }) => up);
      const response = await sites[(n + attempt) % sites.length]?.admin
        .post('/bookings')
        .set('idempotency-key', booking.title)
        .send(booking)
        .catch(() => undefined);
      if (response?.status === 201) return response.body as BookingView;
      if (response && response.status !== 202 && response.status !== 503) {
        this.surprises.push(`${booking.title}: ${response.status} ${response.text}`);
        return undefined;
      }
      this.retries += 1;
      await sleep(50);
    }
    this.surprises.push(`${booking.title}: never answered`);
    return undefined;
  }

  /** Waits for that many more bookings. */
  async progress(more = 100): Promise<void> {
    const wanted = this.acknowledged.length + more;
    const check = (): void => {
      if (this.acknowledged.length < wanted) throw new Error(`traffic has stalled ${String(this.surprises.at(0))}`);
    };
    await vi.waitFor(check, { timeout: 45_000, interval: 5 });
  }

  /** Starts no more bookings, and sees those under way to their end. */
  async finish(): Promise<void> {
    this.#stopping = true;
    await Promise.all(this.#callers);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#giveUpAt = 0;
    await this.finish();
  }
}

export function byId<Item extends { id: string }>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => a.id.localeCompare(b.id));
}
