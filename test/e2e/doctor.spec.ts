import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connected, handMadeTopics, outsider } from '../../libs/log/src/kafka/testing/clients.js';
import { brokers, uniquePrefix } from '../kafka/shared-broker.js';
import { RoomlogProcess, type Variables } from '../system/roomlog-process.js';
import { scratchFolder } from '../system/scratch-folder.js';
import { canMountDisks, SmallDisk } from '../system/small-disk.js';
import { inFile } from '../system/sqlite-file.js';

async function doctor(args: string[], variables: Variables = {}, through: string[] = []) {
  const { code, stdout, stderr } = await new RoomlogProcess(['doctor', ...args], variables, through).ended;
  expect(stderr).toBe('');
  return { code, stdout, failures: stdout.split('\n').filter((line) => line.startsWith('FAILED')) };
}

const saying = (...patterns: RegExp[]): unknown[] => patterns.map((pattern) => expect.stringMatching(pattern));

const clockOffBy = (seconds: number): Variables => ({
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(`const { now } = Date; Date.now = () => now() + ${seconds}e3`)}`,
});

function contentsOf(folder: string): Record<string, string> {
  const files = readdirSync(folder).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), 'base64')]));
}

test('names every mistake in the configuration at once, shows no secret, and makes no folder', async () => {
  const data = join(scratchFolder(), 'data');

  const { code, stdout, failures } = await doctor(['--data', data, '--public-url', 'https://rooms.example.com'], {
    ROOMLOG_ADMIN_PASSWORD: 'tiny',
    ROOMLOG_SMTP_URL: 'smtp://rooms:hush@mail.example.com',
    ROOMLOG_BROKER: 'kafka:9092',
  });

  expect({ code, failures }).toEqual({ code: 1, failures: saying(/the admin password/, /needs --mail-from/) });
  expect(stdout).toMatch(/^warning configuration: no command reads ROOMLOG_BROKER\./m);
  expect(stdout).toMatch(/^warning configuration: .* --trust-proxy/m);
  expect(stdout).toMatch(/^warning log: there is no .*log\.sqlite/m);
  expect(stdout).not.toMatch(/tiny|hush/);
  expect(existsSync(data)).toBe(false);
});

test(
  'passes an embedded log, running or stopped, leaves it as it was, and then finds each fault',
  { timeout: 180_000 },
  async () => {
    const data = scratchFolder();
    const flags = ['--data', data, '--port', '0', '--backups', '0'];
    await using started = new RoomlogProcess(['start', ...flags]);
    await started.ready();
    const beside = await doctor(flags);
    expect(beside.code, beside.stdout).toBe(0);
    expect(beside.stdout).toMatch(/^ok +replicas: .*replica-site-1\.sqlite mirrors this log/m);

    await started.signal('SIGTERM');
    const before = contentsOf(data);
    const early = await doctor(flags, clockOffBy(-3600));
    expect(early.failures).toEqual(saying(/clocks: the newest record is 3\d{3}\.\d s in the future/));
    expect(contentsOf(data)).toEqual(before);

    chmodSync(data, 0o755);
    await inFile(
      join(data, 'log.sqlite'),
      `DELETE FROM record WHERE id = (SELECT max(id) FROM record WHERE topic = 'events')`,
    );
    writeFileSync(join(data, 'replica-torn.sqlite'), 'rubbish'.repeat(1000));
    const damaged = await doctor(flags);
    expect(damaged.failures).toEqual(saying(/replica-site-1\.sqlite holds decisions that the log has lost/));
    expect(damaged.stdout).toMatch(/^warning replicas: .*replica-torn\.sqlite is corrupt/m);
    expect(damaged.stdout).toMatch(/^warning disk: other users can look into/m);

    rmSync(join(data, 'log.sqlite'));
    expect((await doctor(flags)).failures).toEqual(saying(/there are replicas, but no /));
  },
);

test.skipIf(!canMountDisks)('fails a disk that is full', async () => {
  await using disk = await SmallDisk.mount(2);

  const { code, failures } = await doctor(['--data', disk.folder], {}, disk.through);

  expect({ code, failures }).toEqual({ code: 1, failures: saying(/disk: 2 MB are free .* Make room/) });
});

test('says in one line that no broker answers, and checks the rest', async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, '');

  const { failures } = await doctor([
    'site',
    `--brokers=127.0.0.1:${(server.address() as AddressInfo).port}`,
    `--data=${file}`,
  ]);

  expect(failures).toEqual(saying(/a site needs its --name/, /is not a folder/, /brokers: Cannot reach Kafka/));
});

describe.skipIf(!brokers)('on Kafka', () => {
  const on = (prefix: string) => [
    'aggregator',
    `--brokers=${brokers?.join()}`,
    `--prefix=${prefix}`,
    '--no-fsync',
    `--data=${scratchFolder()}`,
  ];

  test('creates no topic, and fails a clock that is ahead of the cluster', async () => {
    const prefix = uniquePrefix();

    const { stdout, failures } = await doctor(on(prefix), clockOffBy(300));

    expect(failures).toEqual(saying(/clocks: this machine is (29|30)\d\.\d s ahead of Kafka's controller/));
    expect(stdout).toContain(`warning topics: there is no ${prefix}commands, ${prefix}events, ${prefix}vault.`);
    const topics = await (await connected(outsider().admin())).listTopics();
    expect(topics.filter((topic) => topic.startsWith(prefix))).toEqual([]);
  });

  test('fails the settings that a start refuses, and warns of those that it warns of', async () => {
    const prefix = await handMadeTopics({ events: { 'retention.ms': '1000' }, commands: { 'retention.ms': '-1' } });

    const { code, stdout, failures } = await doctor(on(prefix));

    expect({ code, failures }).toEqual({ code: 1, failures: saying(/topics: .*events set retention\.ms=-1/) });
    expect(stdout).toContain(`warning topics: Erased data lingers in ${prefix}commands`);
  });
});
