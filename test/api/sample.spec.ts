import type { Contest, RoomView } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { startSystem } from '../system/start-system.js';
import { book, problemOf } from './hotel-chain.js';

test("the chain's admin loads the sample once, with amenities and a picture for every room", async () => {
  await using system = await startSystem({ sites: 1, partitions: 2 });
  await (await system.addUser({ role: 'manager' })).agent.post('/sample').expect(403);

  await system.admin.post('/sample').expect(201);

  const rooms = await system.sites[0].list<RoomView>('/rooms');
  expect(rooms).toHaveLength(44);
  expect(rooms.filter(({ amenities, photos }) => amenities.length === 0 || photos.length === 0)).toEqual([]);
  await system.admin.get(`/rooms/${rooms[0]!.id}/photos/${rooms[0]!.photos[0]}`).expect('content-type', 'image/webp');
  expect(await problemOf(system.admin.post('/sample'))).toBe('409 not-empty');
  await (await system.addUser({ role: 'admin', hotelId: 'berlin' })).agent.post('/sample').expect(403);
});

test('the sample shows the booking rules, a hall and an event, breaks no rule, and leaves Cedar plain', async () => {
  await using system = await startSystem({ sites: 1, partitions: 2, sample: true });
  const [site] = system.sites;
  const titled = (q: string) => site.list('/bookings', { hotelId: 'berlin', status: 'all', q });

  expect(await site.list<Contest>('/approvals', { hotelId: 'berlin' })).toMatchObject([
    {
      roomId: 'berlin-oak',
      requests: [{ title: 'Anniversary gala', layout: 'banquet' }, { title: 'Developer summit' }],
    },
  ]);
  expect((await titled('Weekly')).filter(({ seriesId }) => seriesId)).toHaveLength(4);
  expect(await titled('Tasting')).toMatchObject([{ status: 'waiting', waitlistPlace: 1 }]);
  expect(await titled('Partner')).toMatchObject([
    { status: 'held', setupMinutes: 15, equipment: [{ id: 'projector', count: 2 }, { id: 'microphone' }] },
  ]);
  for (const hotelId of ['berlin', 'london']) expect(await site.list('/conflicts', { hotelId })).toEqual([]);
  expect((await system.admin.get('/rooms/london-wren/policy')).body).toMatchObject({
    openingHours: [{ from: '07:00' }, { from: '08:00' }],
    closures: [{ name: 'Christmas Day', yearly: true }],
    checkInMinutes: 'none',
  });
  const halls = (await site.list<RoomView>('/rooms')).filter(({ sections }) => sections);
  expect(Object.fromEntries(halls.map(({ name, sections }) => [name, sections?.length]))).toEqual({
    Oak: 3,
    'Oak A+B': 2,
  });
  const forum = await titled('Logistics');
  expect(forum.map(({ status }) => status)).toEqual(Array(5).fill('confirmed'));
  expect(new Set(forum.map(({ eventId }) => eventId))).toEqual(new Set([expect.any(String)]));
  expect(new Set(forum.map(({ start }) => start.slice(0, 10))).size).toBe(2);
  const desk = await system.addUser({ role: 'desk' });
  expect(
    await book(desk.agent, { roomId: 'berlin-cedar', start: '2041-12-25T03:00', end: '2041-12-25T03:05' }),
  ).toMatchObject({ status: 'confirmed' });
});
