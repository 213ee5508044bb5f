import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { sheetField } from '@roomlog/contracts';
import type { Booking, BookingView, DaySheet, DaySheetQuery, Period, SheetField, SheetLine } from '@roomlog/contracts';
import { MINUTE, type Arrangement } from '@roomlog/domain';
import { BookingViews } from '../bookings/booking-views.js';
import { Lives, type Life } from '../bookings/past/lives.js';
import { DirectoryView } from '../directory/directory-view.js';
import type { Values } from '../replica/personal-values.js';
import { Positions } from '../replica/positions.js';
import { Replica } from '../replica/replica.js';
import { dayAt, formatTime } from '../time/hotel-time.js';
import { Printings } from './printings.js';
import { predecessorsOf } from './turn-rounds.js';

const EVERY_PLACE = { after: undefined, order: 'asc', limit: Infinity, withDrafts: false } as const;

const stateAt = (life: Life, position: readonly number[]): Booking | undefined =>
  life.findLast(({ partition, decision }) => decision.n <= (position[partition] ?? 0))?.event.booking;

function valueIn(view: BookingView, field: SheetField): unknown {
  if (field === 'time') return [view.start, view.end];
  return view[field === 'room' ? 'roomId' : field];
}

/** A hotel's work for a day. What has changed is read from the log, so a printing keeps only how far it went. */
@Injectable()
export class DaySheets {
  constructor(
    private readonly directory: DirectoryView,
    private readonly replica: Replica,
    private readonly positions: Positions,
    private readonly lives: Lives,
    private readonly views: BookingViews,
    private readonly printings: Printings,
  ) {}

  async of(query: DaySheetQuery): Promise<DaySheet> {
    const printing = await this.printings.lastOf(query);
    const position = [...this.replica.numbers];
    const zone = this.directory.zoneOf(query.hotelId);
    const day = dayAt(zone, query.date);
    const lives = await this.#livesAround(query.hotelId, day);
    const onSheetAt = (through: readonly number[]): Map<string, Booking> =>
      new Map(
        lives
          .flatMap((life) => stateAt(life, through) ?? [])
          .filter((booking) => this.#makesWork(booking, day))
          .map((booking) => [booking.id, booking]),
      );
    const now = onSheetAt(position);
    const then = printing && onSheetAt(printing.through);
    const values = await this.views.valuesOf([...now.values(), ...(then?.values() ?? [])]);
    const predecessors = predecessorsOf([...now.values()]);

    const lines = Array.from(new Map([...(then ?? []), ...now]).values(), (booking): SheetLine => {
      const line = {
        ...this.#workFor(booking, predecessors.get(booking.id), zone),
        booking: this.#viewOf(booking, values),
      };
      const old = then?.get(booking.id);
      if (!then || !old) return { ...line, change: then && 'new' };
      if (!now.has(booking.id)) return { ...line, change: 'gone' };
      const printed = this.#viewOf(old, values);
      const changed = sheetField.options.filter(
        (field) => !isDeepStrictEqual(valueIn(printed, field), valueIn(line.booking, field)),
      );
      return changed.length > 0 ? { ...line, change: 'changed', changed, printed } : line;
    });
    return {
      ...query,
      position: this.positions.format(position),
      at: formatTime(Date.now(), zone),
      printing: printing && this.printings.viewOf(printing),
      lines: lines.toSorted(
        (a, b) => Date.parse(a.setupFrom) - Date.parse(b.setupFrom) || a.booking.roomId.localeCompare(b.booking.roomId),
      ),
    };
  }

  /** It goes on paper, so the ID number stays masked. */
  #viewOf(booking: Booking, values: Values): BookingView {
    return this.views.viewAt(booking, values, 'all');
  }

  /** A set-up or a tear-down can lie on the day before or after its meeting. */
  async #livesAround(hotelId: string, { start, end }: Period): Promise<Life[]> {
    const rooms = this.directory.rooms(hotelId).filter(({ desk }) => !desk);
    const reach = rooms.map((room) => this.directory.rulesOf(room).reach);
    const window = {
      roomIds: new Set(rooms.map(({ id }) => id)),
      zone: this.directory.zoneOf(hotelId),
      start: start - reach.reduce((most, { teardown }) => Math.max(most, teardown), 0),
      end: end + reach.reduce((most, { setup }) => Math.max(most, setup), 0),
    };
    const lives = new Map<string, Life>();
    for await (const { id, life } of this.lives.within(window, EVERY_PLACE)) lives.set(id, life);
    return [...lives.values()];
  }

  #makesWork(booking: Booking, day: Period): boolean {
    const { setup, teardown } = this.#arrangementOf(booking);
    const { status, start, end } = booking;
    return (status === 'confirmed' || status === 'held') && start - setup < day.end && end + teardown > day.start;
  }

  #workFor(booking: Booking, before: Booking | undefined, zone: string): Omit<SheetLine, 'booking'> {
    const { setup, teardown } = this.#arrangementOf(booking);
    return {
      setupFrom: formatTime(booking.start - setup, zone),
      teardownUntil: formatTime(booking.end + teardown, zone),
      turnRound: before && {
        after: before.id,
        from: formatTime(before.end, zone),
        minutes: Math.floor((booking.start - before.end) / MINUTE),
        neededMinutes: (this.#arrangementOf(before).teardown + setup) / MINUTE,
        roomId: before.roomId,
        layout: before.layout,
      },
    };
  }

  #arrangementOf({ roomId, layout }: Booking): Arrangement {
    return this.directory.ruleBook.rulesIn(roomId).arranged(layout);
  }
}
