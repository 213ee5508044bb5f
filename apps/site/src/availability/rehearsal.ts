import { Injectable } from '@nestjs/common';
import type { Booking, BookingRequest, FinalOutcome, Gathering, Series } from '@roomlog/contracts';
import { decideBooking, keyOf, type Ledger } from '@roomlog/domain';
import { DirectoryView } from '../directory/directory-view.js';
import { Replica } from '../replica/replica.js';
import { Diaries } from './diaries.js';

/** The bookings that a request is about. */
export interface Known {
  readonly series?: Series;
  readonly gathering?: Gathering;
  readonly occurrences: readonly Booking[];
}

/** Runs the aggregator's own rules on what this site knows, so a preview cannot disagree with them. */
@Injectable()
export class Rehearsal {
  constructor(
    private readonly replica: Replica,
    private readonly directory: DirectoryView,
    private readonly diaries: Diaries,
  ) {}

  decide(request: BookingRequest, actor: string, known: Known = { occurrences: [] }): FinalOutcome {
    const { directory, diaries } = this;
    const bookings = new Map(known.occurrences.map((booking) => [booking.id, booking]));
    const ledger: Ledger = {
      room: (id) => (directory.state.rooms.has(id) ? { rules: directory.ruleBook.rulesIn(id) } : undefined),
      diary: diaries.of,
      booking: (id) => bookings.get(id),
      series: (id) => (known.series?.id === id ? known.series : undefined),
      gathering: (id) => (known.gathering?.id === id ? known.gathering : undefined),
      survey: (survey, during) => diaries.survey(survey, during),
    };
    const partition = this.replica.partitionOf(keyOf(request));
    const number = (this.replica.numbers[partition] ?? 0) + 1;
    return decideBooking(ledger, request, { now: Date.now(), actor, partition, number, value: 'rehearsed' });
  }
}
