import { FIGURES, LAYOUTS, type Figures, type Period, type Room } from '@roomlog/contracts';
import { MINUTE } from '@roomlog/domain';
import * as marks from './marks.js';
import type { OpenTime } from './open-time.js';
import * as tally from './tally.js';
import { hourOf, type WeekGrid } from './week-grid.js';

// In a bundle, each use of an import is a call, and these are used for every mark.
const { CANCELLED, CONFIRMED, NO_SHOW, REFUSED } = marks;
const { ATTENDEES, CONTINUES, END, FLAGS, LAYOUT_SHIFT, LEAD, ROOM, START, TAKES_BACK, WIDTH } = tally;

/** Where each band begins. */
export const LEAD_HOURS = [0, 1, 24, 7 * 24, 30 * 24, 90 * 24];
export const SEAT_BANDS = [1, 5, 13, 31, 101];

const NO_FIGURES = Object.fromEntries(FIGURES.map((figure) => [figure, 0])) as Figures;
export const noFigures = (): Figures => ({ ...NO_FIGURES });

/** What the hotels of one zone share. */
export interface Clock {
  readonly zone: string;
  readonly period: Period;
  readonly booked: WeekGrid;
}

/** One room's sums. Its times are in milliseconds until it is closed, so that what is taken back comes to exactly nothing. */
export class Account {
  readonly figures = noFigures();
  /** Of a hall. */
  readonly sections: Account[] = [];
  /** How many rooms it fills in the heat map. */
  readonly size: number;
  /** By a mark's layout. */
  readonly seats: number[];

  constructor(
    readonly room: Room,
    readonly open: OpenTime,
  ) {
    this.size = room.desk ? 0 : (room.sections?.length ?? 1);
    this.seats = [room.capacity, ...LAYOUTS.map((layout) => room.layouts?.[layout]?.capacity ?? room.capacity)];
  }

  close(): Figures {
    const { bookedMinutes, usedMinutes } = this.figures;
    const openMinutes = this.open.total / MINUTE;
    return { ...this.figures, bookedMinutes: bookedMinutes / MINUTE, usedMinutes: usedMinutes / MINUTE, openMinutes };
  }
}

/** Adds marks up. */
export class Reckoning {
  #accounts = new Map<string, Account>();
  readonly leadTimes = LEAD_HOURS.map(() => 0);
  /** By size, then by hour. */
  readonly turnedAway = SEAT_BANDS.map(() => new Float64Array(24));

  /** Those of one zone, whose tallies follow. */
  open(accounts: readonly Account[]): void {
    this.#accounts = new Map(accounts.map((account) => [account.room.id, account]));
    for (const { room, sections } of accounts)
      sections.push(...(room.sections ?? []).flatMap((id) => this.#accounts.get(id) ?? []));
  }

  /** @param first the start of its stretch */
  add({ rooms, numbers }: tally.Tally, first: number, { zone, period, booked }: Clock): void {
    const accounts = rooms.map((id) => this.#accounts.get(id));
    const { start: from, end: to } = period;
    for (let at = 0; at < numbers.length; at += WIDTH) {
      const account = accounts[numbers[at + ROOM] as number];
      const begins = first + (numbers[at + START] as number);
      const ends = first + (numbers[at + END] as number);
      const start = begins < from ? from : begins;
      const end = ends > to ? to : ends;
      if (!account || start >= end) continue;
      const flags = numbers[at + FLAGS] as number;
      const kind = flags & (TAKES_BACK - 1);
      const weight = flags & TAKES_BACK ? -1 : 1;
      const { figures, sections } = account;
      if (kind <= NO_SHOW) {
        figures.bookedMinutes += weight * (end - start);
        figures.usedMinutes += weight * account.open.between(start, end);
        // oxlint-disable-next-line unicorn/no-useless-length-check -- it saves an iterator for each mark
        if (sections.length > 0)
          for (const each of sections) each.figures.usedMinutes += weight * each.open.between(start, end);
        booked.add(start, end, weight * account.size);
      }
      if (begins < start || flags & CONTINUES) continue;
      if (kind <= CANCELLED) figures.bookings += weight;
      if (kind === NO_SHOW) figures.noShows += weight;
      else if (kind === CANCELLED) figures.cancellations += weight;
      else if (kind === REFUSED) this.#turnAway(account, hourOf(start, zone));
      const attendees = numbers[at + ATTENDEES] as number;
      if (kind === CONFIRMED && attendees > 0) {
        figures.attendees += weight * attendees;
        figures.seats += weight * (account.seats[flags >> LAYOUT_SHIFT] as number);
      }
      this.#noteLead(account, numbers[at + LEAD] as number);
    }
  }

  #noteLead({ figures, size }: Account, minutes: number): void {
    if (minutes < 0) return;
    figures.leadCount += 1;
    figures.leadMinutes += minutes;
    let band = LEAD_HOURS.length - 1;
    while (minutes < 60 * (LEAD_HOURS[band] as number)) band -= 1;
    if (size > 0) this.leadTimes[band]! += 1;
  }

  #turnAway({ figures, room }: Account, hour: number): void {
    figures.turnedAway += 1;
    const hours = this.turnedAway[SEAT_BANDS.findLastIndex((seats) => room.capacity >= seats)];
    if (hours && !room.desk) hours[hour]! += 1;
  }
}
