import supertest from 'supertest';
import { expect, test } from 'vitest';
import { startSystem } from '../system/start-system.js';
import { problemOf, useHotelChain } from './hotel-chain.js';

const chain = useHotelChain({ failover: true });
const root = () => chain.system.sites[0].root;

test('every page is the app, under a strict policy with a nonce of its own', async () => {
  const nonces = new Set<string>();
  const paths = ['/', '/index.html', '/bookings/A1?hotel=berlin', '/admin/rooms/1.01'];
  for (const path of paths) {
    const { text, headers } = await root().get(path).expect(200).expect('content-type', /html/);
    const policy = headers['content-security-policy']!;
    const [, nonce = ''] = /'nonce-(.+?)'/.exec(policy) ?? [];
    nonces.add(nonce);

    expect(text).toContain(`nonce="${nonce}"`);
    expect(policy).not.toMatch(/unsafe|\*/);
    expect(policy).toContain(`connect-src 'self' ${chain.system.sites[0].url} ${chain.otherSite.url};`);
    expect(policy).toContain("frame-ancestors 'none'");
    expect(headers).toMatchObject({
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'same-origin',
    });
  }
  expect(nonces.size).toBe(paths.length);
});

test('hashed files are compressed and kept for good, and the service worker is checked each time', async () => {
  const [script = ''] = /\/assets\/[^"]+\.js/.exec((await root().get('/')).text) ?? [];

  for (const encoding of ['br', 'gzip']) {
    const { headers } = await root().head(script).set('accept-encoding', encoding).expect(200);
    expect(headers).toMatchObject({
      'content-encoding': encoding,
      'cache-control': expect.stringContaining('immutable'),
    });
  }
  await root().get('/sw.js').expect(200).expect('cache-control', 'no-cache');
});

test.for(['/assets/gone.js', '/gone.png', '/api/v1/gone', '/health/gone'])('%s is not found, for now', async (path) => {
  expect(await problemOf(root().get(path).expect('cache-control', 'no-store'))).toBe('404 not-found');
});

test('no file outside the app is served', async () => {
  const { status } = await root().get('/assets/..%2f..%2fcli%2fmain.js');

  expect([400, 403, 404]).toContain(status);
});

test('the sites of one command find each other under the name that the browser used', async () => {
  await using system = await startSystem({ processes: true, sites: 2 });
  const ports = system.sites.map(({ url }) => new URL(url).port);
  const urlsFor = async (host: string) =>
    (await supertest(system.sites[0].url).get('/api/v1/sites').set({ host })).body.urls;

  for (const name of ['localhost', '127.0.0.1']) {
    expect(await urlsFor(`${name}:${ports[0]}`)).toEqual(ports.map((port) => `http://${name}:${port}`));
  }
  expect(await urlsFor('rooms.example.com')).toEqual([]);
  expect(await urlsFor(`x;script-src:${ports[0]}`)).toEqual([]);
  await system.sites[0].root.get('/').expect(200).expect('content-type', /html/);
});
