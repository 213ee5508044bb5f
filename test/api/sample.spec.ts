import type { RoomView } from '@roomlog/contracts';
import { expect, test } from 'vitest';
import { startSystem } from '../system/start-system.js';
import { problemOf } from './hotel-chain.js';

test("the chain's admin loads the sample once, with amenities and a picture for every room", async () => {
  await using system = await startSystem({ sites: 1, partitions: 2 });
  await (await system.addUser({ role: 'manager' })).agent.post('/sample').expect(403);

  await system.admin.post('/sample').expect(201);

  const rooms = await system.sites[0].list<RoomView>('/rooms');
  expect(rooms).toHaveLength(40);
  expect(rooms.filter(({ amenities, photos }) => amenities.length === 0 || photos.length === 0)).toEqual([]);
  await system.admin.get(`/rooms/${rooms[0]!.id}/photos/${rooms[0]!.photos[0]}`).expect('content-type', 'image/webp');
  expect(await problemOf(system.admin.post('/sample'))).toBe('409 not-empty');
  await (await system.addUser({ role: 'admin', hotelId: 'berlin' })).agent.post('/sample').expect(403);
});
