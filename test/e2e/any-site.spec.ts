import { describe, expect, test } from 'vitest';
import { deployments } from '../system/deployments.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';

describe.each(deployments)('$name', ({ options, skip }) => {
  test.skipIf(skip)('a room is booked the moment it is made elsewhere, with a token from a third site', async () => {
    await using system = await startSystem({ ...options, sites: 3 });
    await system.addHotel('grand', ['first']);
    const [one, two, three] = system.sites;
    const turns = [
      [one, two, three],
      [two, three, one],
      [three, one, two],
    ] as const;

    for (const [round, [maker, booker, issuer]] of [...turns, ...turns, ...turns, ...turns].entries()) {
      const roomId = `room-${round}`;
      const user = { username: `clerk-${round}`, password: 'a-clerks-password', name: `Clerk ${round}` };
      const roles = [{ role: 'desk', hotelId: 'grand' }];
      await issuer.admin
        .post('/users')
        .send({ ...user, roles })
        .expect(201);
      const token = await issuer.signIn(user.username, user.password);
      const room = { id: roomId, hotelId: 'grand', name: roomId, typeId: 'meeting', capacity: 4 };
      await maker.admin.post('/rooms').send(room).expect(201);

      const booked = await booker
        .as(token)
        .post('/bookings')
        .send({ roomId, ...hours(9, 10), title: 'At once' });

      expect(booked).toMatchObject({ status: 201, body: { roomId, bookedBy: { name: user.name } } });
      const position = booked.get('roomlog-position') ?? '';
      const seen = await maker.as(token).get('/bookings').query({ roomId }).set('roomlog-position', position);
      expect(seen.body.items).toEqual([booked.body]);
    }
  });
});
