import { daySheet, type DaySheet } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { book, dayIn, take, type Chain } from '../hotel-chain.js';

const clock = (time: string) => time.slice(11, 16);

export function daySheets(chain: Chain) {
  const sheetOf = async ({ date }: { date: string }, agent = chain.admin) =>
    daySheet.parse((await agent.get('/day-sheet').query({ hotelId: 'berlin', date }).expect(200)).body);
  const print = ({ hotelId, date, position }: DaySheet) =>
    chain.admin.post('/day-sheet/printings').send({ hotelId, date, position }).expect(201);

  test('the sheet has set-ups, catering and turn-rounds, also from a section to its hall', async () => {
    const day = dayIn(400);
    const east = await chain.room({ teardownMinutes: 15 });
    const hall = await chain.room({ sections: [east], layouts: { banquet: { capacity: 80, setupMinutes: 90 } } });
    const first = await book(chain.admin, {
      roomId: east,
      ...day('09:00', '12:00'),
      catering: 'Tea at ten',
      customer: { name: 'Mei', idNumber: 'X0000000A' },
    });
    await book(chain.admin, { roomId: hall, ...day('14:00', '17:00'), layout: 'banquet', attendees: 60 });
    await book(chain.admin, { roomId: hall, ...dayIn(401)('00:30', '01:00'), layout: 'banquet' });
    await book(chain.admin, { roomId: await chain.room({ desk: true }), ...day('08:00', '18:00') });

    const { lines } = await sheetOf(day);

    expect(lines.map(({ setupFrom, teardownUntil }) => `${clock(setupFrom)} ${clock(teardownUntil)}`)).toEqual([
      '09:00 12:15',
      '12:30 17:00',
      '23:00 01:00',
    ]);
    expect(lines[0]?.booking).toMatchObject({ catering: 'Tea at ten', customer: { idNumber: '•••00A' } });
    expect(lines[1]).toMatchObject({
      booking: { attendees: 60 },
      turnRound: { after: first.id, minutes: 120, neededMinutes: 105 },
    });
    expect(lines.filter(({ change }) => change)).toEqual([]);
  });

  test('it marks what has changed since the sheet that was printed, at any site', async () => {
    const day = dayIn(410);
    const [roomId, other] = [await chain.room(), await chain.room()];
    const at = async (title: string, hour: number) =>
      (await book(chain.admin, { roomId, title, catering: 'Tea', ...day(`${hour}:00`, `${hour}:30`) })).id;
    const change = (id: string, fields: object) => chain.admin.patch(`/bookings/${id}`).send(fields).expect(200);
    const [same, fed, moved, off, away] = [
      await at('Same', 10),
      await at('Fed', 11),
      await at('Moved', 12),
      await at('Off', 13),
      await at('Away', 14),
    ];
    const printed = await sheetOf(day);
    await at('While printing', 15);
    await print(printed);

    await change(same, { catering: 'Tea', paid: true });
    await change(fed, { catering: 'Lunch', attendees: 9 });
    await change(moved, { roomId: other });
    await take(chain.admin, off, 'cancel');
    await change(away, dayIn(420)('14:00', '14:30'));
    await take(chain.admin, await at('Come and gone', 16), 'cancel');

    const sheet = await sheetOf(day, await chain.elsewhere());
    expect(
      sheet.lines.map(({ booking, change: how, changed }) =>
        [booking.title, how, changed].flat().filter(Boolean).join(),
      ),
    ).toEqual([
      'Same',
      'Fed,changed,attendees,catering',
      'Moved,changed,room',
      'Off,gone',
      'Away,gone',
      'While printing,new',
    ]);
    expect(sheet.lines[1]?.printed?.catering).toBe('Tea');
    await print(sheet);
    expect((await sheetOf(day)).lines.map((line) => line.change)).toEqual(Array(4).fill(undefined));
  });
}
