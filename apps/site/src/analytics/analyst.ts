import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { FIGURES, MAX_ANALYSED_DAYS, WEEKDAYS } from '@roomlog/contracts';
import type { Analytics, AnalyticsQuery, Figures, Hotel, Period, Room, RoomFigures } from '@roomlog/contracts';
import type { Page, UtilisationQuery } from '@roomlog/contracts';
import { DAY, MINUTE } from '@roomlog/domain';
import { closedSpansOf } from '../availability/closed-spans.js';
import { DirectoryView } from '../directory/directory-view.js';
import { pageById, sortedById } from '../http/paging.js';
import { invalid } from '../http/problem.js';
import { pacing } from '../overload/pacing.js';
import { parseTime } from '../time/hotel-time.js';
import { OpenTime } from './open-time.js';
import { Account, LEAD_HOURS, noFigures, Reckoning, SEAT_BANDS, type Clock } from './reckoning.js';
import { talliesOf } from './tally-file.js';
import { TallyIndex } from './tally-index.js';
import { WeekGrid } from './week-grid.js';

/** In one tally. */
const MANY_NUMBERS = 5000;

type Line = RoomFigures & Pick<Room, 'desk' | 'sections'>;

function sumOf(lines: readonly Figures[]): Figures {
  const sum = noFigures();
  for (const line of lines) for (const figure of FIGURES) sum[figure] += line[figure];
  return sum;
}

/** A hall's floor is its sections', and must not count twice. */
function totalOf(lines: readonly Line[]): Figures {
  const rooms = lines.filter(({ desk }) => !desk);
  const { openMinutes, usedMinutes } = sumOf(rooms.filter(({ sections }) => !sections));
  return { ...sumOf(rooms), openMinutes, usedMinutes };
}

function periodOf({ from, to }: AnalyticsQuery, zone: string): Period {
  const [start, end] = [parseTime(from, zone, 'from'), parseTime(to, zone, 'to')];
  if (end > start && end - start <= MAX_ANALYSED_DAYS * DAY) return { start, end };
  throw invalid({ field: 'to', message: `must be after "from", by ${MAX_ANALYSED_DAYS} days at most` });
}

/** Works the figures out from the tallies, by today's rooms and opening hours. Other requests get their turn as it goes. */
@Injectable()
export class Analyst {
  constructor(
    private readonly directory: DirectoryView,
    private readonly index: TallyIndex,
  ) {}

  /** A page of the rooms' lines. It adds up only the rooms that can be on it, and the halls that may fill them. */
  async pageOf(hotels: readonly Hotel[], query: UtilisationQuery): Promise<Page<RoomFigures>> {
    const rooms = sortedById(hotels.flatMap(({ id }) => this.directory.rooms(id)));
    // With one more, to tell whether there is a next page.
    const { items: sure, next: last } = pageById(rooms, { ...query, limit: query.limit + 1 }, isAlwaysListed);
    const reach = last ? rooms.slice(0, rooms.indexOf(sure.at(-1) as Room) + 1) : rooms;
    const { items: candidates } = pageById(reach, { ...query, limit: Infinity }, () => true);
    const [ids, hotelIds] = [
      new Set(candidates.map(({ id }) => id)),
      new Set(candidates.map(({ hotelId }) => hotelId)),
    ];
    for (const { timeZone } of hotels.slice(0, 1)) periodOf(query, timeZone);

    const figures = await this.of(
      hotels.filter(({ id }) => hotelIds.has(id)),
      query,
      ({ id, sections }) => ids.has(id) || sections !== undefined,
    );
    const lines = new Map(figures.rooms.map((line) => [line.roomId, line]));
    const { items, next } = pageById(candidates, query, ({ id }) => lines.has(id));
    return { items: items.flatMap(({ id }) => lines.get(id) ?? []), next };
  }

  async of(
    hotels: readonly Hotel[],
    query: AnalyticsQuery,
    counts: (room: Room) => boolean = () => true,
  ): Promise<Analytics> {
    const clocks = new Map<string, Clock & { rooms: number }>();
    for (const zone of new Set(hotels.map(({ timeZone }) => timeZone))) {
      const period = periodOf(query, zone);
      clocks.set(zone, { zone, period, booked: new WeekGrid(period, zone), rooms: 0 });
    }
    const file = await this.index.current();
    const [reckoning, openTimes, pace] = [new Reckoning(), new Map<string, OpenTime>(), pacing()];
    const byHotel = new Map<Hotel, Line[]>(hotels.map((hotel) => [hotel, []]));
    for (const clock of clocks.values()) {
      const inZone = hotels.filter(({ timeZone }) => timeZone === clock.zone);
      const accounts = new Map(inZone.map((hotel) => [hotel, [] as Account[]]));
      for (const [{ id }, own] of accounts) {
        for (const room of this.directory.rooms(id).filter(counts)) {
          own.push(new Account(room, this.#openTimeOf(room, clock, openTimes)));
          await pace();
        }
      }
      reckoning.open([...accounts.values()].flat());
      const hotelIds = inZone.map(({ id }) => id);
      for await (const [first, tally] of talliesOf(file, hotelIds, clock.period)) {
        reckoning.add(tally, first, clock);
        // A read needs several turns, and would wait out a whole one of ours for each.
        await (tally.numbers.length > MANY_NUMBERS ? nextTurn() : pace());
      }
      for (const [hotel, own] of accounts) {
        const lines = own.flatMap(lineOf);
        clock.rooms += lines.filter(({ desk, sections }) => !desk && !sections).length;
        byHotel.set(hotel, lines);
        await pace();
      }
    }

    const lines = [...byHotel.values()].flat();
    const types = [...this.directory.state.roomTypes.values()].flatMap(({ id, name }) => {
      const own = lines.filter(({ typeId }) => typeId === id);
      return own.length > 0 ? { id, name, ...sumOf(own) } : [];
    });
    return {
      total: totalOf(lines),
      hotels: Array.from(byHotel, ([{ id, name }, own]) => ({ id, name, ...totalOf(own) })),
      types,
      rooms: lines.map(({ desk: _desk, sections: _sections, ...figures }) => figures),
      hours: await hoursOf(clocks.values(), pace),
      leadTimes: LEAD_HOURS.map((fromHours, band) => ({ fromHours, bookings: reckoning.leadTimes[band] ?? 0 })),
      turnedAway: SEAT_BANDS.flatMap((fromSeats, band) =>
        Array.from(reckoning.turnedAway[band] ?? [], (refusals, hour) => ({ fromSeats, hour, refusals })),
      ),
    };
  }

  /** Most rooms keep the same hours. */
  #openTimeOf(room: Room, { zone, period }: Clock, known: Map<string, OpenTime>): OpenTime {
    const { ruleBook } = this.directory;
    const policies = [room.id, ...(room.sections ?? [])].map((id) => ruleBook.rulesIn(id).policy);
    const key = JSON.stringify([zone, policies[0]?.openingHours, policies.map(({ closures }) => closures)]);
    if (!known.has(key)) known.set(key, new OpenTime(period, closedSpansOf(ruleBook, room.id, period)));
    return known.get(key) as OpenTime;
  }
}

/** A room that is retired, or somebody's own desk, is left out unless it was asked for then. */
const isAlwaysListed = ({ retired, assignedTo }: Room): boolean => !retired && !assignedTo;

function lineOf(account: Account): Line | [] {
  const { id: roomId, name, hotelId, typeId, desk, sections } = account.room;
  const figures = account.close();
  const isIdle =
    figures.bookings + figures.bookedMinutes + figures.usedMinutes + figures.turnedAway + figures.leadCount === 0;
  return isIdle && !isAlwaysListed(account.room) ? [] : { roomId, name, hotelId, typeId, desk, sections, ...figures };
}

async function hoursOf(clocks: Iterable<Clock & { rooms: number }>, pace: () => unknown): Promise<Analytics['hours']> {
  const [booked, all] = [new Float64Array(7 * 24), new Float64Array(7 * 24)];
  for (const { zone, period, rooms, booked: grid } of clocks) {
    const whole = new WeekGrid(period, zone);
    whole.add(period.start, period.end, rooms);
    whole.addTo(all);
    grid.addTo(booked);
    await pace();
  }
  return WEEKDAYS.flatMap((weekday, day) =>
    Array.from({ length: 24 }, (_, hour) => {
      const minutesIn = (times: Float64Array): number => (times[24 * day + hour] ?? 0) / MINUTE;
      return { weekday, hour, bookedMinutes: minutesIn(booked), roomMinutes: minutesIn(all) };
    }),
  );
}
