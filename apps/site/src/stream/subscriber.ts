import type { ServerResponse } from 'node:http';
import type { BookingEvent, BookingNotice, StreamQuery } from '@roomlog/contracts';
import { touches } from '@roomlog/domain';
import type { Session } from '../access/caller.js';

/** One who falls this far behind is cut off, and resumes from its last id. */
const MAX_UNREAD_BYTES = 8 * 1024 * 1024;

/** Without a notice, it only moves the subscriber's id on. */
export function frameOf(id: string, notice?: BookingNotice): string {
  // JSON has no line breaks, so no text can forge a field.
  return notice ? `id: ${id}\nevent: ${notice.type}\ndata: ${JSON.stringify(notice)}\n\n` : `id: ${id}\n\n`;
}

/** One open stream. It is sent what it missed first, and live events are held back until then. */
export class Subscriber {
  #held: string | undefined = '';

  constructor(
    private readonly response: ServerResponse,
    readonly session: Session,
    private readonly filter: StreamQuery,
  ) {}

  get closed(): boolean {
    return this.response.destroyed || this.response.writableEnded;
  }

  /** A room's stream has the halls that take it too, and the bookings that leave it. */
  wants(event: BookingEvent): boolean {
    const { hotelId = event.booking.hotelId, roomId } = this.filter;
    return hotelId === event.booking.hotelId && (roomId === undefined || touches(event, [roomId]));
  }

  /** Resolves when the subscriber can take more. */
  async sendMissed(frames: string): Promise<void> {
    if (!this.closed) await new Promise((resolve) => this.response.write(frames, resolve));
  }

  goLive(): void {
    const held = this.#held;
    this.#held = undefined;
    if (held) this.sendLive(held);
  }

  sendLive(frames: string): void {
    if (this.closed) return;
    if (this.response.writableLength + (this.#held?.length ?? 0) > MAX_UNREAD_BYTES) this.response.destroy();
    else if (this.#held === undefined) this.response.write(frames);
    else this.#held += frames;
  }

  end(): void {
    this.response.end();
  }
}
