import { Injectable } from '@nestjs/common';
import type { Booking, BookingRequest, FinalOutcome, Series } from '@roomlog/contracts';
import { decideBooking, type Ledger } from '@roomlog/domain';
import { DirectoryView } from '../directory/directory-view.js';
import { Replica } from '../replica/replica.js';
import { Diaries } from './diaries.js';

/** The bookings that a request is about. */
export interface Known {
  readonly series?: Series;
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

  decide(request: BookingRequest, actor: string, { series, occurrences }: Known = { occurrences: [] }): FinalOutcome {
    const room = this.directory.state.rooms.get(request.roomId);
    const ledger: Ledger = {
      rooms: new Map(room && [[room.id, { rules: this.directory.rulesOf(room), diary: this.diaries.of(room.id) }]]),
      bookings: new Map(occurrences.map((booking) => [booking.id, booking])),
      series: new Map(series && [[series.id, series]]),
    };
    const partition = this.replica.partitionOf(request.roomId);
    const number = (this.replica.numbers[partition] ?? 0) + 1;
    return decideBooking(ledger, request, { now: Date.now(), actor, partition, number, value: 'rehearsed' });
  }
}
