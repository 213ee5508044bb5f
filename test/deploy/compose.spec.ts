import { readFileSync } from 'node:fs';
import type { LookupFunction } from 'node:net';
import { join } from 'node:path';
import { Agent } from 'undici';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Sites } from '../chaos/clients/sites.js';
import { canStartBroker } from '../kafka/shared-broker.js';
import { expectToBook, PASSWORD } from './booking.js';
import { composeConfig, HTTPS_PORT, up } from './compose.js';
import { IMAGE } from './dockerfile.js';
import type { Host } from './host.js';
import { lacks } from './tools.js';

const DOMAIN = 'rooms.test';
const SITES = ['site-1', 'site-2', 'site-3'];

describe.skipIf(lacks('docker-compose', 'caddy'))('the Compose file', () => {
  test('asks for a domain, brings no secret, publishes only the proxy, and keeps all data in volumes', async () => {
    await expect(composeConfig({})).rejects.toThrow(/DOMAIN is missing a value/);

    const services = Object.entries(await composeConfig({ DOMAIN }));

    const variables = services.flatMap(([, { environment }]) => Object.keys({ ...IMAGE.variables, ...environment }));
    expect(variables.filter((name) => /PASSWORD|SECRET|TOKEN|KEY/.test(name))).toEqual([]);
    const published = services.filter(([, { ports }]) => ports);
    expect(published.map(([name, { networks }]) => [name, Object.keys(networks)])).toEqual([['proxy', ['web']]]);
    for (const [name, { image, environment, volumes }] of services) {
      const target = image === 'roomlog' ? IMAGE.volume : (environment.KAFKA_LOG_DIRS ?? '/data');
      expect(volumes).toContainEqual(expect.objectContaining({ type: 'volume', source: name, target }));
    }
  });

  test.skipIf(!canStartBroker || process.platform !== 'linux')(
    'runs as plain processes, and takes a booking through TLS',
    { timeout: 400_000 },
    async () => {
      const hosts = await up(await composeConfig({ DOMAIN, ROOMLOG_ADMIN_PASSWORD: PASSWORD }));
      const [proxy, site] = [hosts.get('proxy') as Host, hosts.get('site-1') as Host];
      const lookup: LookupFunction = (_name, _options, found) => found(null, [{ address: proxy.address, family: 4 }]);
      const connect = {
        lookup,
        ca: readFileSync(join(proxy.root, '.local/share/caddy/pki/authorities/local/root.crt')),
      };
      const urls = new Map(SITES.map((name) => [name, `https://${name}.${DOMAIN}:${HTTPS_PORT}`]));
      const sites = new Sites(urls, connect);

      await expectToBook(sites);

      const agent = new Agent({ connect });
      onTestFinished(() => agent.destroy());
      const origin = urls.get('site-2');
      // From a page of the first site, as after a failover.
      const signedIn = await agent.request({
        origin,
        method: 'POST',
        path: '/api/v1/sessions',
        headers: { 'content-type': 'application/json', 'roomlog-client': 'web', origin: `https://site-1.${DOMAIN}` },
        body: JSON.stringify({ username: 'admin', password: PASSWORD }),
      });
      const cookie = String(signedIn.headers['set-cookie']).split('; ');
      expect(cookie).toEqual(expect.arrayContaining([`Domain=${DOMAIN}`, 'Secure']));
      const headers = { authorization: `Bearer ${sites.token}` };
      const stream = await agent.request({ origin, method: 'GET', path: '/api/v1/stream', headers });
      expect(stream.headers['content-type']).toContain('text/event-stream');
      expect((await stream.body[Symbol.asyncIterator]().next()).done).toBe(false);

      const { stdout } = await site.run([...IMAGE.entrypoint, 'doctor', 'site']);
      expect(stdout.match(/^ok +brokers/gm)).toHaveLength(3);
      expect(stdout).toMatch(/^ok +topics/m);
      expect(stdout).not.toMatch(/^warning (configuration|clocks)/m);
    },
  );
});
