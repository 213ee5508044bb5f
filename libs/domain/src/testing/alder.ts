import type { HotelChanges, Request, RoomChanges } from '@roomlog/contracts';
import { occurrenceId } from '../booking/booking-id.js';
import { isOpen } from '../booking/status.js';
import { askingOf, Worksheet } from '../booking/worksheet.js';
import { Reading } from '../reservations/reading.js';
import { occurrencesOf } from '../series/series.js';
import { aChain, Chain, layout } from './chain.js';
import { bookingIn, resultOf } from './requests.js';

const clock = (instant: number) => new Date(instant).toISOString().slice(11, 16);

/** A chain, with short ways to ask about the room Alder. */
export class Alder extends Chain {
  get state() {
    return this.stateOf('alder');
  }

  get room() {
    return this.state.rooms.get('alder')!;
  }

  /** The rooms of Alder's partition, as the rules see them. */
  get sheet() {
    const context = { now: this.now, actor: 'ann', partition: this.state.partition, number: 0, value: '' };
    const ledger = new Reading(this.state, layout, new Map(), 'berlin');
    return new Worksheet(ledger, context, askingOf({ type: 'Tick', roomId: 'alder' }, context));
  }

  configure(changes: RoomChanges) {
    this.settle({ type: 'ChangeRoom', roomId: 'alder', changes });
  }

  booking(request: Request) {
    return bookingIn(this.ask(request));
  }

  result(request: Request, actor = 'ann') {
    return resultOf(this.submit(this.command(request, { actor })));
  }

  refusal(request: Request) {
    const { outcome } = this.ask(request);
    return outcome.status === 'refused' ? outcome.refusal : undefined;
  }

  read({ id }: { id: string }) {
    return this.state.bookings.get(id)!;
  }

  statuses(...bookings: { id: string }[]) {
    return bookings.map((booking) => this.read(booking).status);
  }

  tickAt(now: number) {
    this.now = now;
    this.ask({ type: 'Tick', roomId: 'alder' });
  }

  series(request: Request) {
    const { seriesId: id = '', roomId } = this.booking(request);
    const plan = () => this.state.series.get(id)!;
    const all = () => occurrencesOf(plan(), this.sheet.ledger);
    return {
      id,
      roomId,
      plan,
      all,
      nth: (number: number) => this.read({ id: occurrenceId(id, number) }),
      statuses: () => all().map(({ status }) => status),
      /** Of those that are open, in UTC, such as "5 10:00-11:00" for the fifth of a month. */
      times: () =>
        all()
          .filter(isOpen)
          .map(({ start, end }) => `${new Date(start).getUTCDate()} ${clock(start)}-${clock(end)}`),
    };
  }
}

/** Unless the hotel is given a zone, its clocks show UTC, as `may` does. 5 May is a Monday. */
export function givenAlder(room: RoomChanges = {}, hotel: HotelChanges = {}) {
  const alder = new Alder();
  aChain(undefined, alder);
  alder.settle({ type: 'ChangeHotel', hotelId: 'berlin', changes: { timeZone: 'UTC', ...hotel } });
  alder.configure(room);
  return alder;
}
