import supertest from 'supertest';
import { describe, expect, test } from 'vitest';
import { brokers, uniquePrefix } from '../kafka/shared-broker.js';
import { RoomlogProcess } from '../system/roomlog-process.js';
import { scratchFolder } from '../system/scratch-folder.js';
import { startSystem } from '../system/start-system.js';
import { at } from '../system/times.js';

const passwordsIn = (output: string) => [...output.matchAll(/password +(\S+) +\(shown only/g)].map(([, word]) => word);
const signIn = (url: string, password?: string) =>
  supertest(url).post('/api/v1/sessions').send({ username: 'admin', password });

describe('the first start', () => {
  test('says where to go, and shows a working password once', async () => {
    const command = ['start', '--sites', '3', '--port', '0', '--data', scratchFolder()];
    await using first = new RoomlogProcess(command);
    const urls = await first.ready();

    const [password = '', ...others] = passwordsIn(first.stdout);
    expect(others).toEqual([]);
    expect(new Set(urls).size).toBe(3);
    for (const url of urls) {
      expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
      await signIn(url, password).expect(201);
    }
    const [, docs = ''] = /API +(\S+)/.exec(first.stdout) ?? [];
    await supertest(docs).get('').expect(200).expect('content-type', /html/);
    const { code, stdout, stderr } = await first.signal('SIGINT');
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout.split(password)).toHaveLength(2);

    await using second = new RoomlogProcess(command, { ROOMLOG_ADMIN_PASSWORD: 'comes-too-late' });
    const [url = ''] = await second.ready();
    expect(passwordsIn(second.stdout)).toEqual([]);
    expect(second.stdout + second.stderr).not.toContain(password);
    await signIn(url, password).expect(201);
    await signIn(url, 'comes-too-late').expect(401);
  });

  test('that is interrupted still shows its password, and leaves no half of a sample', async () => {
    const command = ['start', '--sample', '--port', '0', '--data', scratchFolder()];
    await using first = new RoomlogProcess(command);
    await expect.poll(() => passwordsIn(first.stdout), { interval: 1 }).toHaveLength(1);
    await first.signal('SIGINT');

    await using second = new RoomlogProcess(command);
    const [url = ''] = await second.ready();
    const { token } = (await signIn(url, passwordsIn(first.stdout)[0]).expect(201)).body;
    const rooms = await supertest(url).get('/api/v1/rooms').auth(token, { type: 'bearer' });
    expect(rooms.body.items).toHaveLength(44);
  });

  test.skipIf(!brokers)('on Kafka shows one password, though three sites start at once', async () => {
    const variables = { ROOMLOG_BROKERS: String(brokers), ROOMLOG_PREFIX: uniquePrefix(), ROOMLOG_PORT: '0' };
    const service = (...args: string[]) => new RoomlogProcess([...args, '--data', scratchFolder()], variables);
    await using east = service('site', '--name', 'east');
    await using west = service('site', '--name', 'west');
    await using north = service('site', '--name', 'north');
    const sites = [east, west, north];
    // Each has then made its offer, and none has an answer.
    for (const site of sites)
      await expect.poll(() => site.stderr, { timeout: 40_000 }).toContain('Is an aggregator running?');

    await using aggregator = service('aggregator');
    const urls = (await Promise.all([aggregator, ...sites].map((each) => each.ready()))).flat();

    const passwords = sites.flatMap(({ stdout }) => passwordsIn(stdout));
    expect(passwords).toHaveLength(1);
    expect(urls).toHaveLength(3);
    for (const url of urls) await signIn(url, passwords[0]).expect(201);
  });

  test('with --sample loads five hotels with bookings around today, and only once', async () => {
    await using system = await startSystem({ processes: true, sites: 2, sample: true });
    const [, site] = system.sites;

    const hotels = await site.list<{ id: string }>('/hotels');
    expect(hotels).toHaveLength(5);
    for (const { id: hotelId } of hotels) {
      const rooms = await site.list<{ typeId: string }>('/rooms', { hotelId });
      expect(new Set(rooms.map(({ typeId }) => typeId)).size).toBe(4);
      expect(await site.list('/bookings', { hotelId, from: at(-7, 0), to: at(-1, 0) })).not.toEqual([]);
      expect(await site.list('/bookings', { hotelId, from: at(-1, 0), to: at(2, 0) })).not.toEqual([]);
      expect(await site.list('/bookings', { hotelId, from: at(2, 0), to: at(9, 0) })).not.toEqual([]);
    }
    const bookings = await site.list('/bookings');
    expect(await site.list('/bookings', { from: at(-30, 0), to: at(30, 0) })).toHaveLength(bookings.length);

    await site.service.restart();
    expect(site.service.output).toMatch(/sample +loaded[^]*sample +not loaded/);
    expect(await site.list('/bookings')).toEqual(bookings);
  });
});
