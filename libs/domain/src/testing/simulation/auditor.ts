import type { Booking, Command, DecisionBody, FinalOutcome } from '@roomlog/contracts';
import { eventsOf } from '../../outcome.js';
import { MINUTE } from '../chain.js';
import type { Cluster } from './cluster.js';
import { floorOf, isLive, ModelHotel, PROJECTORS } from './model-hotel.js';

export function demand(holds: boolean, promise: string, ...evidence: unknown[]) {
  if (!holds) throw new Error(`broken: ${promise}\n${JSON.stringify(evidence)}`);
}

export const none = (found: readonly unknown[], promise: string) => demand(found.length === 0, promise, found);
const isAsking = ({ status }: Booking) => status === 'waiting' || status === 'requested';
export const slots = (entries: Iterable<Pick<Booking, 'id' | 'start' | 'end'>>) =>
  Array.from(entries, ({ id, start, end }) => `${id} ${start} ${end}`)
    .toSorted()
    .join();

/** Reads the decisions of all partitions as they are made, and throws at the first promise that is broken. */
export class Auditor {
  readonly hotel = new ModelHotel();
  /** By command. */
  readonly outcomes = new Map<string, FinalOutcome>();
  readonly #arrived = new Set<string>();
  /** The events that have had a part changed alone. */
  readonly #split = new Set<string>();

  /** @param reached collects the kinds of all that happens */
  constructor(readonly reached = new Set<string>()) {}

  readonly observe = (decision: DecisionBody, partition: number, now: number) => {
    const { command, message, outcome, moves = [], settles = [] } = decision;
    for (const move of moves) {
      this.reached.add(move.type);
      if (move.type !== 'Released' || move.partition === partition) continue;
      const isTold = message?.from.partition === move.partition && ['Commit', 'Release'].includes(message.body.type);
      demand(isTold, 'a participant never gives up by itself', decision);
    }
    if (outcome.status === 'pending' && outcome.proposed && 'room' in outcome.proposed) {
      const { id, teardownMinutes = 0, retired } = outcome.proposed.room;
      this.hotel.teardowns.set(id, [...(this.hotel.teardowns.get(id) ?? []), teardownMinutes]);
      if (retired) this.hotel.retiring.add(id);
    }

    const before = this.#follow(decision, now);
    // A copy that comes after its deadline is no longer known as one.
    const isLate = outcome.status === 'refused' && outcome.refusal.reason === 'late';
    const isLateCopy = command && isLate && !command.remember && this.#arrived.has(command.id);
    if (command) this.#arrived.add(command.id);
    if (command && !isLateCopy && (outcome.status === 'accepted' || outcome.status === 'refused')) {
      this.#settle(command, outcome, before, now);
    }
    for (const settled of settles) this.#settle(settled.command, settled.outcome, before, now);
  };

  /** Gives the bookings that were changed, as they were. */
  #follow(decision: DecisionBody, now: number) {
    const { hotel } = this;
    const before = new Map<string, Booking | undefined>();
    for (const event of eventsOf(decision)) {
      this.reached.add(event.type);
      if (event.type === 'RoomConfigured' && event.settings.retired) {
        const from = decision.message?.body.type === 'ConfigureRoom' ? decision.message.body.retiredFrom! : 0;
        none(
          hotel.live.filter(({ roomId, end }) => roomId === event.roomId && end > from),
          'a retired room is empty',
        );
      }
      if (!('booking' in event)) continue;
      const old = hotel.bookings.get(event.booking.id);
      demand(event.booking.version === (old?.version ?? 0) + 1, 'versions have no gap or fork', old, event);
      if (!before.has(event.booking.id)) before.set(event.booking.id, old);
      hotel.bookings.set(event.booking.id, event.booking);
    }
    if (before.size === 0) return before;
    for (const booking of [...before.keys()].map((id) => hotel.bookings.get(id)!).filter(isLive)) {
      demand(hotel.inTheWayOf(booking, Math.min).length === 0, 'nothing overlaps', booking);
    }
    demand(hotel.mostProjectorsOut() <= PROJECTORS, 'equipment is never exceeded', decision);
    demand(!hotel.isOverLimits(), 'limits are never exceeded', decision);
    // As this holds after every decision, no newcomer can slip in.
    none(hotel.waitingThoughFree(now, Math.max), 'no entry that fits is left waiting');
    return before;
  }

  #settle(command: Command, outcome: FinalOutcome, before: Map<string, Booking | undefined>, now: number) {
    const { id, request } = command;
    demand(!this.outcomes.has(id), 'a command is settled once', command);
    this.outcomes.set(id, outcome);
    if (outcome.status === 'refused') {
      this.reached.add(outcome.refusal.reason);
      if (request.type !== 'BookRoom' || request.displaces || outcome.refusal.reason !== 'room-taken') return;
      return demand(this.hotel.inTheWayOf(request, Math.max).length > 0, 'only a booking takes a room', command);
    }

    const changed = [...before.keys()].map((each) => this.hotel.bookings.get(each)!);
    if (request.type === 'BookEvent')
      demand(changed.length === request.parts.length, 'an event is booked whole', changed);
    if (!('bookingId' in request)) return;
    const parts = this.hotel.partsOf(request.bookingId);
    if (parts.length === 0) for (const { eventId } of changed) if (eventId) this.#split.add(eventId);
    const shift = (request.type === 'ChangeBooking' && request.shiftMinutes) || 0;
    const wasMissed = (part: Booking) =>
      (request.type === 'CancelBooking' && isLive(part) && part.start > now) ||
      (request.type === 'ConfirmHold' &&
        part.status !== 'confirmed' &&
        !['cancelled', 'no-show'].includes(part.status)) ||
      (shift !== 0 &&
        part.hotelId === 'berlin' &&
        isLive(part) &&
        part.start !== (before.get(part.id)?.start ?? NaN) + shift * MINUTE);
    none(parts.filter(wasMissed), 'an event is shifted, confirmed and cancelled whole');
  }

  /** Once every message has arrived and every timer that is due has fired. */
  inspect({ members, submitted, now }: Cluster) {
    const all = [...this.hotel.bookings.values()];
    none(
      submitted.filter(({ id }) => !this.outcomes.has(id)),
      'every command is settled',
    );
    for (const { state } of members) {
      const { jobs, reserved, handedOn, commits, pending, unreviewed } = state;
      none([...jobs, ...reserved, ...handedOn, ...commits, ...pending, ...unreviewed], 'nothing is left behind');
      for (const [id, { diary }] of state.rooms) {
        const here = all.filter(({ roomId }) => roomId === id || floorOf(roomId).includes(id));
        const kept = [slots(diary.calendar.endingAfter(0)), slots(diary.waitlist.values())];
        const due = [slots(here.filter(isLive)), slots(here.filter(({ status }) => status === 'waiting'))];
        demand(kept.join('|') === due.join('|'), 'the diaries agree with the bookings', id, kept, due);
        const isBehind = (each: Booking) => state.bookings.get(each.id)?.version !== each.version;
        none(
          here.filter((each) => each.roomId === id && each.status !== 'abandoned' && isBehind(each)),
          'a room has the newest copy',
        );
      }
    }
    this.inspectBookings(now);
  }

  /**
   * The part of that which needs nothing but the decisions.
   * @param latest the greatest time that a partition has known, if a clock has been ahead
   */
  inspectBookings(now: number, latest = now) {
    const all = [...this.hotel.bookings.values()];
    const lapses = (each: Booking) => isAsking(each) || each.status === 'held' || each.status === 'draft';
    none(
      all.filter(
        (each) =>
          lapses(each) && Math.min(each.holdUntil ?? Infinity, each.status === 'draft' ? Infinity : each.end) <= now,
      ),
      'what is due expires',
    );
    none(
      this.hotel.waitingThoughFree(latest, (...minutes) => minutes.at(-1)!),
      'no entry that fits is left waiting',
    );
    const expired = all.filter(({ status, eventId }) => status === 'expired' && eventId && !this.#split.has(eventId));
    none(
      expired.flatMap(({ eventId }) => this.hotel.partsOf(eventId!).filter(isLive)),
      'an event expires whole',
    );
  }
}
