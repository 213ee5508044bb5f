import { Injectable, Logger } from '@nestjs/common';
import type { Room } from '@roomlog/contracts';
import { checkInDeadlineOf, MINUTE, type Entry } from '@roomlog/domain';
import { Diaries } from '../availability/diaries.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Link } from '../link/link.js';
import { QueueFile } from '../queue/queue-file.js';
import { Replica } from '../replica/replica.js';
import { CommandOutbox } from '../requests/command-outbox.js';
import { Submitter } from '../requests/submitter.js';
import { DEFAULT_PATIENCE, SiteSettings } from '../site-settings.js';

const EVERY = 2000;

/**
 * Asks to release the running meetings that nobody has checked in to. That is no timer of the aggregator's, because only
 * the hotel's own site knows that it has no check-in still on its way to the log.
 */
@Injectable()
export class NoShows {
  /** By room, the booking that was last looked at and the calendar's revision then. So any step brings a new look. */
  readonly #seen = new Map<string, string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly settings: SiteSettings,
    private readonly replica: Replica,
    private readonly directory: DirectoryView,
    private readonly diaries: Diaries,
    private readonly bookings: BookingQueries,
    private readonly outbox: CommandOutbox,
    private readonly submitter: Submitter,
    private readonly link: Link,
    private readonly queue: QueueFile,
  ) {}

  start(): void {
    this.#timer = setInterval(() => this.#sweep(), EVERY).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  get #mayHoldCheckIns(): boolean {
    return this.link.isCutOff || !this.queue.isEmpty;
  }

  #sweep(): void {
    if (this.#mayHoldCheckIns) return;
    const now = Date.now();
    for (const { id, site = this.settings.name } of this.directory.state.hotels.values()) {
      for (const room of site === this.settings.name ? this.directory.rooms(id) : []) {
        const { checkInMinutes } = this.directory.rulesOf(room).policy;
        if (checkInMinutes === 'none' || this.outbox.unsentTo(this.replica.partitionOf(room.id)) > 0) continue;
        const { calendar } = this.diaries.of(room.id);
        const late = calendar.last(now - checkInMinutes * MINUTE + 1, now);
        if (!late || (late.roomId ?? room.id) !== room.id) continue;
        const sight = `${late.id} ${calendar.revision}`;
        if (this.#seen.get(room.id) === sight) continue;
        this.#seen.set(room.id, sight);
        void this.#lookAt(late, room);
      }
    }
  }

  async #lookAt(entry: Entry, room: Room): Promise<void> {
    try {
      const [booking] = await this.bookings.withIds([entry.id]);
      if (!booking || checkInDeadlineOf(this.directory.rulesOf(room), booking) === undefined) return;
      if (this.#mayHoldCheckIns) return void this.#seen.delete(room.id);
      const request = { type: 'ReleaseNoShow', roomId: room.id, bookingId: booking.id } as const;
      const { outcome } =
        (await this.submitter.submit({ id: this.submitter.newId(), actor: 'system', request }, DEFAULT_PATIENCE)) ?? {};
      // It can be early by the log's clock.
      const isFinal = outcome?.status === 'accepted' || outcome?.refusal.reason === 'not-a-no-show';
      if (!isFinal) this.#seen.delete(room.id);
    } catch (error) {
      this.#seen.delete(room.id);
      if (!this.replica.stopped) new Logger('NoShows').warn(`Could not release ${entry.id}: ${String(error)}`);
    }
  }
}
