import type { Room } from '@roomlog/contracts';
import { DAY, MINUTE } from '@roomlog/domain';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CONFIRMED, NO_SHOW, type Mark } from './marks.js';
import { OpenTime } from './open-time.js';
import { Account, Reckoning } from './reckoning.js';
import { STRETCH, tallyIn, TallyWriter } from './tally.js';
import { WeekGrid } from './week-grid.js';

const STEP = 5 * MINUTE;
const ZONE = 'Asia/Kathmandu';
const EDGE = 1000 * STRETCH;
const room: Room = { id: 'alder', hotelId: 'h', name: 'Alder', typeId: 't', capacity: 10, retired: false };
const hourName = new Intl.DateTimeFormat('en-GB', { timeZone: ZONE, weekday: 'short', hour: '2-digit' });

const periods = fc
  .tuple(fc.integer({ min: -DAY / STEP, max: DAY / STEP }), fc.integer({ min: 1, max: DAY / STEP }))
  .map(([from, length]) => ({ start: EDGE + from * STEP, end: EDGE + (from + length) * STEP }));
const bookings = fc.array(
  fc.record({ period: periods, kind: fc.constantFrom(CONFIRMED, NO_SHOW), isUndone: fc.boolean() }),
);

test('sums are those of counting every five minutes, across the edge of a stretch and after a merge', () => {
  fc.assert(
    fc.property(periods, fc.array(periods, { maxLength: 3 }), bookings, (period, closed, all) => {
      const account = new Account(room, new OpenTime(period, closed));
      const [reckoning, booked, hours] = [new Reckoning(), new WeekGrid(period, ZONE), new Float64Array(7 * 24)];
      reckoning.open([account]);
      for (const stretch of [999, 1000]) {
        const [writer, merged] = [new TallyWriter('h', stretch), new TallyWriter('h', stretch)];
        for (const { period: own, kind, isUndone } of all) {
          const mark: Mark = { ...own, roomId: room.id, kind, weight: 1, layout: 0, attendees: 0, lead: -1 };
          if (own.end <= stretch * STRETCH || own.start >= (stretch + 1) * STRETCH) continue;
          writer.add({ ...mark, roomId: 'another' });
          if (isUndone) writer.add({ ...mark, weight: -1 });
          writer.add(mark);
        }
        merged.take(tallyIn(writer.row()));
        reckoning.add(tallyIn(merged.row()), stretch * STRETCH, { zone: ZONE, period, booked });
      }
      booked.addTo(hours);

      const standing = all.filter(({ isUndone }) => !isUndone);
      const starting = standing.filter(({ period: { start } }) => start >= period.start && start < period.end);
      const counted = { bookedMinutes: 0, usedMinutes: 0, openMinutes: 0 };
      const byHour = new Float64Array(7 * 24);
      for (let at = period.start; at < period.end; at += STEP) {
        const covers = ({ start, end }: typeof period) => start <= at && at < end;
        const [running, open] = [standing.filter((each) => covers(each.period)).length, Number(!closed.some(covers))];
        counted.bookedMinutes += 5 * running;
        counted.usedMinutes += 5 * running * open;
        counted.openMinutes += 5 * open;
        const [weekday = '', hour] = hourName.format(at).split(/,? /);
        byHour[24 * ('MonTueWedThuFriSatSun'.indexOf(weekday) / 3) + Number(hour)]! += running * STEP;
      }
      const noShows = starting.filter(({ kind }) => kind === NO_SHOW).length;
      expect(account.close()).toMatchObject({ ...counted, bookings: starting.length, noShows });
      expect(hours).toEqual(byHour);
    }),
    { seed: 11, numRuns: 100 },
  );
});
