import { describe, expect, test } from 'vitest';
import { bothLogs } from '../system/deployments.js';
import { positionOf, problemOf, useHotelChain } from './hotel-chain.js';

describe.each(bothLogs)('$name', ({ options, skip }) => {
  describe.skipIf(skip)('a session', () => {
    const chain = useHotelChain(options);
    const whoIs = (token: string) => chain.otherSite.as(token).get('/sessions/current');
    const signIn = (username: string, password: string) =>
      chain.otherSite.anonymous.post('/sessions').send({ username, password });

    test('holds at every site, and shows no secret', async () => {
      const { token, id, username, name, roles } = await chain.user('desk');

      expect((await whoIs(token)).body).toEqual({ id, username, name, roles, retired: false });
    });

    test('can start at one site the moment another has made the user, in any letter case', async () => {
      const user = { username: 'Zoë', password: 'crème brûlée', name: 'Zoë', roles: [] };
      await chain.admin.post('/users').send(user).expect(201);

      expect((await signIn('ZOË', user.password.normalize('NFD'))).status).toBe(201);
    });

    test('signing out ends it at every site, and no other', async () => {
      const { agent, token, username, password } = await chain.user('desk');
      const other = await chain.otherSite.signIn(username, password);
      await whoIs(token).expect(200);

      const out = await agent.delete('/sessions/current').expect(200);

      expect(await problemOf(whoIs(token).set(positionOf(out)))).toBe('401 not-signed-in');
      await whoIs(other).expect(200);
    });

    test('a password change ends all the old ones, and starts a new one', async () => {
      const { agent, token, username, password } = await chain.user('member');
      const change = (currentPassword: string) =>
        agent.put('/sessions/current/password').send({ currentPassword, newPassword: 'a new password' });
      expect(await problemOf(change('not the password'))).toBe('403 wrong-credentials');

      const changed = await change(password).expect(200);

      await whoIs(changed.body.token).expect(200);
      await whoIs(token).expect(401);
      await signIn(username, password).expect(401);
      await signIn(username, 'a new password').expect(201);
    });

    test("a password change that races an admin's reset cannot undo it", async () => {
      const { agent, id, username, password } = await chain.user('member');
      const changes = Array.from({ length: 6 }, () =>
        agent
          .put('/sessions/current/password')
          .send({ currentPassword: password, newPassword: 'chosen by the holder' }),
      );

      await Promise.all([
        ...changes,
        chain.admin.patch(`/users/${id}`).send({ password: 'set by the admin' }).expect(200),
      ]);

      expect((await signIn(username, 'set by the admin')).status).toBe(201);
    });

    test.each([
      ['is retired', (id: string) => chain.admin.delete(`/users/${id}`)],
      ['is given a password', (id: string) => chain.admin.patch(`/users/${id}`).send({ password: 'a new password' })],
    ])('ends everywhere, streams and all, when its user %s', async (_, revoke) => {
      const { id, token, username, password } = await chain.user('desk');
      using stream = await chain.otherSite.stream({}, { token });

      await revoke(id).expect(200);

      expect(await stream.ended).toBe('finished');
      await whoIs(token).expect(401);
      await signIn(username, password).expect(401);
    });

    test('has the roles of the moment, not of its start', async () => {
      const { id, token } = await chain.user('admin');
      const users = () => chain.otherSite.as(token).get('/users');
      await users().expect(200);

      const changed = await chain.admin.patch(`/users/${id}`).send({ roles: [{ role: 'member' }] });

      expect(await problemOf(users().set(positionOf(changed)))).toBe('403 forbidden');
    });
  });
});

describe('signing in', () => {
  const chain = useHotelChain({ sites: 1, trustProxy: '127.0.0.1' });
  const signIn = (username: string, password: string, address = '192.0.2.1') =>
    chain.system.sites[0].anonymous.post('/sessions').set('X-Forwarded-For', address).send({ username, password });

  test('an unknown name and a wrong password get the same answer', async () => {
    const unknown = await signIn('nobody', 'wrong');

    expect(await problemOf(unknown)).toBe('401 wrong-credentials');
    expect((await signIn('admin', 'wrong')).body).toEqual(unknown.body);
  });

  test('a burst of wrong passwords is throttled, without locking the user out elsewhere', async () => {
    const { username, password } = await chain.user('desk');

    const guesses = await Promise.all(Array.from({ length: 12 }, (_, n) => signIn(username, `guess ${n}`)));
    const right = await signIn(username, password);

    expect(guesses.filter(({ status }) => status === 401)).toHaveLength(8);
    expect(await problemOf(right)).toBe('429 too-many-attempts');
    expect(Number(right.get('retry-after'))).toBeGreaterThan(0);
    await signIn(username, password, '192.0.2.2').expect(201);
  });

  test('a token that was not issued as it stands is refused', async () => {
    const [header, claims] = chain.system.adminToken.split('.');
    const [, , otherSignature] = (await chain.user('member')).token.split('.');

    for (const token of ['nonsense', `${header}.${claims}.`, `${header}.${claims}.${otherSignature}`]) {
      const response = await chain.system.sites[0].as(token).get('/hotels');
      expect([await problemOf(response), response.get('www-authenticate')]).toEqual(['401 not-signed-in', 'Bearer']);
    }
  });
});
