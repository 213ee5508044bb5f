import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import kafkajs from 'kafkajs';
import supertest from 'supertest';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connected, outsider } from '../../libs/log/src/kafka/testing/clients.js';
import { brokers, uniquePrefix } from '../kafka/shared-broker.js';
import { roomlog, RoomlogProcess, type Ending } from '../system/roomlog-process.js';
import { scratchFolder } from '../system/scratch-folder.js';

/** Holds a loopback port, and hangs up on whoever calls. */
async function deadEnd(): Promise<number> {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return (server.address() as AddressInfo).port;
}

function expectOneLine({ code, stdout, stderr }: Ending, saying: string | RegExp) {
  expect({ code, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
    code: 1,
    stdout: '',
    lines: [expect.stringMatching(saying)],
  });
}

describe('variables', () => {
  test('stand in for flags, and a flag beats its variable', async () => {
    const folder = scratchFolder();
    await using started = new RoomlogProcess(['start', '--sites', '2'], {
      ROOMLOG_DATA: folder,
      ROOMLOG_PORT: '0',
      ROOMLOG_SITES: '5',
      ROOMLOG_BROKERS: '',
      ROOMLOG_SAMPLE: 'false',
      ROOMLOG_ADMIN_PASSWORD: 'from-a-variable',
    });
    const [url = '', ...others] = await started.ready();

    expect(others).toHaveLength(1);
    expect(existsSync(join(folder, 'log.sqlite'))).toBe(true);
    expect(started.stdout + started.stderr).not.toContain('from-a-variable');
    const api = supertest(`${url}/api/v1`);
    const { body } = await api.post('/sessions').send({ username: 'admin', password: 'from-a-variable' }).expect(201);
    await api.get('/hotels').auth(body.token, { type: 'bearer' }).expect(200, { items: [], next: null });
  });

  test.skipIf(!brokers).for([
    ['false', true],
    ['true', false],
  ] as const)('on Kafka, ROOMLOG_NO_FSYNC=%s makes fsync %s', async ([value, fsync], { skip }) => {
    const admin = await connected(outsider().admin());
    skip((await admin.describeCluster()).brokers.length > 1, 'a cluster relies on its replicas');
    const prefix = uniquePrefix();
    const flags = ['--data', scratchFolder(), '--brokers', String(brokers), '--prefix', prefix, '--partitions', '1'];
    await using aggregator = new RoomlogProcess(['aggregator', ...flags], { ROOMLOG_NO_FSYNC: value });
    await aggregator.ready();

    const topic = { type: kafkajs.ConfigResourceTypes.TOPIC, name: `${prefix}events`, configNames: ['flush.messages'] };
    const { resources } = await admin.describeConfigs({ resources: [topic], includeSynonyms: false });
    expect(resources[0]?.configEntries[0]?.configValue === '1').toBe(fsync);
  });
});

describe('a mistake gets one clear line', () => {
  const run = (...args: string[]) => roomlog(args, { ROOMLOG_DATA: scratchFolder(), ROOMLOG_PORT: '0' });

  test.each([
    ['start --prot 80', /^roomlog: unknown option '--prot' \(Did you mean --port\?\) \(see "roomlog start --help"\)$/],
    ['strat', /^roomlog: unknown command 'strat' \(Did you mean start\?\)/],
    ['backup', /^roomlog: missing required argument 'file'/],
    ['start --brokers 127.0.0.1:9 --kafka-ca none.pem', /^roomlog: cannot use none.pem: no such file or directory$/],
    ['start --sites many', /--sites.*whole number from 1 to 32/],
    ['start --admin-password short', /^roomlog: the admin password must be at least 8 characters$/],
    ['site --name east', /needs --brokers/],
    ['audit replay --until yesterday', /--until.*time with its offset/],
    ['audit verify', /there is no log at/],
  ])('roomlog %s', async (command, saying) => {
    expectOneLine(await run(...command.split(' ')), saying);
  });

  test('a busy port', async () => {
    const port = await deadEnd();
    expectOneLine(await run('start', '--port', String(port)), `port ${port} is in use: choose another with --port`);
  });

  test("a relay's busy port", async () => {
    const port = await deadEnd();
    const flags = ['--upstream', `http://127.0.0.1:${port}`, '--username', 'lobby', '--password', 'any'];
    expectOneLine(await run('relay', ...flags, '--port', String(port)), `port ${port}: address already in use$`);
  });

  test.each(['.', 'data'])('a data folder that cannot be written: %s', async (below) => {
    const folder = scratchFolder();
    chmodSync(folder, 0o500);
    // Root could write there, unless it gives that right up.
    const through = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [];
    const data = join(folder, below);
    const { ended } = new RoomlogProcess(['start', '--port', '0', '--data', data], {}, through);
    expectOneLine(await ended, `^roomlog: cannot use ${data}: permission denied$`);
  });

  test('a site that cannot be reached', async () => {
    const url = `http://127.0.0.1:${await deadEnd()}`;
    expectOneLine(await run('export', '--url', url, '--token', 'any'), url);
  });

  test('a broker that cannot be reached', async () => {
    const address = `127.0.0.1:${await deadEnd()}`;
    expectOneLine(await run('start', '--brokers', address), `^roomlog: Cannot reach Kafka at ${address}`);
  });
});
