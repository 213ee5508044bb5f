import type { Response } from 'supertest';
import { describe, expect, test } from 'vitest';
import { EventStream } from '../system/event-stream.js';
import { hours } from '../system/times.js';
import { problemOf, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain({ failover: true, trustProxy: '127.0.0.1' });
const site = () => chain.system.sites[0];
const WEB = { 'roomlog-client': 'web' };
const FOREIGN = 'http://127.0.0.1:1';

const setCookieOf = (response: Response): string => response.get('Set-Cookie')?.[0] ?? '';
const cookieOf = (response: Response): string => setCookieOf(response).split(';')[0]!;

async function signIn(headers: Record<string, string> = WEB) {
  const { username, password } = await chain.user('desk');
  const response = await site().anonymous.post('/sessions').set(headers).send({ username, password });
  return { response, password, cookie: cookieOf(response) };
}

const whoIs = (cookie: string) => chain.otherSite.anonymous.get('/sessions/current').set({ cookie });

describe('the cookie', () => {
  test('takes the place of the token, at every site', async () => {
    const { response, cookie } = await signIn();

    expect(Object.keys(response.body)).toEqual(['expires', 'user']);
    expect(setCookieOf(response)).toMatch(/^roomlog-[\w-]+=[\w.-]+; Max-Age=\d+; Path=\/; HttpOnly; SameSite=Strict$/);
    await whoIs(cookie).expect(200);
  });

  test('is not set for other clients, and is secure behind a proxy that ends TLS', async () => {
    expect((await signIn({})).cookie).toBe('');
    expect(setCookieOf((await signIn({ ...WEB, 'x-forwarded-proto': 'https' })).response)).toContain('; Secure');
  });

  test('does not count beside an Authorization header', async () => {
    const { cookie } = await signIn();

    expect(await problemOf(whoIs(cookie).set('authorization', 'Basic eDp5'))).toBe('401 not-signed-in');
  });

  test("writes only from one of the sites' pages", async () => {
    const { cookie } = await signIn();
    const book = (headers: Record<string, string>, hour = 9) =>
      site()
        .anonymous.post('/bookings')
        .set({ cookie, ...headers })
        .send({ roomId: 'alder', title: 'Review', ...hours(hour, hour + 1) });

    expect(await problemOf(book({}))).toBe('403 cross-site-request');
    expect(await problemOf(book({ ...WEB, origin: FOREIGN }))).toBe('403 cross-site-request');
    expect(await problemOf(book({ ...WEB, origin: 'null' }))).toBe('403 cross-site-request');
    await book({ ...WEB, origin: site().url }, 9).expect(201);
    await book({ ...WEB, origin: chain.otherSite.url }, 10).expect(201);
  });

  test('is not given to a foreign page', async () => {
    const { response, cookie } = await signIn({ ...WEB, origin: FOREIGN });

    expect([response.status, cookie]).toEqual([403, '']);
  });

  test('is replaced by a change of password, and cleared by signing out', async () => {
    const { cookie, password } = await signIn();
    const changed = await site()
      .anonymous.put('/sessions/current/password')
      .set({ cookie, ...WEB })
      .send({ currentPassword: password, newPassword: 'another password' })
      .expect(200);
    expect(changed.body).not.toHaveProperty('token');

    const ended = await site()
      .anonymous.delete('/sessions/current')
      .set({ cookie: cookieOf(changed), ...WEB })
      .expect(200);

    expect(setCookieOf(ended)).toMatch(/^roomlog-[\w-]+=; Max-Age=0/);
    await chain.system.caughtUp();
    for (const old of [cookie, cookieOf(changed)]) await whoIs(old).expect(401);
  });
});

describe('other origins', () => {
  const allowed = () => ({
    'access-control-allow-origin': chain.otherSite.url,
    'access-control-allow-credentials': 'true',
    'access-control-expose-headers': 'Roomlog-Position, Roomlog-Age, Retry-After, ETag, Content-Disposition',
  });

  test('are listed for anybody', async () => {
    const { body } = await site().anonymous.get('/sites');

    expect(body).toEqual({ name: 'site-1', urls: [site().url, chain.otherSite.url] });
  });

  test("a site's page may read preflights, answers, problems and streams", async () => {
    const origin = chain.otherSite.url;
    const { cookie } = await signIn();
    using stream = await EventStream.open(`${site().url}/api/v1/stream`, { origin, cookie });

    for (const { headers } of [
      await site().anonymous.options('/bookings').set({ origin }).expect(204),
      await site().admin.get('/hotels').set({ origin }).expect(200),
      await site().anonymous.get('/hotels').set({ origin }).expect(401),
      stream.response,
    ]) {
      expect(headers).toMatchObject(allowed());
    }
  });

  test('any other page may not', async () => {
    for (const request of [site().anonymous.options('/bookings'), site().admin.get('/hotels')]) {
      expect((await request.set({ origin: FOREIGN })).headers).not.toHaveProperty('access-control-allow-origin');
    }
  });
});
