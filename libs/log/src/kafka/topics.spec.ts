import kafkajs from 'kafkajs';
import { describe, expect, test } from 'vitest';
import { freePort } from '../../../../test/kafka/broker.js';
import { brokers, uniquePrefix } from '../../../../test/kafka/shared-broker.js';
import { DEFAULT_PARTITIONS, LogSetupError } from '../log.js';
import { connected, handMadeTopics, openLog, outsider } from './testing/clients.js';
import { records } from './testing/reading.js';
import { configFor, lingeringSettings, unsafeSettings } from './topic-rules.js';

const refusal = async (opening: Promise<unknown>) => {
  const error = await opening.catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(LogSetupError);
  expect((error as Error).message).not.toContain('\n');
  return (error as Error).message;
};

const configOf = async (name: string) => {
  const admin = await connected(outsider().admin());
  const resources = [{ type: kafkajs.ConfigResourceTypes.TOPIC, name, configNames: [] }];
  const [found] = (await admin.describeConfigs({ resources, includeSynonyms: false })).resources;
  return Object.fromEntries(found!.configEntries.map(({ configName, configValue }) => [configName, configValue]));
};

describe.skipIf(!brokers)('boot on Kafka', () => {
  test('a topic that was lost is not made afresh', async () => {
    const prefix = uniquePrefix();
    await (await openLog({ prefix })).append('vault', 0, [{ key: '0-1-0', value: '{}' }]);
    const admin = await connected(outsider().admin());
    await admin.deleteTopics({ topics: [`${prefix}events`] });
    await expect.poll(() => admin.listTopics()).not.toContain(`${prefix}events`);

    expect(await refusal(openLog({ prefix }))).toContain(`no topic ${prefix}events, though ${prefix}vault is in use`);
  });

  test('processes that race to create the topics can all use them at once', async () => {
    const prefix = uniquePrefix();

    const logs = await Promise.all([1, 2, 3].map(() => openLog({ prefix })));

    expect(logs.map(({ partitions }) => partitions)).toEqual(Array(3).fill(DEFAULT_PARTITIONS));
    const offsets = await Promise.all(logs.map((log) => log.append('events', 5, records('a'))));
    expect(offsets.sort()).toEqual([0, 1, 2]);
    expect(await configOf(`${prefix}events`)).toMatchObject({ 'retention.ms': '-1', 'cleanup.policy': 'delete' });
    expect(await configOf(`${prefix}vault`)).toMatchObject({ 'cleanup.policy': 'compact' });
    expect(await configOf(`${prefix}commands`)).toMatchObject({ 'retention.ms': '86400000' });
  });

  test("leaves an operator's own settings alone", async () => {
    const prefix = await handMadeTopics({ events: { 'segment.bytes': '50000000' } });
    await openLog({ prefix });
    const before = await configOf(`${prefix}events`);

    await openLog({ prefix });

    expect(before).toMatchObject({ 'segment.bytes': '50000000' });
    expect(await configOf(`${prefix}events`)).toEqual(before);
  });

  test('names every setting that could lose history or break time', async () => {
    const prefix = await handMadeTopics({
      commands: { 'message.timestamp.type': 'CreateTime', 'max.message.bytes': '1000' },
      events: { 'retention.ms': '5000', 'retention.bytes': '9000000', 'cleanup.policy': 'compact' },
      vault: { 'cleanup.policy': 'compact,delete', 'unclean.leader.election.enable': 'true' },
    });
    await expect.poll(() => openLog({ prefix, create: false })).toMatchObject({ partitions: 1 });

    const message = await refusal(openLog({ prefix }));

    expect(message).toContain(`on ${prefix}commands set message.timestamp.type=LogAppendTime (it is CreateTime)`);
    expect(message).toContain('max.message.bytes=1000000 (it is 1000)');
    expect(message).toContain(
      'cleanup.policy=delete (it is compact), retention.ms=-1 (it is 5000), retention.bytes=-1',
    );
    expect(message).toContain('cleanup.policy=compact (it is compact,delete), unclean.leader.election.enable=false');
  });

  test('refuses topics with unequal partitions', async () => {
    const prefix = await handMadeTopics({}, { vault: 2 });

    expect(await refusal(openLog({ prefix }))).toContain(`${prefix}events has 1, ${prefix}vault has 2`);
  });

  test('a visitor creates nothing', async () => {
    const prefix = uniquePrefix();

    expect(await refusal(openLog({ prefix, create: false }))).toContain(`no topic ${prefix}commands`);
    expect(await (await connected(outsider().admin())).listTopics()).not.toContain(`${prefix}commands`);
  });

  test('goes on to the next broker named when the first is down', async () => {
    const log = await openLog({ brokers: [`127.0.0.1:${await freePort()}`, ...brokers!], partitions: 1 });

    expect(await log.append('events', 0, records('a'))).toBe(0);
  });
});

test('boot explains a broker that is not there, and names that cannot be right', async () => {
  const nobody = `127.0.0.1:${await freePort()}`;

  expect(await refusal(openLog({ brokers: [nobody] }))).toMatch(/^Cannot reach Kafka at .*ECONNREFUSED/);
  expect(await refusal(openLog({ brokers: ['127.0.0.1'] }))).toContain('host:port');
  expect(await refusal(openLog({ brokers: [nobody], prefix: 'a b' }))).toContain('prefix');
});

test('one replica must flush unless told not to, and several must keep two in step', () => {
  const unflushed = configFor('events', { replicas: 1, fsync: false });

  expect(unsafeSettings('events', unflushed, { replicas: 1, fsync: false })).toEqual([]);
  expect(unsafeSettings('events', unflushed, { replicas: 1, fsync: true })).toEqual([
    'flush.messages=1 (it is not set)',
  ]);
  expect(unsafeSettings('events', unflushed, { replicas: 3, fsync: true })).toEqual([
    'min.insync.replicas=2 (it is 1)',
  ]);
});

test('settings that keep erased data for longer are noticed', () => {
  const config = configFor('commands', { replicas: 1, fsync: true });

  expect(lingeringSettings('commands', config)).toEqual([]);
  expect(lingeringSettings('commands', { ...config, 'retention.ms': '-1' })).toEqual([
    'retention.ms=86400000 (it is -1)',
  ]);
});
