import { Injectable } from '@nestjs/common';
import type { Viewer } from '../access/caller.js';
import { Rehearsal } from '../availability/rehearsal.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import type { Said } from './statements.js';

/**
 * For "this and following", Outlook and Google end a series and begin another, in two mails that leave together. If the
 * second is heard first, it finds the room taken by the dates that it replaces.
 */
@Injectable()
export class Splits {
  constructor(
    private readonly rehearsal: Rehearsal,
    private readonly bookings: BookingQueries,
  ) {}

  /** Whether it is a series that begins on top of another that its organiser has invited the room to. */
  async isSecondHalf(said: readonly Said[], organiser: Viewer): Promise<boolean> {
    const { rooms = [], sittings: [first] = [] } = said.find(({ repeats }) => repeats)?.statement ?? {};
    if (!first) return false;
    const inTheWay = rooms.flatMap((roomId) => {
      const outcome = this.rehearsal.decide(
        { type: 'BookRoom', roomId, start: first.start, end: first.end },
        organiser.id,
      );
      return outcome.status === 'refused' && outcome.refusal.reason === 'room-taken'
        ? outcome.refusal.winner.bookingId
        : [];
    });
    const bookings = await this.bookings.withIds(inTheWay);
    return bookings.some(({ via, bookedBy, seriesId }) => via === 'calendar' && bookedBy === organiser.id && seriesId);
  }
}
