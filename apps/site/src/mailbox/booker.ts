import { Injectable } from '@nestjs/common';
import type { Booking, BookingRequest, Personal, Refusal, RequestOf, Source } from '@roomlog/contracts';
import { isOpen } from '@roomlog/domain';
import { PersonalValues } from '../replica/personal-values.js';
import { asSeries } from './as-series.js';
import { Clerk } from './clerk.js';
import { heldOn, isAt, isSettled, type Errand } from './errand.js';
import { Meetings, type Held } from './meetings.js';
import type { Wish } from './wishes.js';

type Asked<Request = BookingRequest> = Request extends unknown ? Omit<Request, 'standing' | 'source'> : never;

/** It was refused by the rules, so it is kept although it is no longer wanted. */
export interface Kept {
  readonly booking: Booking;
  readonly refusal: Refusal;
}

export function bookingFor({ room, organiser }: Errand, { start, end, by }: Wish): RequestOf<'BookRoom'> {
  const standing = organiser.standingAt(room.hotelId);
  return { type: 'BookRoom', roomId: room.id, standing, start, end, private: by.private, via: 'calendar' };
}

const targetOf = ({ id, home, roomId }: Booking) => ({ bookingId: id, roomId: home ?? roomId });

/** Brings a room's bookings into line with a meeting. Each step looks at what is there, so it can be cut short and begun again. */
@Injectable()
export class Booker {
  constructor(
    private readonly meetings: Meetings,
    private readonly values: PersonalValues,
    private readonly clerk: Clerk,
  ) {}

  async carryOut(errand: Errand): Promise<Kept[]> {
    if (errand.renewsAll) await this.#reviseSeries(errand);
    const kept = await this.#reviseDates(errand);
    if (errand.renewsAll) await this.#bookSeries(errand);
    await this.#bookDates(errand);
    return kept;
  }

  async heldFor({ key, room }: Errand): Promise<Held[]> {
    return (await this.meetings.find(key)).held.filter(({ roomId }) => roomId === room.id);
  }

  async #seriesOf(errand: Errand): Promise<Held[]> {
    const held = await this.heldFor(errand);
    return held.filter((each) => each.series && isOpen(each.booking) && !isSettled(each, errand));
  }

  /** Does in one step what it can. Whatever that leaves is done date by date. */
  async #reviseSeries(errand: Errand): Promise<void> {
    const held = await this.#seriesOf(errand);
    const series = held[0]?.series;
    if (!series) return;
    const target = { bookingId: series.id, roomId: series.roomId, scope: 'all', skipBlocked: true } as const;
    const plan = asSeries(errand);
    if (!plan) {
      const stays = errand.wanted.some(({ date }) => heldOn(date, held));
      if (!stays) await this.#send(errand, series.id, { type: 'CancelBooking', ...target });
      return;
    }
    const [{ start, end, by }] = plan.usual;
    const dates = new Set([...plan.usual, ...errand.wanted.filter(({ date }) => heldOn(date, held))]);
    const change = { start, end, private: by.private ?? false, repeat: plan.repeatOn([...dates]) };
    const request: Asked = { type: 'ChangeBooking', ...target, ...change, replaces: ['title'] };
    await this.#send(errand, series.id, request, plan.usual[0], { title: plan.said.title });
  }

  /** A date that cannot follow its meeting is given up: the organiser's calendar no longer has it. */
  async #reviseDates(errand: Errand): Promise<Kept[]> {
    const all = await this.heldFor(errand);
    const due = all.filter((each) => isOpen(each.booking) && errand.renews(each.date) && !isSettled(each, errand));
    const wishFor = (held: Held): Wish | undefined =>
      heldOn(held.date, all) === held ? errand.wanted.find(({ date }) => date === held.date) : undefined;
    const kept: Kept[] = [];
    // Those that go may be in the way of those that move.
    for (const held of [...due.filter((each) => !wishFor(each)), ...due.filter(wishFor)]) {
      const { booking } = held;
      const wish = wishFor(held);
      if (wish && (await this.#change(errand, booking, wish, all))) continue;
      const refusal = await this.#send(errand, booking.id, { type: 'CancelBooking', ...targetOf(booking) });
      if (refusal) kept.push({ booking, refusal });
    }
    return kept;
  }

  /** Resolves to whether it is now at the time that is wished. */
  async #change(errand: Errand, booking: Booking, wish: Wish, all: readonly Held[]): Promise<boolean> {
    const title = await this.#titleFor(errand, wish, all);
    const retitles = title !== (await this.#titleOf(booking));
    const { start, end, by } = wish;
    if (isAt(booking, wish) && !retitles && booking.private === Boolean(by.private)) return true;
    const change = { start, end, private: by.private ?? false, replaces: retitles ? ['title' as const] : undefined };
    const request: Asked = { type: 'ChangeBooking', ...targetOf(booking), ...change };
    const refusal = await this.#send(errand, booking.id, request, wish, retitles ? { title } : undefined);
    return !refusal || isAt(booking, wish);
  }

  async #bookSeries(errand: Errand): Promise<void> {
    const plan = asSeries(errand);
    if (!plan || (await this.#seriesOf(errand)).length > 0) return;
    const held = await this.heldFor(errand);
    const missing = plan.usual.filter(({ date }) => !heldOn(date, held));
    const [first] = missing;
    if (!first) return;
    const request = { ...bookingFor(errand, first), repeat: plan.repeatOn(missing), skipBlocked: true };
    await this.#send(errand, 'series', request, first, { title: plan.said.title });
  }

  async #bookDates(errand: Errand): Promise<void> {
    const all = await this.heldFor(errand);
    for (const wish of errand.wanted.filter(({ date }) => errand.renews(date))) {
      const held = heldOn(wish.date, all);
      if (held && (isAt(held.booking, wish) || held.booking.end > Date.now())) continue;
      const title = await this.#titleFor(errand, wish, all);
      await this.#send(errand, wish.date, bookingFor(errand, wish), wish, { title });
    }
  }

  /** An earlier mail's title is kept only with the booking that was made for it. */
  async #titleFor({ said }: Errand, { by, date }: Wish, all: readonly Held[]): Promise<string> {
    const own = said.find(({ statement }) => statement === by);
    if (own) return own.titles?.get(date) ?? own.title;
    const earlier = heldOn(by.date, all) ?? all.findLast((each) => each.date === by.date);
    return (earlier && (await this.#titleOf(earlier.booking))) ?? said[0]?.title ?? '';
  }

  async #titleOf({ values: { title } }: Booking): Promise<string | undefined> {
    return (await this.values.read([title])).get(title)?.title;
  }

  #send(errand: Errand, about: unknown, asked: Asked, wish?: Wish, personal?: Personal): Promise<Refusal | undefined> {
    const { key, digest, organiser, room } = errand;
    const source: Source = { key, sequence: wish?.by.sequence, stamp: wish?.by.stamp, date: wish?.date };
    const request = { ...asked, standing: organiser.standingAt(room.hotelId), source } as BookingRequest;
    return this.clerk.send([key, digest, room.id, asked.type, about], organiser.id, request, personal);
  }
}
