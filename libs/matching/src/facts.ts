import type { Instant, Period } from '@roomlog/contracts';
import { wholeIdOf } from '@roomlog/domain';
import type { Clock, Scale, Value, ValueField } from './conditions.js';
import type { Happening } from './happening.js';

/** It ends in upper case, which has one sigma and no ß, so that a prefix folds as it does within a text. */
export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().toUpperCase().normalize('NFKC');
}

const minutesOf = ({ start, end }: Period): number => Math.round((end - start) / 60_000);

const VALUES: Record<ValueField, (happening: Happening) => (Value | undefined)[]> = {
  type: ({ type }) => [type],
  step: ({ step }) => [step],
  status: ({ booking }) => [booking.status],
  hotelId: ({ booking }) => [booking.hotelId],
  roomId: ({ booking, was }) => [booking.roomId, ...(booking.sections ?? []), was?.roomId, ...(was?.sections ?? [])],
  typeId: ({ typeId }) => [typeId],
  capacity: ({ capacity }) => [capacity],
  bookingId: ({ booking }) => [booking.id, wholeIdOf(booking.id)],
  minutes: ({ booking }) => [minutesOf(booking)],
  private: ({ booking }) => [booking.private],
  site: ({ site }) => [site],
  title: ({ title }) => [title && fold(title)],
  userId: ({ booking }) => [booking.bookedBy, booking.bookedFor],
  layout: ({ booking }) => [booking.layout],
  attendees: ({ booking }) => [booking.attendees],
  customer: ({ customer }) => [customer && fold(customer)],
  paid: ({ booking }) => [booking.paid ?? false],
  importance: ({ booking }) => [booking.importance ?? 'normal'],
};

/** A happening's fields, each worked out once, and only if a condition asks for it. */
export class Facts {
  /** Its own first. */
  readonly periods: readonly Period[];
  private readonly known = new Map<ValueField, Value[]>();
  private offsets: Map<Instant, number> | undefined;

  constructor(private readonly happening: Happening) {
    this.periods = happening.was ? [happening.booking, happening.was] : [happening.booking];
  }

  values(field: ValueField): readonly Value[] {
    let values = this.known.get(field);
    if (!values) {
      values = VALUES[field](this.happening).filter(
        (value, index, all): value is Value => value !== undefined && all.indexOf(value) === index,
      );
      this.known.set(field, values);
    }
    return values;
  }

  /** NaN, which is in no range, if it has none. */
  number(scale: Scale): number {
    const { booking, capacity } = this.happening;
    switch (scale) {
      case 'capacity':
        return capacity ?? NaN;
      case 'attendees':
        return booking.attendees ?? NaN;
      case 'minutes':
        return minutesOf(booking);
      case 'instant-start':
        return booking.start;
      case 'instant-end':
        return booking.end;
      case 'wall-start':
        return this.by('wall', booking.start);
      case 'wall-end':
        return this.by('wall', booking.end);
    }
  }

  by(clock: Clock, instant: Instant): number {
    if (clock === 'instant') return instant;
    this.offsets ??= new Map();
    let offset = this.offsets.get(instant);
    if (offset === undefined) this.offsets.set(instant, (offset = this.happening.offsetAt(instant)));
    return instant + offset;
  }
}
