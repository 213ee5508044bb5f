import type { Booking, Request, RequestOf } from '@roomlog/contracts';
import { isBookingEvent } from '../../booking/bookings.js';
import { unpack } from '../../series/packing.js';
import { may } from '../chain.js';
import { resultOf } from '../requests.js';
import { Run } from './runs.js';

const HOMES: Record<string, number> = { a: 1, d: 1, b: 2, e: 2 };

/** The rooms A and D share one partition, and B and E another. C, the halls and the hotel itself have the third. */
export class Hotel extends Run {
  result(request: Request, actor?: string) {
    return resultOf({ outcome: this.settle(request, actor)! });
  }

  refusal(request: Request, actor?: string) {
    const outcome = this.settle(request, actor);
    return outcome?.status === 'refused' ? outcome.refusal : undefined;
  }

  booking(request: Request, actor?: string) {
    const outcome = this.settle(request, actor);
    if (outcome?.status !== 'accepted') throw new Error(JSON.stringify(outcome));
    return unpack(outcome.events).find(isBookingEvent)!.booking;
  }

  event(request: RequestOf<'BookEvent'>, actor?: string) {
    const id = this.booking(request, actor).eventId!;
    const parts = () => request.parts.map((_, index) => this.read({ id: `${id}-${index + 1}` }));
    return { id, roomId: request.roomId, parts, statuses: () => parts().map(({ status }) => status) };
  }

  /** All are in their partitions before the first is decided. */
  race(requests: Request[], actor?: string) {
    const commands = requests.map((request) => this.cluster.submit(request, actor));
    this.comeToRest();
    return commands.map(({ id }) => resultOf({ outcome: this.auditor.outcomes.get(id)! }));
  }

  read({ id }: Pick<Booking, 'id'>) {
    return this.auditor.hotel.bookings.get(id)!;
  }

  passTo(now: number) {
    this.cluster.now = now;
    this.comeToRest();
  }
}

export const givenAHotel = (policy = {}) => new Hotel({ partitions: 3, partitionOf: (key) => HOMES[key] ?? 0 }, policy);

/** An hour of 5 May, which is a Monday. */
export const hour = (from = 10, day = 5) => ({ start: may(day, from), end: may(day, from + 1) });

export const take = (roomId: string, fields: Partial<RequestOf<'BookRoom'>> = {}) =>
  ({ type: 'BookRoom', roomId, ...hour(), ...fields }) as const;

type Part = RequestOf<'BookEvent'>['parts'][number];

export function anEvent(
  given: (string | Part)[],
  fields: Partial<RequestOf<'BookEvent'>> = {},
): RequestOf<'BookEvent'> {
  const parts = given.map((part) => (typeof part === 'string' ? { roomId: part, ...hour() } : part));
  return { type: 'BookEvent', roomId: parts[0]!.roomId, parts, ...fields };
}

export const beamers = (count: number) => ({ equipment: [{ id: 'beamer', count }] });
