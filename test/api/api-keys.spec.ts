import { once } from 'node:events';
import type { ApiKeyView, AuditEntry, NewApiKey } from '@roomlog/contracts';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { brokers } from '../kafka/shared-broker.js';
import { restoreLog } from '../system/restore-log.js';
import type { Agent } from '../system/site-handle.js';
import { startSystem, type System } from '../system/start-system.js';

const signs: NewApiKey = { name: 'Door signs', role: 'desk', hotelId: 'berlin', expires: '2999-01-01' };
const aBooking = (roomId: string, day: number) => ({
  roomId,
  title: 'Review',
  start: `2990-05-${day}T09:00`,
  end: `2990-05-${day}T10:00`,
});

async function makeKey(maker: Agent, terms: Partial<NewApiKey> = {}): Promise<Required<ApiKeyView>> {
  return (
    await maker
      .post('/api-keys')
      .send({ ...signs, ...terms })
      .expect(201)
  ).body;
}

async function startChain(log?: 'kafka'): Promise<System> {
  const system = await startSystem({ log, sites: 2, partitions: 2 });
  await system.addHotel('berlin', ['elm'], 'Europe/Berlin');
  await system.addHotel('tokyo', ['fuji']);
  return system;
}

async function expectToWorkUntilRevoked({ admin, sites: [, other] }: System): Promise<void> {
  const { id, secret } = await makeKey(admin);
  const booked = await other.as(secret).post('/bookings').send(aBooking('elm', 10)).expect(201);
  expect(booked.body.bookedBy).toEqual({ id, name: 'Door signs' });
  await other.as(secret).post('/bookings').send(aBooking('fuji', 10)).expect(403);
  await other.as(secret).get('/users').expect(403);
  const ended = once((await other.stream({}, { token: secret })).response, 'close');

  const revoked = await admin.delete(`/api-keys/${id}`).expect(200);

  expect([revoked.body.status, revoked.body.secret]).toEqual(['revoked', undefined]);
  await ended;
  expect((await other.as(secret).get('/rooms').expect(401)).body.detail).toMatch(/API key.*revoked/);
}

test.skipIf(!brokers)('on Kafka, a key works at another site at once, until it is revoked', async () => {
  await using system = await startChain('kafka');
  await expectToWorkUntilRevoked(system);
});

describe('an API key', () => {
  let system: System;
  beforeAll(async () => void (system = await startChain()));
  afterAll(() => system[Symbol.asyncDispose]());

  test('works in its role and its hotel, at another site at once, until it is revoked', () =>
    expectToWorkUntilRevoked(system));

  test('is shown to the request that made it and to its retry, and is stored nowhere', async () => {
    const [first, second] = system.sites;
    const make = (admin: Agent) => admin.post('/api-keys').set('Idempotency-Key', 'once').send(signs).expect(201);
    const { secret, ...key } = (await make(first.admin)).body;

    expect(secret).toMatch(/^roomlog_key_\w+$/);
    expect(key).toMatchObject({ ...signs, expires: '2999-01-01T00:00:00+01:00', status: 'active' });
    expect((await make(second.admin)).body).toEqual({ ...key, secret });
    expect(await first.list('/api-keys')).toContainEqual(key);
    expect(JSON.stringify(await system.decisions())).not.toContain(secret.slice(-64));
    for (const wrong of [secret.slice(0, -1), secret.replace(/.$/, secret.endsWith('0') ? '1' : '0'), 'roomlog_key_'])
      await first.as(wrong).get('/rooms').expect(401);
  });

  test('is not shown again to a maker who is no longer an admin', async () => {
    const maker = await system.addUser({ role: 'admin', hotelId: 'berlin' });
    await makeKey(maker.agent);
    const { command } = (await system.decisions()).find((decision) => decision.command?.actor === maker.id)!;
    const answer = async () => (await maker.agent.get(`/requests/${command!.id}`).expect(201)).body;
    expect(await answer()).toHaveProperty('secret');

    await system.admin.patch(`/users/${maker.id}`).send({ roles: [] }).expect(200);

    expect(await answer()).not.toHaveProperty('secret');
  });

  test('stops when it expires, and so does its stream', async () => {
    // The log's clock never goes back, so this one has a log to itself.
    await using own = await startSystem({ partitions: 1 });
    await own.addHotel('berlin', ['elm']);
    const [site] = own.sites;
    const expires = Date.now() + 600_000;
    const { id, secret } = await makeKey(own.admin, { expires: new Date(expires).toISOString() });
    const ended = once((await site.stream({}, { token: secret })).response, 'close');

    vi.useFakeTimers({ toFake: ['Date'], now: expires, shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    await site.as(secret).get('/rooms').expect(401);
    await own.admin.post('/bookings').send(aBooking('elm', 11)).expect(201);

    await ended;
    expect(await site.list('/api-keys')).toContainEqual(expect.objectContaining({ id, status: 'expired' }));
  });

  test("cannot outlive its expiry or pass for a person, even as the chain's admin", async () => {
    const { id, secret } = await makeKey(system.admin, { name: 'Payroll', role: 'admin', hotelId: undefined });
    const [site] = system.sites;
    const [key, clerk] = [site.as(secret), await system.addUser({ role: 'desk' })];

    await key.post('/api-keys').send(signs).expect(403);
    await key.post('/users').send({ username: 'x', name: 'X', password: 'long enough', roles: [] }).expect(403);
    await key.patch(`/users/${clerk.id}`).send({ password: 'long enough' }).expect(403);
    await key.post(`/users/${clerk.id}/invitation`).expect(403);
    await key.put('/sessions/current/password').send({ currentPassword: '', newPassword: 'long enough' }).expect(403);
    await key.delete('/sessions/current').expect(403);
    await site.anonymous.post('/sessions').send({ username: id, password: secret }).expect(401);
    await system.admin.patch(`/users/${id}`).send({ password: 'long enough' }).expect(404);
    await system.admin
      .post('/bookings')
      .send({ ...aBooking('elm', 12), bookedFor: id })
      .expect(404);
    await system.admin.delete(`/api-keys/${clerk.id}`).expect(404);
    for (const path of ['/users', '/colleagues?hotelId=berlin'])
      expect((await system.admin.get(path).expect(200)).text).not.toContain('Payroll');
    await key.delete(`/users/${clerk.id}`).expect(200);
  });

  test("is seen by a hotel's admin only if it is of that hotel", async () => {
    const { agent } = await system.addUser({ role: 'admin', hotelId: 'tokyo' });
    await makeKey(system.admin);
    const { id } = await makeKey(agent, { hotelId: 'tokyo' });

    expect((await agent.get('/api-keys').expect(200)).body.items).toMatchObject([{ id }]);
  });

  test.for([
    [{ expires: '2020-01-01' }, 400, 'expires: must lie in the future'],
    [{ expires: undefined }, 400, 'expires'],
    [{ hotelId: 'paris' }, 404, 'There is no hotel "paris".'],
  ] as const)('is refused with %o', async ([terms, status, detail]) => {
    const { body } = await system.admin
      .post('/api-keys')
      .send({ ...signs, ...terms })
      .expect(status);

    expect(body.detail).toContain(detail);
  });

  test('is in the audit, with its role and its expiry', async () => {
    const { id } = await makeKey(system.admin, { name: 'Audited', expires: '2999-01-01T00:00Z' });

    const entries = await system.sites[0].list<AuditEntry>('/audit', { kind: 'users' });

    const entry = entries.find(({ subjects }) => subjects[0]?.id === id);
    expect(entry).toMatchObject({ action: 'CreateApiKey', subjects: [{ name: 'Audited' }] });
    expect(Object.fromEntries(entry!.subjects[0]!.changes.map(({ field, after }) => [field, after]))).toEqual({
      kind: 'key',
      name: 'Audited',
      roles: [{ role: 'desk', hotelId: 'berlin' }],
      expires: '2999-01-01T00:00:00.000Z',
    });
  });

  test('outlasts a restart, and a restore from a backup', async () => {
    const { secret } = await makeKey(system.admin);
    for (const meanwhile of [async () => {}, restoreLog]) {
      await system.stop();
      await meanwhile(system);
      await system.start();

      const { body } = await system.sites[1].as(secret).get('/sessions/current').expect(200);
      expect(body).toMatchObject({ kind: 'key', name: signs.name });
    }
  });
});
