import { Injectable } from '@nestjs/common';
import type { FinalOutcome, ProblemView } from '@roomlog/contracts';
import { isBookingEvent, roomsOf, takesRoom, unpack } from '@roomlog/domain';
import { Rehearsal } from '../availability/rehearsal.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { Problem } from '../http/problem.js';
import { Explanations } from '../requests/explanations.js';
import { isQueueable, type Claim, type Entry, type Queueable } from './entry.js';
import { QueueFile } from './queue-file.js';

const meet = (one: Claim, other: Claim): boolean =>
  one.start < other.end && other.start < one.end && one.rooms.some((room) => other.rooms.includes(room));

/** What a queued request can expect, by what this site knows. That may be out of date, so it refuses nothing. */
@Injectable()
export class Prospects {
  constructor(
    private readonly file: QueueFile,
    private readonly rehearsal: Rehearsal,
    private readonly bookings: BookingQueries,
    private readonly explanations: Explanations,
  ) {}

  async claimsOf(request: Queueable, actor: string): Promise<Claim[]> {
    const outcome = await this.#rehearse(request, actor);
    if (request.type === 'CheckIn' || outcome.status === 'refused') return [];
    return unpack(outcome.events)
      .filter(isBookingEvent)
      .filter(({ booking }) => booking.version === 1 && takesRoom(booking))
      .map(({ booking }) => ({ rooms: roomsOf(booking), start: booking.start, end: booking.end }));
  }

  async warningFor(entry: Entry): Promise<ProblemView | undefined> {
    const { request, actor } = entry;
    if (!isQueueable(request)) return undefined;
    const outcome = await this.#rehearse(request, actor);
    if (outcome.status === 'refused')
      return (await this.explanations.problemOf(outcome.refusal, request, actor)).body as ProblemView;
    const hasWayRound = request.type === 'BookRoom' && (request.anyOf || request.waitlist || request.skipBlocked);
    if (hasWayRound || !this.#meetsEarlier(entry)) return undefined;
    const detail = 'An earlier request in this queue asks for this room for part of that time.';
    return new Problem(409, 'queued-clash', detail).body as ProblemView;
  }

  #meetsEarlier({ id, claims = [] }: Entry): boolean {
    for (const earlier of this.file.waiting()) {
      if (earlier.id === id) break;
      if (earlier.claims?.some((theirs) => claims.some((own) => meet(own, theirs)))) return true;
    }
    return false;
  }

  async #rehearse(request: Queueable, actor: string): Promise<FinalOutcome> {
    const occurrences = request.type === 'CheckIn' ? await this.bookings.withIds([request.bookingId]) : [];
    return this.rehearsal.decide(request, actor, { occurrences });
  }
}
