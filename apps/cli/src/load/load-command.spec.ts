import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { ROOMLOG } from '../../../../bench/roomlog-server.js';
import { scratchFolder } from '../../../../bench/scratch-folder.js';
import { ROOT, startService } from '../../../../bench/service.js';
import { freePort } from '../../../../test/kafka/broker.js';
import { brokers, uniquePrefix } from '../../../../test/kafka/shared-broker.js';
import { SiteClient } from './site-client.js';

const password = 'correct horse battery';
const env = { PATH: process.env.PATH, ROOMLOG_ADMIN_PASSWORD: password };
const onKafka = () => ['--brokers', brokers?.join() ?? '', '--prefix', uniquePrefix()];

async function withRoomlog(flags: string[], work: (url: string, site: SiteClient) => Promise<void>) {
  await using data = await scratchFolder();
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const args = [ROOMLOG, 'start', '--data', data.path, '--port', `${port}`, ...flags];
  await using _roomlog = await startService(process.execPath, args, {
    env,
    isReady: async () => (await fetch(`${url}/health/ready`)).ok,
  });
  await using site = new SiteClient([url]);
  await site.signIn({ username: 'admin', password });
  await work(url, site);
}

async function load(flags: string[], interruptAt?: string) {
  const child = spawn(process.execPath, [ROOMLOG, 'load', ...flags], { cwd: ROOT, env, timeout: 50_000 });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stderr.on('data', (text) => {
    output.stderr += text;
    if (interruptAt && output.stderr.includes(interruptAt) && !child.killed) child.kill('SIGINT');
  });
  const [code] = await once(child, 'close');
  return { code, ...output };
}

const oneLine = (text: string) => ({ code: 1, stdout: '', stderr: expect.stringMatching(`^.*${text}.*\n$`) });

async function expectNothingLeft(site: SiteClient) {
  for (const path of ['/hotels', '/room-types', '/rooms']) {
    expect(await site.call('GET', path)).toMatchObject({ items: [] });
  }
}

describe.for([
  { name: 'over HTTP, on the embedded log', kafka: false, via: 'http' },
  { name: 'over HTTP, on Kafka', kafka: true, via: 'http' },
  { name: 'with producers, on Kafka', kafka: true, via: 'kafka' },
])('a load $name', ({ kafka, via }) => {
  test.skipIf(kafka && !brokers)('books, checks and tidies up', async () => {
    const logFlags = kafka ? onKafka() : [];
    await withRoomlog(logFlags, async (url, site) => {
      const flags = ['--url', url, '--rooms', '3', '--callers', '200', '--seconds', '1', '--json'];

      const result = await load(via === 'kafka' ? [...flags, ...logFlags] : flags);

      expect(result).toMatchObject({ code: 0 });
      const report = JSON.parse(result.stdout);
      expect(report).toMatchObject({ via, rooms: 3, check: { overlapping: 0, missing: 0 } });
      expect(report.others).toEqual({});
      expect(report.decisions).toBeGreaterThanOrEqual(200);
      expect(report.check.listed).toBeGreaterThanOrEqual(report.bookings);
      await expectNothingLeft(site);
    });
  });
});

test.for(['http', 'kafka'])('two producers share a fixed rate, via %s', async (via, { skip }) => {
  if (via === 'kafka' && !brokers) skip();
  const logFlags = via === 'kafka' ? onKafka() : [];
  await withRoomlog(logFlags, async (url) => {
    const flags = ['--url', url, '--rooms', '3', '--rate', '101', '--producers', '2', '--seconds', '1', '--json'];

    const { code, stdout } = await load([...flags, ...logFlags]);

    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ via, producers: 2, rate: 101, decisions: 101, check: { missing: 0 } });
  });
});

test.each(['1', '2'])('an interrupted load of %s producers still reports and tidies up', async (producers) => {
  await withRoomlog([], async (url, site) => {
    const flags = ['--url', url, '--rooms', '3', '--callers', '2', '--producers', producers, '--seconds', '45'];

    const result = await load(flags, ' of 45 s');

    expect(result).toMatchObject({ code: 130, stdout: expect.stringContaining('passed') });
    await expectNothingLeft(site);
  });
});

test('a wrong password, or a user who is no admin, gets one line', async () => {
  await withRoomlog([], async (url, site) => {
    await site.call('POST', '/users', { username: 'dana', password, name: 'Dana', roles: [{ role: 'desk' }] });

    expect(await load(['--url', url, '--password', 'wrong'])).toEqual(oneLine('refused the username or the password'));
    expect(await load(['--url', url, '--username', 'dana'])).toEqual(oneLine('dana is not an admin'));
  });
});

test('an unreachable site, or a wrong flag, gets one line', async () => {
  const url = `http://127.0.0.1:${await freePort()}`;

  expect(await load(['--url', url])).toEqual(oneLine(`cannot reach a site at ${url}`));
  expect(await load(['--url', url, '--callers', '0'])).toEqual(oneLine('whole number'));
  expect(await load(['--url', url, '--rate', '1.5'])).toEqual(oneLine('whole number'));
  expect(await load(['--url', url, '--callers', '2', '--producers', '3'])).toEqual(
    oneLine('at least as many --callers'),
  );
  expect(await load(['--url', 'nowhere'])).toEqual(oneLine('looks like'));
});
