import { Injectable } from '@nestjs/common';
import type { Booking, BookingRequest, Personal, Refusal, Source } from '@roomlog/contracts';
import { isOpen } from '@roomlog/domain';
import { Problem } from '../http/problem.js';
import { PersonalValues } from '../replica/personal-values.js';
import { asSeries } from './as-series.js';
import { Clerk } from './clerk.js';
import { bookingFor, heldOn, isAt, isSettled, seriesAmong, type Errand } from './errand.js';
import { Meetings, type Held } from './meetings.js';
import type { Wish } from './wishes.js';

type Asked<Request = BookingRequest> = Request extends unknown ? Omit<Request, 'standing' | 'source'> : never;

/** It was refused by the rules, so it is kept although it is no longer wanted. */
interface Kept {
  readonly booking: Booking;
  readonly refusal: Refusal;
}

export interface Result {
  readonly held: readonly Held[];
  readonly kept: readonly Kept[];
}

const targetOf = ({ id, home, roomId }: Booking): { bookingId: string; roomId: string } => ({
  bookingId: id,
  roomId: home ?? roomId,
});

/** Brings a room's bookings into line with a meeting. Each step looks at what is there, so it can be cut short and begun again. */
@Injectable()
export class Booker {
  constructor(
    private readonly meetings: Meetings,
    private readonly values: PersonalValues,
    private readonly clerk: Clerk,
  ) {}

  /** @param before what the room holds for the meeting */
  async carryOut(errand: Errand, before: readonly Held[]): Promise<Result> {
    const kept: Kept[] = [];
    let held = before;
    if (await this.#reviseSeries(errand, held)) held = await this.#lookAgain(errand);
    if (await this.#reviseDates(errand, held, kept)) held = await this.#lookAgain(errand);
    if (await this.#bookSeries(errand, held)) held = await this.#lookAgain(errand);
    if (await this.#bookDates(errand, held)) held = await this.#lookAgain(errand);
    return { held, kept };
  }

  async #lookAgain({ key, room, heard }: Errand): Promise<Held[]> {
    const { notes, held } = await this.meetings.find(key);
    // To go on could undo what it has since done for a later mail.
    if (notes.length > heard) throw new Problem(503, 'overtaken', 'Another site has dealt with this mail.');
    return held.filter(({ roomId }) => roomId === room.id);
  }

  /** Does in one command what it can, and leaves the rest to be done date by date. Each step resolves to whether it acted. */
  async #reviseSeries(errand: Errand, all: readonly Held[]): Promise<boolean> {
    const held = seriesAmong(all, errand);
    const series = held[0]?.series;
    if (!series || !errand.renewsAll) return false;
    const target = { bookingId: series.id, roomId: series.roomId, scope: 'all', skipBlocked: true } as const;
    const staying = errand.wanted.filter(({ date }) => heldOn(date, held));
    const plan = asSeries(errand);
    if (!plan) {
      if (staying.length === 0) await this.#send(errand, series.id, { type: 'CancelBooking', ...target });
      return staying.length === 0;
    }
    const [{ start, end, by }] = plan.usual;
    const repeat = plan.repeatOn([...new Set([...plan.usual, ...staying])]);
    const change = { start, end, private: by.private ?? false, repeat };
    const request: Asked = { type: 'ChangeBooking', ...target, ...change, replaces: ['title'] };
    await this.#send(errand, series.id, request, plan.usual[0], { title: plan.said.title });
    return true;
  }

  /** A date that cannot follow its meeting is given up: the organiser's calendar no longer has it. */
  async #reviseDates(errand: Errand, all: readonly Held[], kept: Kept[]): Promise<boolean> {
    const due = all.filter((each) => isOpen(each.booking) && errand.renews(each.date) && !isSettled(each, errand));
    const wishFor = (held: Held): Wish | undefined =>
      heldOn(held.date, all) === held ? errand.wanted.find(({ date }) => date === held.date) : undefined;
    // Those that go may be in the way of those that move.
    for (const held of [...due.filter((each) => !wishFor(each)), ...due.filter(wishFor)]) {
      const { booking } = held;
      const wish = wishFor(held);
      if (wish && (await this.#change(errand, booking, wish, all))) continue;
      const refusal = await this.#send(errand, booking.id, { type: 'CancelBooking', ...targetOf(booking) });
      if (refusal) kept.push({ booking, refusal });
    }
    return due.length > 0;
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

  async #bookSeries(errand: Errand, all: readonly Held[]): Promise<boolean> {
    const plan = errand.renewsAll && seriesAmong(all, errand).length === 0 ? asSeries(errand) : undefined;
    const missing = plan?.usual.filter(({ date }) => !heldOn(date, all)) ?? [];
    const [first] = missing;
    if (!plan || !first) return false;
    const request = { ...bookingFor(errand, first), repeat: plan.repeatOn(missing), skipBlocked: true };
    await this.#send(errand, 'series', request, first, { title: plan.said.title });
    return true;
  }

  async #bookDates(errand: Errand, all: readonly Held[]): Promise<boolean> {
    const missing = errand.wanted.filter((wish) => {
      const booking = heldOn(wish.date, all)?.booking;
      return errand.renews(wish.date) && !(booking && (isAt(booking, wish) || booking.end > Date.now()));
    });
    for (const wish of missing) {
      const title = await this.#titleFor(errand, wish, all);
      await this.#send(errand, wish.date, bookingFor(errand, wish), wish, { title });
    }
    return missing.length > 0;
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
    const source: Source = { key, date: wish?.date };
    const request = { ...asked, standing: organiser.standingAt(room.hotelId), source } as BookingRequest;
    return this.clerk.send([key, digest, room.id, asked.type, about], organiser.id, request, personal);
  }
}
