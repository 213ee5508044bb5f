import { describe, expect, test } from 'vitest';
import { bothLogs } from '../system/deployments.js';
import { askFor, book, freshDay, listed, positionOf, problemOf, useHotelChain } from './hotel-chain.js';

describe.each(bothLogs)('$name', ({ options, skip }) => {
  describe.skipIf(skip)('three sites', () => {
    const chain = useHotelChain({ ...options, sites: 3 });
    const adminAt = (n: number) => chain.system.sites[n % 3]!.admin;
    const atOnce = <Result>(length: number, act: (n: number) => PromiseLike<Result>) =>
      Promise.all(Array.from({ length }, (_, n) => act(n)));

    test('of twenty at once, one gets the room and nineteen are told of it', async () => {
      const day = freshDay();

      const replies = await atOnce(20, (n) => askFor(adminAt(n), { ...day('10:00', '11:00'), title: `Booker ${n}` }));

      const winner = replies.findIndex(({ status }) => status === 201);
      const { id } = replies[winner]!.body;
      expect(replies.toSpliced(winner, 1).map(({ body }) => body.clash?.bookingId)).toEqual(Array(19).fill(id));
      for (const site of chain.system.sites) {
        expect(await site.list('/bookings', day.whole)).toMatchObject([{ id, title: `Booker ${winner}` }]);
      }
    });

    test('of editors who read the same version, one wins', async () => {
      const url = `/bookings/${(await book(chain.admin, freshDay()('09:00', '10:00'))).id}`;
      const tag = (await chain.admin.get(url)).get('etag')!;

      const replies = await atOnce(3, (n) =>
        adminAt(n)
          .patch(url)
          .set('If-Match', tag)
          .send({ title: `Editor ${n}` }),
      );

      const [winner, ...losers] = replies.toSorted((a, b) => a.status - b.status);
      for (const loser of losers)
        expect([await problemOf(loser), loser.body.version]).toEqual(['412 stale-version', 2]);
      expect((await chain.admin.get(url)).body).toEqual(winner?.body);
    });

    test('simultaneous retries book once, and all get the same answer', async () => {
      const day = freshDay();

      const replies = await atOnce(9, (n) => askFor(adminAt(n), day('09:00', '10:00')).set('Idempotency-Key', 'once'));

      for (const { status, body } of replies) expect([status, body]).toEqual([201, replies[0]?.body]);
      expect(await listed(chain.admin, '/bookings', day.whole)).toHaveLength(1);
    });

    test('simultaneous retries of a change that waits for other partitions all succeed', async () => {
      const hotel = { id: 'paris', name: 'Paris', timeZone: 'Europe/Paris' };

      const replies = await atOnce(6, (n) => adminAt(n).post('/hotels').set('Idempotency-Key', 'paris').send(hotel));

      expect(replies.map(({ status }) => status)).toEqual(Array(6).fill(201));
    });

    test('a booking and a retirement never both succeed', async () => {
      const rooms = ['r0', 'r1', 'r2', 'r3', 'r4', 'r5'];
      await chain.system.addHotel('rome', rooms);
      const period = freshDay()('09:00', '10:00');

      const pairs = await atOnce(rooms.length, (n) =>
        Promise.all([adminAt(n).delete(`/rooms/r${n}`), askFor(adminAt(n + 1), { roomId: `r${n}`, ...period })]),
      );

      for (const pair of pairs) expect(pair.map(({ status }) => status).join()).toBeOneOf(['200,422', '409,201']);
    });

    test('a position shows a write at any other site', async () => {
      for (let n = 0; n < 9; n++) {
        const day = freshDay();
        const written = await askFor(adminAt(n), day('09:00', '10:00'));

        const read = await adminAt(n + 1)
          .get('/bookings')
          .query(day.whole)
          .set(positionOf(written));

        expect(read.body.items).toEqual([written.body]);
      }
    });
  });
});
