import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BookingView, ProblemView } from '@roomlog/contracts';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { bothLogs } from '../system/deployments.js';
import { finalAnswer } from '../system/final-answer.js';
import { startSystem } from '../system/start-system.js';
import { byId } from '../system/traffic.js';

const folder = process.env.ROOMLOG_TEST_DATA;
const NO_DATA = 'ROOMLOG_TEST_DATA must name a folder with schedules/36c3.csv and schedules/expected.json';

interface Expected {
  accepted: number;
  acceptedPerRoom: Record<string, number>;
  refusedEvents: { row: number; clashesWith: { row: number }[] }[];
  skippedEvents: { row: number }[];
}

async function readSchedule(from: string) {
  const read = (name: string) => readFile(join(from, 'schedules', name), 'utf8');
  const rows = parse<Record<'room' | 'start' | 'end' | 'title', string>>(await read('36c3.csv'), { columns: true });
  const { files } = JSON.parse(await read('expected.json')) as { files: { '36c3.csv': Expected } };
  return { rows: rows.map((row) => ({ ...row, room: row.room.trim() })), expected: files['36c3.csv'] };
}

if (!folder && process.env.CI !== 'true') console.warn(`SKIPPED: the real schedule. ${NO_DATA}.`);

describe.each(bothLogs)('$name', ({ options, skip }) => {
  test.skipIf(skip)('the schedule of 36C3 is booked as expected', { timeout: 240_000 }, async (context) => {
    if (!folder && process.env.CI === 'true') throw new Error(NO_DATA);
    if (!folder) return context.skip(NO_DATA);
    const { rows, expected } = await readSchedule(folder);
    const names = [...new Set(rows.map(({ room }) => room))];
    const idOf = (name: string) => `room-${names.indexOf(name)}`;
    await using system = await startSystem({ ...options, sites: 3 });
    await system.addHotel(
      'leipzig',
      names.map((name) => ({ id: idOf(name), name })),
      'Europe/Berlin',
    );

    const accepted = new Map<number, BookingView>();
    const refused = new Map<number, ProblemView>();
    for (const [index, { room, ...booking }] of rows.entries()) {
      const site = system.sites[index % 3] ?? system.sites[0];
      const request = site.admin.post('/bookings').send({ roomId: idOf(room), ...booking });
      const { status, body } = await finalAnswer(site, request);
      if (status === 201) accepted.set(index + 1, body as BookingView);
      else refused.set(index + 1, body as ProblemView);
    }

    expect(new Map([...refused].map(([row, { status, code }]) => [row, `${status} ${code}`]))).toEqual(
      new Map([
        ...expected.refusedEvents.map(({ row }) => [row, '409 room-taken'] as const),
        ...expected.skippedEvents.map(({ row }) => [row, '422 empty-period'] as const),
      ]),
    );
    for (const { row, clashesWith } of expected.refusedEvents) {
      const winners = clashesWith.map((winner) => accepted.get(winner.row)?.id);
      expect(winners, `row ${row}`).toContain(refused.get(row)?.clash?.bookingId);
    }
    expect(accepted.size).toBe(expected.accepted);
    const perRoom: Record<string, number> = {};
    for (const [row, booking] of accepted) {
      const { room = '', start, end, title } = rows[row - 1] ?? {};
      expect(booking).toMatchObject({ roomId: idOf(room), start, end, title: title?.trim() });
      perRoom[room] = (perRoom[room] ?? 0) + 1;
    }
    expect(perRoom).toEqual(expected.acceptedPerRoom);

    await system.caughtUp();
    for (const site of system.sites) expect(byId(await site.list('/bookings'))).toEqual(byId([...accepted.values()]));
    const verify = await system.roomlog('audit', 'verify');
    expect(verify).toMatchObject({ code: 0, stdout: expect.stringContaining('The history is intact') });
  });
});
