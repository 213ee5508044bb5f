import { describe, expect, test } from 'vitest';
import { askFor, book, freshDay, listed, problemOf, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain();
const key = (value: string) => ({ 'Idempotency-Key': value });

describe('an idempotency key', () => {
  test('gives the first answer, whatever has happened since', async () => {
    const day = freshDay();
    const ask = (name: string, site = chain.otherSite) => askFor(site.admin, day('09:00', '10:00')).set(key(name));
    const won = await ask('winner', chain.system.sites[0]).expect(201);
    await ask('loser').expect(409);
    await chain.admin.delete(`/bookings/${won.body.id}`).expect(200);
    await chain.otherSite.service.restart();

    expect((await ask('winner').expect(201)).body).toEqual(won.body);
    expect(await problemOf(ask('loser'))).toBe('409 room-taken');
    expect(await listed(chain.otherSite.admin, '/bookings', day.whole)).toEqual([]);
  });

  test('gives the first answer after its user was promoted', async () => {
    const { agent, id } = await chain.user('desk');
    const period = freshDay()('09:00', '10:00');
    const first = await askFor(agent, period).set(key('promoted')).expect(201);
    await chain.admin
      .patch(`/users/${id}`)
      .send({ roles: [{ role: 'manager' }] })
      .expect(200);

    expect((await askFor(agent, period).set(key('promoted')).expect(201)).body.id).toBe(first.body.id);
  });

  test('makes a conditional change safe to repeat', async () => {
    const { id } = await book(chain.admin, freshDay()('09:00', '10:00'));

    for (const { admin } of chain.system.sites) {
      const change = admin.patch(`/bookings/${id}`).set(key('change')).set('If-Match', '"1"').send({ title: 'Plan' });
      expect((await change.expect(200)).body.version).toBe(2);
    }
  });

  test.each([{ title: 'Other' }, { roomId: 'fuji' }, { private: true }, { customer: { name: 'Mei' } }])(
    'cannot be used again with %j',
    async (difference) => {
      const day = freshDay();
      await askFor(chain.admin, day('09:00', '10:00')).set(key(day.date)).expect(201);

      const reuse = askFor(chain.admin, { ...day('09:00', '10:00'), ...difference }).set(key(day.date));

      expect(await problemOf(reuse)).toBe('422 idempotency-key-reused');
    },
  );

  test('cannot be used again for another password', async () => {
    const { id } = await chain.user('desk');
    const set = (password: string) => chain.admin.patch(`/users/${id}`).set(key('password')).send({ password });
    await set('the first password').expect(200);

    await set('the first password').expect(200);
    expect(await problemOf(set('the second password'))).toBe('422 idempotency-key-reused');
  });

  test("is each user's own", async () => {
    const period = freshDay()('09:00', '10:00');
    await askFor(chain.admin, period).set(key('shared')).expect(201);
    const { agent } = await chain.user('member');

    expect(await problemOf(askFor(agent, period).set(key('shared')))).toBe('409 room-taken');
  });

  test('must not be empty', async () => {
    expect(await problemOf(askFor(chain.admin, freshDay()('09:00', '10:00')).set(key('')))).toBe('400 invalid-request');
  });
});

describe('a position', () => {
  const at = (position: string) => chain.admin.get('/hotels').set('Roomlog-Position', position);
  const current = async () => (await chain.admin.get('/nowhere')).get('roomlog-position')!;

  test('comes with every answer, even a problem', async () => {
    expect((await at(await current())).status).toBe(200);
  });

  test('that is garbled or from another log is refused', async () => {
    const position = await current();

    expect(await problemOf(at('nonsense'))).toBe('400 invalid-request');
    expect(await problemOf(at(`${position}.1`))).toBe('400 invalid-request');
    expect(await problemOf(at(`other${position}`))).toBe('409 log-replaced');
  });
});
