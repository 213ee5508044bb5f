import { expect, test } from 'vitest';
import { seeded } from '../../libs/allocation/src/seeded.js';
import { askFor, dayIn, listed, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain({ sites: 1 });

const ROOMS = [
  { id: 'a' },
  { id: 'b' },
  { id: 'buffered', setupMinutes: 30, teardownMinutes: 90 },
  { id: 'brief', policy: { longestMinutes: 60 } },
  { id: 'ab', sections: ['a', 'b'] },
];
const STEP = 30 * 60_000;

// A search reads a copy of the diaries by UTC day, so these lie around one midnight.
test('a search finds just the rooms that can then be booked, as bookings come, move and go', async () => {
  await chain.system.addHotel('lisbon', ROOMS.slice(0, -1), 'Europe/Lisbon');
  const hall = { ...ROOMS.at(-1), hotelId: 'lisbon', name: 'Hall', typeId: 'meeting', capacity: 20 };
  await chain.admin.post('/rooms').send(hall).expect(201);
  const { agent } = await chain.user('desk', 'lisbon');
  const random = seeded(7);
  const below = (count: number) => Math.floor(random() * count);
  const midnight = Date.parse(dayIn(20).date);
  const anyPeriod = () => {
    const start = midnight + (below(24) - 12) * STEP;
    return { start: new Date(start).toISOString(), end: new Date(start + (1 + below(4)) * STEP).toISOString() };
  };
  const booked: string[] = [];
  const seen = new Set<boolean>();

  for (let turn = 0; turn < 120; turn++) {
    const [period, roomId] = [anyPeriod(), ROOMS[below(ROOMS.length)]?.id];
    const isFound = (await listed(agent, '/availability', { hotelId: 'lisbon', ...period })).includes(roomId ?? '');
    const { status, body } = await askFor(agent, { roomId, ...period });
    expect(status === 201, `${roomId} from ${period.start} to ${period.end}`).toBe(isFound);
    seen.add(isFound);
    if (isFound) booked.push(body.id);
    if (booked.length > 5) await agent.delete(`/bookings/${booked.shift()}`).expect(200);
    else if (turn % 3 === 0 && booked[0]) await agent.patch(`/bookings/${booked[0]}`).send(anyPeriod());
  }
  expect(seen.size).toBe(2);
});

test('a search shows a room as it is now', async () => {
  const search = async () =>
    (await chain.admin.get('/availability').query({ hotelId: 'tokyo', ...dayIn(20)('09:00', '10:00') })).body;
  await search();
  const { body: room } = await chain.admin.patch('/rooms/fuji').send({ name: '富士の間' }).expect(200);

  expect(await search()).toEqual({ items: [room], next: null });
});
