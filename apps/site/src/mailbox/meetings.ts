import { Injectable } from '@nestjs/common';
import type { Booking, Instant, NotedInvitation, Request, Series, Source } from '@roomlog/contracts';
import { instantNear, numberOf } from '@roomlog/domain';
import { BookingQueries } from '../bookings/booking-queries.js';
import { PastDecisions } from '../replica/past-decisions.js';
import { Positions } from '../replica/positions.js';
import { answersIn } from '../requests/answers.js';
import type { SourceRow } from '../sources/entities.js';
import { Sources } from '../sources/sources.js';

/** A booking that was made for a meeting, whatever has become of it since. */
export interface Held {
  readonly booking: Booking;
  /** The room that was invited. Staff may have moved it to another. */
  readonly roomId: string;
  readonly date?: Instant;
  readonly series?: Series;
}

export interface Meeting {
  /** In an order that is the same however they came. */
  readonly notes: readonly NotedInvitation[];
  readonly held: readonly Held[];
}

interface Traced {
  readonly request: Request;
  readonly source: Source;
  readonly bookingId: string | null;
}

/** What the log knows of one organiser's UID. */
@Injectable()
export class Meetings {
  constructor(
    private readonly sources: Sources,
    private readonly decisions: PastDecisions,
    private readonly bookings: BookingQueries,
    private readonly positions: Positions,
  ) {}

  /** With the user in it, nobody reaches another's meeting by its UID. */
  keyOf(userId: string, uid: string): string {
    return this.sources.keyOf('calendar', userId, uid);
  }

  /** As it stood at one moment, even if another site is at work on it. */
  async find(key: string): Promise<Meeting> {
    for (;;) {
      const rows = await this.sources.find([key]);
      const traced = await this.#trace(key, rows);
      const held = await Promise.all(traced.map((each) => this.#heldBy(each)));
      await this.positions.requireEnd();
      if ((await this.sources.find([key])).length > rows.length) continue;
      const notes = traced.flatMap(({ source }) => source.invitation ?? []);
      return { notes: notes.toSorted(byDigest), held: held.flat() };
    }
  }

  async #trace(key: string, rows: readonly SourceRow[]): Promise<Traced[]> {
    const decisions = await this.decisions.withKeys(rows.map(({ decision }) => decision));
    return rows.flatMap(({ decision: number, bookingId }) => {
      const decision = decisions.get(number);
      return (decision ? answersIn(decision) : []).flatMap(({ command: { request } }) =>
        'source' in request && request.source?.key === key ? { request, source: request.source, bookingId } : [],
      );
    });
  }

  async #heldBy({ request, source, bookingId }: Traced): Promise<Held[]> {
    if (request.type !== 'BookRoom' || !bookingId) return [];
    const { roomId } = request;
    const named = await this.bookings.get(bookingId);
    if (!named.whole) return [{ booking: named.booking, roomId, date: source.date }];
    const { series, occurrences, zone } = named.whole;
    return occurrences.map((booking) => {
      const planned = series.planned[numberOf(booking) - 1];
      return {
        booking,
        roomId,
        series,
        date: typeof planned === 'number' ? instantNear(planned, zone) : booking.start,
      };
    });
  }
}

export const byDigest = (a: NotedInvitation, b: NotedInvitation): number => (a.digest < b.digest ? -1 : 1);
