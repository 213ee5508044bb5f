import type { BookingEvent, Command, DecisionBody } from '@roomlog/contracts';
import { expect } from 'vitest';
import { isBookingEvent } from '../booking/bookings.js';
import { eventsOf } from '../outcome.js';
import { decide } from '../partition/decide.js';
import { decideFollowUp } from '../partition/follow-ups.js';
import { givenAlder } from './alder.js';
import { layout, MINUTE } from './chain.js';
import { contentsOf } from './folding.js';
import { blocks, lapseOf, ModelRoom } from './model-room.js';
import { verdictOn } from './model-verdicts.js';
import { someBuffers, somePolicy, someRequest, type Dice } from './random-requests.js';
import { resultOf } from './requests.js';

/* oxlint-disable vitest/no-standalone-expect -- a test calls these methods */

const isOffer = ({ type }: BookingEvent) => type === 'SlotOffered';

/** Two rooms of one partition, beside their models. The chain checks each decision against its schema. */
export class AuditedRun {
  readonly chain = givenAlder();
  readonly rooms: Record<string, ModelRoom> = { alder: new ModelRoom(), cedar: new ModelRoom() };

  constructor(private readonly reached: Set<string>) {}

  take(dice: Dice) {
    const { chain } = this;
    const roomId = dice.oneOf('alder', 'alder', 'alder', 'cedar');
    const room = this.rooms[roomId]!;
    chain.now += dice.oneOf(0, 0, 0, 0, 1, 2, 5, 20) * MINUTE * (dice.below(50) ? 1 : 60);
    if (dice.below(10) === 0) return this.#configure(roomId, room, dice);
    const command = chain.command(someRequest(dice, roomId, room, chain.now), { actor: dice.oneOf('ann', 'bo') });
    if (dice.below(5) === 0) this.#expectNoTraceOf(command);

    const history = chain.histories[chain.state.partition]!;
    const before = history.length;
    const decision = chain.submit(command);
    for (const timer of history.slice(before, -1)) this.#followTimer(timer);
    const overdue = Object.values(this.rooms).flatMap(({ bookings }) =>
      bookings.filter((each) => lapseOf(each) <= chain.now),
    );
    expect(overdue).toEqual([]);
    expect(Object.values(this.rooms).flatMap((each) => each.offers(chain.now))).toEqual([]);
    this.#judge(room, command, decision);
    this.#follow(room, decision);
  }

  #configure(roomId: string, room: ModelRoom, dice: Dice) {
    const changes = dice.below(3) ? { policy: somePolicy(dice, this.chain.now) } : someBuffers(dice);
    this.chain.settle({ type: 'ChangeRoom', roomId, changes });
    Object.assign(room.settings, changes);
    if ('layouts' in changes) room.older = room.bookings.filter(blocks).map(({ id }) => id);
    room.checkInSince = room.policy.checkInMinutes === 15 ? Math.min(room.checkInSince, this.chain.now) : Infinity;
  }

  #expectNoTraceOf(command: Command) {
    const { state, now } = this.chain;
    const input = { offset: state.offset + 1, time: now, content: { command } };
    const print = () =>
      JSON.stringify(contentsOf(state), (_, value) =>
        value instanceof Map || value instanceof Set ? [...value] : value,
      );
    const before = print();
    const decideBoth = () => JSON.stringify([decideFollowUp(state, layout, input), decide(state, input, layout)]);

    expect(decideBoth()).toBe(decideBoth());
    expect(print()).toBe(before);
  }

  #followTimer(timer: DecisionBody) {
    const room = this.rooms[timer.timerOf!]!;
    const lapsed = room.bookings.filter((each) => lapseOf(each) <= this.chain.now).map(({ id }) => id);
    const ended = eventsOf(timer)
      .filter(isBookingEvent)
      .filter((event) => !isOffer(event));
    expect(lapsed).toEqual(expect.arrayContaining(ended.map(({ booking }) => booking.id)));
    this.#follow(room, timer);
  }

  #judge(room: ModelRoom, { request, actor }: Command, decision: DecisionBody) {
    const verdict = verdictOn(room, request as Parameters<typeof verdictOn>[1], actor, this.chain.now);
    const steps = eventsOf(decision)
      .filter(isBookingEvent)
      .filter((event) => !isOffer(event) && event.type !== 'DraftClosed');
    if (verdict) {
      expect(verdict.reasons.length > 0 ? verdict.reasons : ['accepted'], request.type).toContain(resultOf(decision));
      if (verdict.reasons.length === 0) expect(steps.map(({ booking }) => booking)).toMatchObject(verdict.becomes!);
    }
    if (!eventsOf(decision).some(({ type }) => type === 'SeriesChanged')) return;
    // A write to several touches nothing that has begun, and revives nothing unless it is asked to.
    const touched = room.bookings.filter(({ id }) => steps.some(({ booking }) => booking.id === id));
    const isOffLimits = ({ start, status }: (typeof touched)[number]) =>
      start <= this.chain.now || (status === 'cancelled' && request.type !== 'RestoreBooking');
    expect(touched.filter(isOffLimits)).toEqual([]);
  }

  #follow(room: ModelRoom, decision: DecisionBody) {
    const events = eventsOf(decision).filter(isBookingEvent);
    for (const { type } of eventsOf(decision)) this.reached.add(type);
    for (const { booking, was } of events.filter((event) => !isOffer(event))) {
      const old = room.bookings.find(({ id }) => id === booking.id);
      const joins = old?.status !== 'waiting' || (was && (was.start !== booking.start || was.end !== booking.end));
      const rank = joins ? this.chain.state.number : old.waitingSince;
      if (booking.status === 'waiting') expect(booking.waitingSince).toBe(rank);
      if (!blocks(booking)) room.older = room.older.filter((id) => id !== booking.id);
      room.put(booking);
    }
    const offers = room.offers(this.chain.now);
    expect(events.filter(isOffer).map(({ booking }) => booking)).toEqual(offers);
    for (const offer of offers) room.put(offer);
    expect(room.doubleBookings()).toEqual([]);
  }
}
