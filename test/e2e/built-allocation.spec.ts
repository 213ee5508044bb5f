import sharp from 'sharp';
import { expect, test } from 'vitest';
import { embeddedProcess } from '../system/deployments.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';

test('the built command finds all that lies outside its bundle, and still stops by itself', async () => {
  await using system = await startSystem(embeddedProcess.options);
  await system.addHotel('berlin', ['alder']);
  const conference = { hotelId: 'berlin', sessions: [{ title: 'Talk', ...hours(9, 10) }] };
  const picture = sharp({ create: { width: 64, height: 48, channels: 3, background: 'teal' } }).png();
  const { root } = system.sites[0];

  const { body } = await system.admin.post('/allocations').send(conference).expect(200);

  expect(body).toMatchObject({ parts: [{ roomId: 'alder' }], roomsUsed: 1 });
  await system.admin
    .post('/rooms/alder/photos')
    .type('image/png')
    .send(await picture.toBuffer())
    .expect(201);
  await root.get('/api/docs/swagger-ui-bundle.js').expect(200);
  expect((await root.get('/api/v1/openapi.json').expect(200)).body.paths).toHaveProperty(['/api/v1/bookings']);
  await system.stop();
});
