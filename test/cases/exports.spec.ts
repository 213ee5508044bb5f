import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { exported, recordsIn, rowsIn } from '../api/exported.js';
import { eventsIn, unfolded } from '../api/feed-reader.js';
import { book } from '../api/hotel-chain.js';
import type { Agent } from '../system/site-handle.js';
import { inUtc, on, playOnBothLogs, YEAR } from './case-hotel.js';

playOnBothLogs((stage) => {
  async function bookings(agent: Agent, query: object, path = '/exports/bookings'): Promise<Buffer> {
    await stage.system.caughtUp();
    return exported(agent, path, query);
  }

  test('a CSV file survives awkward text', async () => {
    const { alder: roomId } = await stage.hotel();
    const { A } = stage.agents;
    await book(A, { roomId, title: 'Müller, "Q4" review', ...on('10-06', '10:00', '11:00') });
    await book(A, { roomId, title: '会議', note: 'One line\nand another', ...on('10-07', '10:00', '11:00') });
    await book(A, { roomId, title: '=2+3', ...on('10-08', '10:00', '11:00') });

    const file = await bookings(A, { roomId, from: `${YEAR}-10-06`, to: `${YEAR}-10-13` });

    expect(parse(file, { bom: true }).map((fields) => fields.length)).toEqual([22, 22, 22, 22]);
    expect(recordsIn(file)).toMatchObject([
      { Title: 'Müller, "Q4" review', Start: `${YEAR}-10-06 10:00` },
      { Title: '会議', Note: 'One line\nand another' },
      { Title: "'=2+3" },
    ]);
  });

  test('a calendar file is whole and on time', async () => {
    const { alder: roomId } = await stage.hotel();
    const { A } = stage.agents;
    for (const [title, day] of Object.entries({ One: '01-14', Two: '07-15', Three: '07-16' }))
      await book(A, { roomId, title, ...on(day, '09:30', '10:30') });

    const text = String(await bookings(A, { roomId, from: `${YEAR}-01-01`, to: `${YEAR + 1}-01-01`, format: 'ics' }));

    expect(text).toMatch(/^BEGIN:VCALENDAR\r\n([^\r\n]+\r\n)+$/);
    const events = eventsIn(text);
    expect(new Set(events.map(({ uid }) => uid)).size).toBe(3);
    expect(events.map(({ summary, start }) => [summary, inUtc(start.toISOString())])).toEqual([
      ['One', '01-14 08:30Z'],
      ['Two', '07-15 07:30Z'],
      ['Three', '07-16 07:30Z'],
    ]);
  });

  test.each(['csv', 'xlsx', 'ics'])('private on every surface: the export as %s', async (format) => {
    const { alder: roomId } = await stage.hotel();
    const { A, B } = stage.agents;
    const details = { title: 'Project Heron', note: 'severance terms', private: true };
    const { id } = await book(A, { roomId, ...on('04-09', '10:00', '12:00'), ...details });
    async function textFor(agent: Agent, query: object, path?: string): Promise<string> {
      const file = await bookings(agent, { format, ...query }, path);
      return format === 'xlsx' ? JSON.stringify(await rowsIn(file)) : unfolded(String(file));
    }

    for (const text of [await textFor(B, { roomId }), await textFor(B, {}, `/exports/bookings/${id}`)]) {
      expect(text).toContain('Taken');
      expect(text).not.toMatch(/Heron|severance|user-/);
    }
    for (const q of ['Heron', 'severance']) expect(await textFor(B, { roomId, q })).not.toContain(id);
    expect(await textFor(A, { roomId })).toMatch(/Project Heron[^]*severance terms/);
  });
});
