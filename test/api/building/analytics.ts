import { analytics, type Analytics } from '@roomlog/contracts';
import { beforeAll, expect, test } from 'vitest';
import { askFor, book, pagesOf, problemOf, take, type Chain } from '../hotel-chain.js';

// Saturday to Monday. On the Sunday Berlin's clocks skip from 02:00 to 03:00.
const on = (day: string) => (time: string) => `2431-${day}T${time}`;
const [FRI, SAT, SUN, MON, TUE] = [on('03-28'), on('03-29'), on('03-30'), on('03-31'), on('04-01')];
const query = { hotelId: 'counted', from: SAT('00:00'), to: TUE('00:00') };

/** Every figure here is worked out on paper, from the calendar in `beforeAll`. */
export function figures(chain: Chain) {
  let report: Analytics;

  beforeAll(async () => {
    const { admin, system } = chain;
    await admin.post('/room-types').send({ id: 'hall', name: '=Hall' }).expect(201);
    const solo = {
      id: 'solo',
      capacity: 4,
      setupMinutes: 15,
      policy: { closures: [{ name: 'Paint', start: MON('08:00'), end: MON('13:00') }] },
    };
    await system.addHotel(
      'counted',
      [{ id: 'east', capacity: 10 }, { id: 'west', capacity: 10 }, solo],
      'Europe/Berlin',
    );
    await chain.room({
      id: 'both',
      hotelId: 'counted',
      typeId: 'hall',
      capacity: 30,
      sections: ['east', 'west'],
      layouts: { theatre: { capacity: 40 } },
    });
    const openingHours = [
      { days: ['sat', 'sun'], from: '00:00', to: '12:00' },
      { days: ['mon'], from: '08:00', to: '18:00' },
    ];
    await admin.patch('/hotels/counted').send({ policy: { openingHours } }).expect(200);
    const meeting = (roomId: string, start: string, end: string, more = {}) => ({
      roomId,
      start,
      end,
      overrideReason: 'Agreed',
      ...more,
    });

    await book(admin, meeting('both', SUN('01:00'), SUN('04:00'), { layout: 'theatre', attendees: 20 }));
    await book(admin, meeting('east', SAT('10:00'), SAT('14:00'), { attendees: 5 }));
    await book(admin, meeting('west', FRI('23:00'), SAT('01:00')));
    await book(admin, meeting('solo', MON('17:00'), TUE('01:00')));
    const off = await book(admin, meeting('west', MON('09:00'), MON('10:00'), { attendees: 9 }));
    const moved = await book(admin, meeting('solo', MON('14:00'), MON('15:00'), { attendees: 4 }));
    // So that the changes have to take back what is tallied already.
    await chain.otherSite.admin.get('/analytics').query(query).expect(200);
    await take(admin, off.id, 'cancel');
    await admin
      .patch(`/bookings/${moved.id}`)
      .send(meeting('east', MON('15:00'), MON('16:30')))
      .expect(200);
    await askFor(admin, meeting('west', SUN('03:00'), SUN('03:30'))).expect(409);
    await askFor(admin, meeting('both', SAT('11:00'), SAT('12:00'))).expect(409);
    report = analytics.parse((await (await chain.elsewhere()).get('/analytics').query(query).expect(200)).body);
  });

  test('rooms: the Sunday is open for eleven hours, and a hall uses its sections', async () => {
    expect(
      report.rooms.map(({ roomId, bookedMinutes, usedMinutes, openMinutes }) => [
        roomId,
        bookedMinutes,
        usedMinutes,
        openMinutes,
      ]),
    ).toEqual([
      ['both', 120, 120, 720 + 660 + 600],
      ['east', 240 + 90, 120 + 120 + 90, 1980],
      ['solo', 420, 60, 1980 - 300],
      ['west', 60, 120 + 60, 1980],
    ]);
    expect(await pagesOf(chain.admin, '/analytics/utilisation', { ...query, limit: 3 })).toEqual(report.rooms);
  });

  test('the hotel counts the hall once, and a type its own rooms', () => {
    const counts = {
      bookings: 5,
      cancellations: 1,
      noShows: 0,
      attendees: 20 + 5 + 4,
      seats: 40 + 10 + 10,
      turnedAway: 2,
      leadCount: 5,
    };
    expect(report.total).toMatchObject({ bookedMinutes: 930, usedMinutes: 570, openMinutes: 5640, ...counts });
    expect(report.hotels).toMatchObject([report.total]);
    expect(report.types).toMatchObject([
      { id: 'meeting', usedMinutes: 570, openMinutes: 5640 },
      { id: 'hall', usedMinutes: 120, openMinutes: 1980 },
    ]);
    expect(report.leadTimes.map(({ bookings }) => bookings)).toEqual([0, 0, 0, 0, 0, 5]);
  });

  test("the heat map goes by the hotel's clocks", () => {
    const busy = report.hours
      .filter(({ bookedMinutes }) => bookedMinutes > 0)
      .map(({ weekday, hour, bookedMinutes }) => `${weekday} ${hour}: ${bookedMinutes}`);
    expect(busy).toEqual([
      'mon 15: 60',
      'mon 16: 30',
      ...[17, 18, 19, 20, 21, 22, 23].map((hour) => `mon ${hour}: 60`),
      ...[0, 10, 11, 12, 13].map((hour) => `sat ${hour}: 60`),
      'sun 1: 120',
      'sun 3: 120',
    ]);
    expect(
      report.hours
        .filter(({ weekday }) => weekday === 'sun')
        .slice(1, 4)
        .map(({ roomMinutes }) => roomMinutes),
    ).toEqual([180, 0, 180]);
  });

  test('refusals are demand, by size and hour', () => {
    expect(report.turnedAway.filter(({ refusals }) => refusals > 0)).toEqual([
      { fromSeats: 5, hour: 3, refusals: 1 },
      { fromSeats: 13, hour: 11, refusals: 1 },
    ]);
  });

  test('a table comes as CSV, with names as text, and a period has its limits', async () => {
    const { text } = await chain.admin
      .get('/exports/analytics')
      .query({ ...query, table: 'types' })
      .expect(200);

    expect(text.split('\r\n')[2]).toMatch(/^"?'=Hall"?,120,1980,120,6,1,0,0,20,40,50,\d+,1$/);
    for (const to of [query.from, '2440-01-01'])
      expect(await problemOf(chain.admin.get('/analytics').query({ ...query, to }))).toBe('400 invalid-request');
  });
}
