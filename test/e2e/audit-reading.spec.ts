import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import type { BookingView, Decision } from '@roomlog/contracts';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { writeAnalystFile } from '../../apps/cli/src/audit/analyst-file.js';
import { follow } from '../../apps/cli/src/audit/follow.js';
import { replay, type ReplayOptions } from '../../apps/cli/src/audit/replay.js';
import { connectTo } from '../../libs/sqlite/src/connection.js';
import { bothLogs } from '../system/deployments.js';
import { spreadHotel } from '../system/spread-hotel.js';
import { startSystem, type System } from '../system/start-system.js';
import { hours } from '../system/times.js';

class Screen extends Writable {
  text = '';

  override _write(chunk: Buffer, _: string, done: () => void) {
    this.text += chunk.toString();
    done();
  }

  get lines() {
    return this.text.split('\n').filter(Boolean);
  }
}

type Line = { position: string; id: string; events: { type: string; booking?: { id: string; version: number } }[] };

describe.each(bothLogs)('$name', ({ options, skip }) => {
  describe.skipIf(skip)('reading the history', () => {
    let system: System;
    let rooms: Record<'a' | 'b' | 'c', string>;
    let [clerkId, eventId, seriesId] = ['', '', ''];

    beforeAll(async () => {
      system = await startSystem({ ...options, partitions: 3 });
      rooms = await spreadHotel(system, { a: {}, b: {}, c: {} });
      const { id, agent } = await system.addUser({ role: 'desk' });
      const parts = [rooms.a, rooms.b].map((roomId) => ({ roomId, ...hours(9, 10) }));
      const summit = { title: 'Summit', customer: { name: 'Philippa Quarrender' }, parts };
      [clerkId, eventId] = [id, (await agent.post('/events').send(summit).expect(201)).body.id];
      await system.admin
        .post('/bookings')
        .send({ ...parts[1], title: 'Rival' })
        .expect(409);
      await agent.patch(`/bookings/${eventId}-2`).send({ roomId: rooms.c, title: 'Lunch' }).expect(200);
      const daily = { ...parts[1], title: 'Daily', rrule: 'FREQ=DAILY;COUNT=3' };
      seriesId = ((await agent.post('/bookings').send(daily).expect(201)).body as BookingView).seriesId!;
    });
    afterAll(() => system?.[Symbol.asyncDispose]());

    async function replayed(flags: ReplayOptions) {
      const screen = new Screen();
      await replay(system.log, flags, screen);
      return screen;
    }

    async function followed(after?: string) {
      const screen = new Screen();
      await follow(system.log, { after, once: true }, screen);
      return screen.lines.map((line) => JSON.parse(line) as Line);
    }

    async function query(file: string, sql: string) {
      const connection = await connectTo(file, { entities: [], migrations: [], busyTimeout: 0 });
      return connection.query<Record<string, unknown>[]>(sql).finally(() => connection.destroy());
    }

    test('the table gives the winner, and before and after', async () => {
      const [, clash, ...rest] = (await replayed({ outcome: 'refused', room: rooms.b, kind: 'bookings' })).lines;
      const { text } = await replayed({ booking: `${eventId}-2`, user: clerkId, outcome: 'accepted' });

      expect(rest).toEqual([]);
      expect(clash).toMatch(
        new RegExp(`beaten by RoomBooked ${eventId}-2 of ${clerkId} at site-1 .*, \\d+ ms earlier`),
      );
      expect(text).toContain(`roomId: ${rooms.b} → ${rooms.c}, title changed`);
    });

    test("the CSV has the API's entries, without anything personal", async () => {
      const hotelId = (await system.admin.get(`/rooms/${rooms.a}`)).body.hotelId;
      const fromApi = await system.admin.get('/audit/export').query({ hotelId }).expect(200);
      const { text } = await replayed({ csv: true, hotel: hotelId });
      const essence = (csv: string) =>
        parse<Record<string, string>>(csv, { columns: true, bom: true })
          .map((row) => [row.partition, row.decision, row.id, row.actorId, row.beatenBy, row.byMilliseconds].join())
          .sort();

      expect(essence(text)).toEqual(essence(fromApi.text));
      expect([fromApi.text, text].map((csv) => /Summit|Quarrender|Name of/.test(csv))).toEqual([true, false]);
    });

    test("an analyst's file holds all of a commit or none, at every moment", async () => {
      const isOfEvent = ({ command, settles }: Decision) => (settles?.[0] ?? { command }).command?.actor === clerkId;
      const moments = (await system.decisions()).filter(isOfEvent).map(({ at }) => at);
      const seen = new Set<string>();
      for (const until of new Set([Math.min(...moments) - 1, ...moments.toSorted((a, b) => a - b)])) {
        const file = join(system.folder, `at-${until}.sqlite`);
        await writeAnalystFile(system.log, file, until);
        seen.add(
          (await query(file, 'SELECT room_id FROM bookings ORDER BY series_id, id')).map((row) => row.room_id).join(),
        );
      }

      const { a, b, c } = rooms;
      expect([...seen]).toEqual(['', [a, b].join(), [a, c].join(), [a, c, b, b, b].join()]);
    });

    test('that file has plain tables and nothing personal, and never takes the place of another', async () => {
      const file = join(system.folder, 'now.sqlite');
      await writeAnalystFile(system.log, file);
      const bytes = await readFile(file, 'latin1');

      await expect(writeAnalystFile(system.log, file, 0)).rejects.toThrow('exists already');
      await expect(writeAnalystFile(system.log, join(file, 'no', 'x'), 0)).rejects.toThrow(
        'cannot write to the folder',
      );
      expect(await readFile(file, 'latin1')).toBe(bytes);
      expect((await readdir(system.folder)).filter((name) => /^(now|\.roomlog)/.test(name))).toEqual(['now.sqlite']);
      expect(bytes).not.toMatch(/Summit|Quarrender|Name of|argon2/);
      expect(
        await query(
          file,
          `SELECT rooms.id, hotels.time_zone, users.roles, bookings.minutes FROM requests refused
           JOIN steps ON steps.booking_id = refused.beaten_by AND steps.version = 1
           JOIN requests won ON won.id = steps.request_id JOIN users ON users.id = won.actor
           JOIN bookings ON bookings.id = steps.booking_id JOIN rooms ON rooms.id = steps.room_id
           JOIN hotels ON hotels.id = rooms.hotel_id`,
        ),
      ).toEqual([{ id: rooms.b, time_zone: expect.any(String), roles: '[{"role":"desk"}]', minutes: 60 }]);
    });

    test('follow gives accepted events in causal order, and goes on from any line', async () => {
      const lines = await followed();
      const steps = lines.flatMap(({ events }) =>
        events.flatMap(({ booking }) => (booking ? `${booking.id} v${booking.version}` : [])),
      );

      const dates = [1, 2, 3].map((number) => `${seriesId}-${number} v1`);
      expect(steps).toEqual([`${eventId}-1 v1`, `${eventId}-2 v1`, `${eventId}-2 v2`, ...dates]);
      for (const index of [0, lines.length - 3, lines.length - 1])
        expect(await followed(lines[index]!.position)).toEqual(lines.slice(index + 1));
      await expect(followed('another.1.1.1')).rejects.toThrow('another log');
      await expect(followed('17')).rejects.toThrow('exactly as it was printed');
      await expect(followed(`${lines[0]!.position}999999`)).rejects.toThrow('beyond the end');
    });

    test('follow waits for what comes', async () => {
      const [screen, stop] = [new Screen(), new AbortController()];
      // As the command does, beside the process that writes.
      const open = () => system.openLog({ readOnly: true });
      const [log, reopen] = [await open(), options.log === 'kafka' ? undefined : open];
      const after = (await followed()).at(-1)!.position;
      const following = follow(log, { after, reopen, signal: stop.signal }, screen).finally(() => log.close());
      for (const [count, roomId] of [rooms.a, rooms.c].entries()) {
        const { body } = await system.admin
          .post('/bookings')
          .send({ roomId, ...hours(14, 15), title: 'New' })
          .expect(201);
        await expect.poll(() => screen.lines[count], { timeout: 20_000 }).toContain(body.id);
      }
      stop.abort();
      await following;
      expect(screen.lines).toHaveLength(2);
    });
  });
});
