import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Client } from 'pg';

const BATCH_MILLISECONDS = 10;
/** Keeps a payload under PostgreSQL's 8,000 bytes. */
const BATCH_IDS = 350;

/**
 * One NOTIFY for each batch of bookings. One in each booking's transaction would serialise the commits. After a quiet
 * spell it goes at once, so batching costs a moderate load no time.
 */
@Injectable()
export class Notifier implements OnModuleInit {
  // A notification does not outlive a crash, so it need not wait for the disk.
  readonly #client = new Client({ options: '-c synchronous_commit=off' });
  readonly #ids: string[] = [];
  #sentAt = -Infinity;

  async onModuleInit(): Promise<void> {
    await this.#client.connect();
  }

  announce(bookingId: string): void {
    if (this.#ids.push(bookingId) > 1) return;
    if (performance.now() - this.#sentAt < BATCH_MILLISECONDS) setTimeout(() => void this.#send(), BATCH_MILLISECONDS);
    else queueMicrotask(() => void this.#send());
  }

  async #send(): Promise<void> {
    this.#sentAt = performance.now();
    const batch = this.#ids.slice(0, BATCH_IDS);
    await this.#client.query({ name: 'notify', text: "SELECT pg_notify('bookings', $1)", values: [batch.join()] });
    // Only now, so that a booking made meanwhile starts no second timer.
    this.#ids.splice(0, batch.length);
    if (this.#ids.length > 0)
      setTimeout(() => void this.#send(), this.#ids.length < BATCH_IDS ? BATCH_MILLISECONDS : 0);
  }
}
