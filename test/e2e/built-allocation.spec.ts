import { expect, test } from 'vitest';
import { embeddedProcess } from '../system/deployments.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';

test('the built command finds its allocation thread, and still stops by itself', async () => {
  await using system = await startSystem(embeddedProcess.options);
  await system.addHotel('berlin', ['alder']);
  const conference = { hotelId: 'berlin', sessions: [{ title: 'Talk', ...hours(9, 10) }] };

  const { body } = await system.admin.post('/allocations').send(conference).expect(200);

  expect(body).toMatchObject({ parts: [{ roomId: 'alder' }], roomsUsed: 1 });
  await system.stop();
});
