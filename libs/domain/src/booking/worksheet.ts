import type { Booking, BookingEvent, BookingRequest, BookingStep, Instant, OverridableRule } from '@roomlog/contracts';
import type { Context } from '../outcome.js';
import type { RoomRules } from '../rooms/room-rules.js';
import type { BookableRoom } from '../rooms/rooms.js';
import { Calendar, type Entry, type Occupancy } from './calendar.js';
import { checkClaim, type Checked } from './check.js';
import { takesMore, type Asking, type Claim } from './claim.js';
import { revised, takesRoom } from './status.js';

export function askingOf(request: BookingRequest, { now, actor }: Pick<Context, 'now' | 'actor'>): Asking {
  const standing = ('standing' in request && request.standing) || 'desk';
  const manages = standing === 'manager';
  const mayBackdate = manages || ('mayBackdate' in request && request.mayBackdate === true);
  return { now, actor, standing, mayBackdate, override: manages && 'override' in request && request.override === true };
}

/**
 * One decision in the making. Each of its steps sees the room as the steps before have left it, while the state itself is
 * not touched: a refusal just drops the sheet.
 */
export class Worksheet implements Occupancy {
  readonly events: BookingEvent[] = [];
  readonly rules: RoomRules;
  /** Made only once a second step looks at the first, which a plain booking never needs. */
  #pencilled: { readonly bookings: Map<string, Booking>; readonly calendar: Calendar; count: number } | undefined;

  constructor(
    readonly room: BookableRoom,
    readonly context: Context,
    readonly asking: Asking,
  ) {
    this.rules = room.rules;
  }

  get now(): Instant {
    return this.context.now;
  }

  check(claim: Claim, more?: Partial<Asking>): Checked {
    return checkClaim(this.rules, this, claim, more ? { ...this.asking, ...more } : this.asking);
  }

  /** Records a booking's first step. */
  open(type: BookingStep, booking: Booking, overrode?: OverridableRule[]): void {
    this.events.push(overrode ? { type, booking: { ...booking, overrode }, overrode } : { type, booking });
  }

  /** Records a further one. */
  advance(type: BookingStep, old: Booking, changes: Partial<Booking>, overrode?: OverridableRule[]): void {
    const { start = old.start, end = old.end } = changes;
    // What was allowed for one time is not allowed for another, but the people are the same.
    const stays = start === old.start || !takesMore({ start, end }, old);
    const kept = old.overrode?.filter((rule) => stays || rule === 'too-many-people') ?? [];
    const allowed = new Set([...kept, ...(overrode ?? [])]);
    const booking = revised(old, {
      ...changes,
      version: old.version + 1,
      overrode: allowed.size > 0 ? [...allowed] : undefined,
    });
    const event: BookingEvent = { type, booking };
    if (type === 'BookingChanged' || start !== old.start || end !== old.end)
      event.was = { start: old.start, end: old.end };
    if (overrode) event.overrode = overrode;
    this.events.push(event);
  }

  current(booking: Booking): Booking {
    return this.#pencil()?.bookings.get(booking.id) ?? booking;
  }

  last(startingBefore: Instant, endingAfter: Instant): Entry | undefined {
    const { calendar } = this.room.diary;
    const pencilled = this.#pencil();
    let kept = calendar.last(startingBefore, endingAfter);
    if (!pencilled) return kept;
    while (kept && pencilled.bookings.has(kept.id)) kept = calendar.last(kept.start, endingAfter);
    const added = pencilled.calendar.last(startingBefore, endingAfter);
    return added && (!kept || added.start > kept.start) ? added : kept;
  }

  #pencil(): { bookings: Map<string, Booking>; calendar: Calendar } | undefined {
    if (this.events.length === 0) return undefined;
    const pencilled = (this.#pencilled ??= { bookings: new Map(), calendar: new Calendar(), count: 0 });
    for (const { booking } of this.events.slice(pencilled.count)) {
      const earlier = pencilled.bookings.get(booking.id);
      if (earlier) pencilled.calendar.remove(earlier.id, earlier.start);
      if (takesRoom(booking)) pencilled.calendar.add(booking);
      pencilled.bookings.set(booking.id, booking);
    }
    pencilled.count = this.events.length;
    return pencilled;
  }
}
