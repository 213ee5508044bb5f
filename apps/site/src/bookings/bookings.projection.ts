import { Injectable } from '@nestjs/common';
import type { BookingEvent } from '@roomlog/contracts';
import { isBookingEvent, isGatheringEvent, isSeriesEvent } from '@roomlog/domain';
import { decisionKey } from '../replica/entities.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { BookingChangeRow, BookingRow, FormerPlaceRow, GatheringRow, SeriesRow, toRow } from './entities.js';

@Injectable()
export class BookingsProjection implements Projection {
  constructor(
    replica: Replica,
    private readonly store: Store,
  ) {
    replica.project(this);
  }

  fold({ partition, decision, events }: Folded): void {
    // A new booking's id names the decision that it was asked for in, or that made its series.
    const isOrigin = !decision.settles && events[0]?.type !== 'SeriesChanged';
    for (const event of events) {
      if (isSeriesEvent(event))
        this.store.put(SeriesRow, { id: event.series.id, series: JSON.stringify(event.series) });
      if (isGatheringEvent(event)) this.store.put(GatheringRow, event.gathering);
      if (!isBookingEvent(event)) continue;
      const { id: bookingId, version, roomId, hotelId } = event.booking;
      this.store.put(BookingRow, toRow(event.booking));
      for (const place of [hotelId, roomId, event.was?.roomId]) if (place) this.store.outdate(place);
      if (version > 1) this.store.outdate(bookingId);
      if (version === 1 && isOrigin) continue;
      const change = { bookingId, version, decision: decisionKey(partition, decision.n) };
      this.store.put(BookingChangeRow, change);
      this.#keepFormerPlace(event);
    }
  }

  #keepFormerPlace({ booking, was }: BookingEvent): void {
    if (!was || (!was.roomId && was.start === booking.start && was.end === booking.end)) return;
    const { roomId = booking.roomId, start, end } = was;
    this.store.put(FormerPlaceRow, { roomId, start, id: booking.id, end });
  }
}
