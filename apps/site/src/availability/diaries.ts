import { Injectable } from '@nestjs/common';
import type { Booking } from '@roomlog/contracts';
import { Diary, isBookingEvent, type Entry } from '@roomlog/domain';
import { fromRow, UNUSUAL, type BookingRow } from '../bookings/entities.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';

/** A site keeps a million of these, so it leaves out what it can. */
function entryOf({ id, start, end, layout, attendees }: Booking): Entry {
  return (layout ?? attendees) ? { id, start, end, layout, attendees } : { id, start, end };
}

/** Every room's diary, in memory and in the structure that the aggregator decides by. */
@Injectable()
export class Diaries implements Projection {
  readonly #diaries = new Map<string, Diary>();

  constructor(
    replica: Replica,
    private readonly store: Store,
  ) {
    replica.project(this);
  }

  async load(): Promise<void> {
    // One JSON text for each room crosses from SQLite far faster than its rows would.
    const rooms = await this.store.read<{ roomId: string; entries: string }>(
      `SELECT roomId, json_group_array(json(CASE WHEN more IS NULL THEN json_object('id', id, 'start', start, 'end', "end")
         ELSE json_patch(json_object('id', id, 'start', start, 'end', "end"),
                         json_object('layout', more ->> 'layout', 'attendees', more ->> 'attendees')) END)) AS entries
       FROM booking WHERE status = 'confirmed' GROUP BY roomId`,
    );
    for (const { roomId, entries } of rooms) {
      const { calendar } = this.of(roomId);
      for (const entry of JSON.parse(entries) as Entry[]) calendar.add(entry);
    }
    const others = await this.store.read<BookingRow>(
      `SELECT * FROM booking WHERE ${UNUSUAL} AND status IN ('held', 'no-show', 'draft', 'waiting')`,
    );
    for (const booking of others.map(fromRow)) this.of(booking.roomId).add(booking, entryOf(booking));
  }

  fold({ events }: Folded): void {
    for (const event of events) {
      if (isBookingEvent(event)) this.of(event.booking.roomId).apply(event, entryOf(event.booking));
    }
  }

  of(roomId: string): Diary {
    let diary = this.#diaries.get(roomId);
    if (!diary) this.#diaries.set(roomId, (diary = new Diary()));
    return diary;
  }
}
