import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { allocation, type Allocation } from '@roomlog/contracts';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { peakOf, range } from '../../libs/allocation/src/testing/conferences.js';
import { finalAnswer } from '../system/final-answer.js';
import type { Agent } from '../system/site-handle.js';
import { at } from '../system/times.js';
import { book, dayIn, onBothLogs, problemOf } from './hotel-chain.js';
import { ownHotel } from './own-hotel.js';

const folder = process.env.ROOMLOG_TEST_DATA;
const NO_DATA = 'ROOMLOG_TEST_DATA must name a folder with schedules/fosdem-2025.csv';
if (!folder && process.env.CI !== 'true') console.warn(`SKIPPED: allocating through the API. ${NO_DATA}.`);

const day = dayIn(10);
const [nine, ten, eleven] = [day('09:00', '10:00'), day('10:00', '11:00'), day('11:00', '12:00')];

async function allocated(agent: Agent, conference: object): Promise<Allocation> {
  const { status, body } = await agent.post('/allocations').send(conference);
  expect(status, JSON.stringify(body)).toBe(200);
  return allocation.parse(body);
}

const placesOf = ({ parts }: Allocation) =>
  parts.map(({ title, roomId, start }) => [title, roomId, start.slice(11, 16)]);
const bookAll = (agent: Agent, { parts }: Allocation) => agent.post('/events').send({ title: 'Conference', parts });

onBothLogs((chain) => {
  test('FOSDEM 2025 goes into as many rooms as its peak, and is booked as one event', async (context) => {
    if (!folder && process.env.CI === 'true') throw new Error(NO_DATA);
    if (!folder) return context.skip(NO_DATA);
    const text = await readFile(join(folder, 'schedules', 'fosdem-2025.csv'), 'utf8');
    const rows = parse<Record<'start' | 'end' | 'title', string>>(text, { columns: true });
    const ahead = (time: string) => Date.parse(time) - Date.parse('2025-02-01') + Date.parse(at(30, 0));
    const periods = rows.map(({ start, end }) => ({ start: ahead(start), end: ahead(end) }));
    const sessions = periods.map(({ start, end }, index) => ({
      title: rows[index]?.title,
      start: new Date(start),
      end: new Date(end),
    }));
    const peak = peakOf(periods);
    const { hotelId } = await ownHotel(chain, Object.fromEntries(range(peak + 10).map((index) => [`r${index}`, {}])));

    const plan = await allocated(await chain.elsewhere(), { hotelId, sessions });

    expect(plan).toMatchObject({ unplaced: [], roomsUsed: peak });
    expect((await finalAnswer(chain.system.sites[0], bookAll(chain.admin, plan))).status).toBe(201);
    await chain.system.caughtUp();
    const booked = await chain.otherSite.list('/bookings', { hotelId });
    expect(booked).toHaveLength(1105);
    expect(new Set(booked.map(({ roomId }) => roomId)).size).toBe(peak);
    expect(new Set(booked.map(({ eventId }) => eventId)).size).toBe(1);
  });

  test('sessions go around bookings, drafts, buffers, closures, halls and rooms that need approval', async () => {
    const closures = [{ name: 'Painting', ...nine }];
    const { hotelId, a, b, ab, oak } = await ownHotel(chain, {
      a: { teardownMinutes: 10 },
      b: { policy: { closures } },
      ab: { sections: ['a', 'b'], capacity: 100, layouts: { theatre: { capacity: 200 } } },
      oak: { amenities: ['Piano'] },
      vip: { capacity: 5, policy: { approval: true } },
    });
    const { agent } = await chain.user('desk', hotelId);
    await book(agent, { roomId: a, ...day('08:00', '09:00') });
    await agent.put(`/rooms/${oak}/draft`).send(nine).expect(200);
    const sessions = [
      { title: 'Keynote', size: 150, layout: 'theatre', slots: [nine, ten] },
      { title: 'Recital', amenities: ['piano'], slots: [dayIn(-3)('09:00', '10:00'), nine, eleven] },
      { title: 'Workshop', size: 5, ...eleven },
      { title: 'Breakfast', size: 5, ...nine },
    ];

    const plan = await allocated(agent, { hotelId, sessions });

    expect(placesOf(plan)).toEqual([
      ['Keynote', ab, '10:00'],
      ['Recital', oak, '11:00'],
      ['Workshop', expect.toBeOneOf([a, b, ab]), '11:00'],
    ]);
    expect(plan.unplaced).toMatchObject([{ session: 3, title: 'Breakfast', code: 'no-room-free' }]);
    expect((await bookAll(agent, plan).expect(201)).body.parts[0]).toMatchObject({ layout: 'theatre', attendees: 150 });
  });

  test('speakers, pairs and equipment keep sessions apart, and what is left over is explained', async () => {
    const { hotelId, oak, elm, ash } = await ownHotel(chain, { oak: { amenities: ['Piano'] }, elm: {}, ash: {} });
    const equipment = [{ id: 'projector', count: 1 }];
    const stock = [{ id: 'projector', name: 'Projector', count: 1 }];
    await chain.admin.patch(`/hotels/${hotelId}`).send({ equipment: stock }).expect(200);
    await book(chain.admin, { roomId: ash, ...nine, equipment, title: 'Secret', private: true });
    const sessions = [
      { title: 'Opening', ...nine, people: ['Ada'], amenities: ['Piano'] },
      { title: 'Slides', equipment },
      { title: 'Panel', slots: [nine, eleven] },
      { title: 'Encore', ...nine, people: ['ada'], amenities: ['Piano'] },
      { title: 'Film', ...nine, equipment },
      { title: 'Concert', ...nine, amenities: ['Piano'] },
      { title: 'Gala', size: 300, layout: 'banquet' },
    ];
    const apart = [[0, 2]];

    const plan = await allocated(chain.admin, { hotelId, roomIds: [oak, elm], slots: [nine, ten], sessions, apart });

    expect(placesOf(plan).map(([title, , start]) => `${title} ${start}`)).toEqual([
      'Opening 09:00',
      'Slides 10:00',
      'Panel 11:00',
    ]);
    expect(plan.unplaced.map(({ title, code, detail }) => `${title}, ${code}: ${detail}`)).toEqual([
      'Encore, must-not-coincide: At its time, it would coincide with a session that it must be kept apart from: "Opening".',
      'Film, equipment-runs-out: At its time, the hotel has not enough of "Projector" free.',
      'Concert, rooms-taken: At its time, the free rooms that suit it have gone to other sessions, such as "Opening".',
      'Gala, no-room-suits: No room has 300 seats and the banquet layout.',
    ]);
    await bookAll(chain.admin, plan).expect(201);
    expect(await problemOf(bookAll(await chain.elsewhere(), plan))).toBe('409 room-taken');
  });

  test('it is for the staff of the hotel', async () => {
    const conference = { hotelId: 'berlin', sessions: [{ title: 'Talk', ...nine }] };

    for (const { agent } of [await chain.user('member'), await chain.user('desk', 'tokyo')])
      expect(await problemOf(agent.post('/allocations').send(conference))).toBe('403 forbidden');
  });

  const minute = (count: number) => ({ start: at(10, count / 60), end: at(10, (count + 1) / 60) });
  const sizes = range(1500).map((size) => ({ title: 'Talk', size: size + 1 }));
  test.each([
    ['no time', { sessions: [{ title: 'Talk' }] }, 'sessions.0'],
    ['half a time', { slots: [ten], sessions: [{ title: 'Talk', start: nine.start }] }, 'sessions.0'],
    ['a time and slots', { sessions: [{ title: 'Talk', ...nine, slots: [ten] }] }, 'sessions.0'],
    ['an empty slot', { slots: [ten, day('09:00', '09:00')] }, 'slots.1.end'],
    ['an unreadable time', { sessions: [{ title: 'Talk', ...nine, end: 'noon' }] }, 'sessions.0.end'],
    ['a pair with a stranger', { apart: [[0, 1]] }, 'apart.0'],
    ['a session apart from itself', { apart: [[0, 0]] }, 'apart.0'],
    ["another hotel's room", { roomIds: ['fuji'] }, 'roomIds'],
  ])('a conference with %s is refused', async (_, fields, field) => {
    const conference = { hotelId: 'berlin', sessions: [{ title: 'Talk', ...nine }], ...fields };

    const { body } = await chain.admin.post('/allocations').send(conference).expect(400);

    expect(body.errors).toMatchObject([{ field }]);
  });

  test('too many combinations are refused, and a hotel without rooms places nothing', async () => {
    const { hotelId } = await ownHotel(chain, Object.fromEntries(range(17).map((index) => [`r${index}`, {}])));
    const huge = { hotelId, slots: range(200).map(minute), sessions: sizes };
    const empty = { hotelId: (await ownHotel(chain, {})).hotelId, sessions: [{ title: 'Talk', ...nine }] };

    expect(await problemOf(chain.admin.post('/allocations').send(huge))).toBe('422 too-much-to-plan');
    expect((await allocated(chain.admin, empty)).unplaced).toMatchObject([{ detail: 'No room is in service.' }]);
  });
});
