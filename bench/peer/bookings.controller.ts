import { Body, Controller, HttpException, HttpStatus, Post, Req } from '@nestjs/common';
import { type BookingView, type NewBooking, newBooking, type ProblemView } from '@roomlog/contracts';
import { expandRule } from '../../apps/site/src/series/recurrence.js';
import { Calendar, type Dates } from './calendar.js';
import { Notifier } from './notifier.js';
import type { SignedInRequest } from './session.guard.js';

/** Roomlog's booking route, less two costs that it is spared: converting time zones and searching for alternatives. */
@Controller('api/v1/bookings')
export class BookingsController {
  constructor(
    private readonly calendar: Calendar,
    private readonly notifier: Notifier,
  ) {}

  @Post()
  async book(
    @Req() { session }: SignedInRequest,
    @Body({ schema: newBooking }) booking: NewBooking,
  ): Promise<BookingView> {
    const room = this.calendar.rooms.get(booking.roomId);
    if (!room) throw problem(HttpStatus.NOT_FOUND, 'not-found', 'There is no such room.');
    if (!(Date.parse(booking.start) < Date.parse(booking.end))) {
      throw problem(HttpStatus.UNPROCESSABLE_ENTITY, 'empty-period', 'A booking must end after it starts.');
    }

    const dates = datesOf(booking);
    const attempt = await this.calendar.book(room, booking, dates, session.user.id);
    if ('clash' in attempt) {
      const more = { clash: attempt.clash, alternatives: [] };
      throw problem(HttpStatus.CONFLICT, 'room-taken', 'An earlier request holds the room.', more);
    }

    const { bookingIds } = attempt;
    for (const id of bookingIds) this.notifier.announce(id);
    const occurrences = dates.map((each, index) => ({
      id: bookingIds[index] ?? '',
      ...each,
      status: 'confirmed' as const,
    }));
    return {
      id: bookingIds[0] ?? '',
      roomId: room.id,
      hotelId: room.hotelId,
      start: booking.start,
      end: booking.end,
      status: 'confirmed',
      version: 1,
      private: booking.private ?? false,
      title: booking.title,
      customer: booking.customer ?? null,
      bookedBy: session.user,
      series: booking.rrule === undefined ? undefined : { rrule: booking.rrule, horizon: null, occurrences },
    };
  }
}

/** By the same library as Roomlog's, in UTC. */
function datesOf({ rrule, start, end }: NewBooking): Dates[] {
  if (rrule === undefined) return [];
  const length = Date.parse(end) - Date.parse(start);
  const text = (instant: number): string => new Date(instant).toISOString();
  return expandRule(rrule, Date.parse(start), 'UTC').starts.map((each) => ({
    start: text(each),
    end: text(each + length),
  }));
}

function problem(status: HttpStatus, code: string, detail: string, more?: Partial<ProblemView>): HttpException {
  return new HttpException({ title: 'Refused', status, code, detail, ...more } satisfies ProblemView, status);
}
