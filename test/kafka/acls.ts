import { join } from 'node:path';
import type { KafkaSettings } from '@roomlog/log';
import kafkajs, { type AclEntry } from 'kafkajs';
import supertest from 'supertest';
import { expect, test } from 'vitest';
import { NEEDS, type Role } from '../../libs/log/src/kafka/roles.js';
import { connected, openLog, outsider } from '../../libs/log/src/kafka/testing/clients.js';
import { own, records } from '../../libs/log/src/kafka/testing/reading.js';
import { roomlog, RoomlogProcess } from '../system/roomlog-process.js';
import { scratchFolder } from '../system/scratch-folder.js';
import { ADMIN_PASSWORD } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { aclOf, RIGHTS, type Right } from './acl-table.js';
import { passwordOf, type SecuredBroker } from './secured-broker.js';
import { uniquePrefix } from './shared-broker.js';

const rightsOf = (user: string): readonly Right[] => RIGHTS.get(user) ?? [];

/** For each right of each of Roomlog's rows, a user who has all the others. */
const LACKING = (Object.keys(NEEDS) as Role[]).flatMap((role) =>
  rightsOf(role).map((right, index) => ({ role, right, user: `${role}${index}` })),
);

export const ACL_USERS: string[] = [...RIGHTS.keys(), ...LACKING.map(({ user }) => user)];

/** They share the broker of the other tests of security, which takes seconds to start. */
export function testAcls(secured: () => SecuredBroker): void {
  const as = (username: string) =>
    ({
      brokers: [secured().signIn],
      tls: { ca: secured().cert },
      sasl: { mechanism: 'plain', username, password: passwordOf(username) },
    }) satisfies Partial<KafkaSettings>;

  /** A broker hears of an ACL a moment after its controller. */
  async function change(how: 'grant' | 'revoke', acls: AclEntry[]): Promise<void> {
    const admin = await connected(outsider([secured().open]).admin());
    await (how === 'grant' ? admin.createAcls({ acl: acls }) : admin.deleteAcls({ filters: acls }));
    const isKnown = async (acl: AclEntry) => (await admin.describeAcls(acl)).resources.length > 0;
    await expect.poll(() => Promise.all(acls.map(isKnown))).toEqual(acls.map(() => how === 'grant'));
  }

  const grantTable = (prefix: string) =>
    change(
      'grant',
      [...RIGHTS].flatMap(([user, rights]) => rights.map((right) => aclOf(user, right, prefix))),
    );

  test(
    'every command works with its row of ACLs, and says so if a right is taken away',
    { timeout: 180_000 },
    async () => {
      const [prefix, restored, folder] = [uniquePrefix(), uniquePrefix(), scratchFolder()];
      await Promise.all([grantTable(prefix), grantTable(restored)]);
      const variables = (user: string) => ({
        ROOMLOG_BROKERS: secured().signIn,
        ROOMLOG_PREFIX: user === 'restore' ? restored : prefix,
        ROOMLOG_KAFKA_CA: secured().certFile,
        ROOMLOG_KAFKA_SASL: 'plain',
        ROOMLOG_KAFKA_USERNAME: user,
        ROOMLOG_KAFKA_PASSWORD: passwordOf(user),
        ROOMLOG_ADMIN_PASSWORD: ADMIN_PASSWORD,
        ROOMLOG_NO_FSYNC: 'true',
        ROOMLOG_DATA: join(folder, user === 'aggregator' ? user : 'site'),
      });
      await using aggregator = new RoomlogProcess(['aggregator', '--partitions=1'], variables('aggregator'));
      await aggregator.ready();
      await using site = new RoomlogProcess(['site', '--name=lobby', '--port=0'], variables('site'));
      const api = supertest.agent(`${(await site.ready())[0]}/api/v1`);
      const { body } = await api.post('/sessions').send({ username: 'admin', password: ADMIN_PASSWORD }).expect(201);
      api.auth(body.token, { type: 'bearer' });
      await api.post('/hotels').send({ id: 'grand', name: 'Grand', timeZone: 'UTC' }).expect(201);
      await api.post('/room-types').send({ id: 'meeting', name: 'Meeting' }).expect(201);
      const hall = { id: 'hall', hotelId: 'grand', name: 'Hall', typeId: 'meeting', capacity: 10 };
      await api.post('/rooms').send(hall).expect(201);
      const book = (hour: number) =>
        api.post('/bookings').send({ roomId: 'hall', ...hours(hour, hour + 1), title: 'Talk' });
      await book(9).expect(201);

      const archive = join(folder, 'all.roomlog');
      for (const [user, ...args] of [
        ['backup', 'backup', archive],
        ['backup', 'rebuild'],
        ['backup', 'audit', 'verify'],
        ['follow', 'follow', '--once'],
        ['restore', 'restore', archive],
      ] as const)
        expect(await roomlog(args, variables(user)), String(args)).toMatchObject({ code: 0, stderr: '' });
      expect(aggregator.stderr + site.stderr).not.toContain('Kafka');
      expect(await roomlog(['rebuild'], variables('follow'))).toMatchObject({
        code: 1,
        stderr: `roomlog: Kafka does not allow this user Read on the topic ${prefix}vault. See the ACLs in docs/kafka.md.\n`,
      });

      // A site's user, where an aggregator's is needed. It may not describe the cluster either.
      const { stdout: findings } = await roomlog(['doctor', 'aggregator'], variables('site'));
      expect(findings).toMatch(/^FAILED +topics: Kafka does not allow this user Read on the topic \S+commands/m);
      expect(findings).toMatch(/^warning clocks: Kafka does not tell its time/m);

      const taken = [
        aclOf('site', { operation: 'Write', kind: 'topic', name: 'commands' }, prefix),
        aclOf('site', { operation: 'Read', kind: 'topic', name: 'vault' }, prefix),
        aclOf('aggregator', { operation: 'Read', kind: 'group', name: 'aggregators' }, prefix),
      ];
      await change('revoke', taken);
      const hindered = book(10).then();
      for (const right of [`Write on the topic ${prefix}commands`, `Read on the topic ${prefix}vault`])
        await expect.poll(() => site.stdout + site.stderr).toContain(right);
      await expect
        .poll(() => aggregator.stdout + aggregator.stderr)
        .toContain(`Read on the group ${prefix}aggregators`);
      await change('grant', taken);
      await hindered;
      await expect.poll(async () => (await book(11).set('idempotency-key', 'again')).status).toBe(201);
    },
  );

  test('boot names each right of the table if it is missing, so none is given in vain', async () => {
    const [prefix, unmade] = [uniquePrefix(), uniquePrefix()];
    await openLog({ brokers: [secured().open], prefix, partitions: 1 });
    // Each has its own, as it creates those topics that it may.
    const prefixOf = (user: string, { operation }: Right) => (operation === 'Create' ? `${unmade}${user}-` : prefix);
    const others = LACKING.flatMap(({ role, right, user }) =>
      rightsOf(role).flatMap((other) => (other === right ? [] : [aclOf(user, other, prefixOf(user, right))])),
    );
    await change('grant', others);

    for (const { role, right, user } of LACKING) {
      const create = rightsOf(role).some(({ operation }) => operation === 'DescribeConfigs');
      const booting = openLog({ ...as(user), prefix: prefixOf(user, right), partitions: 1, create, roles: [role] });

      await expect(booting.then(own), user).rejects.toThrow(
        `Kafka does not allow this user ${right.operation} on the ${right.kind} ${prefixOf(user, right)}${right.name}.`,
      );
    }
  });

  test("a site's user cannot create or write the history, and other programs do with their rows", async () => {
    const prefix = uniquePrefix();
    await grantTable(prefix);
    await expect(openLog({ ...as('site'), prefix, roles: ['site'] })).rejects.toThrow('start an aggregator first');
    const aggregator = await openLog({ ...as('aggregator'), prefix, partitions: 1, roles: ['aggregator'] });
    const site = await openLog({ ...as('site'), prefix, roles: ['site'] });

    for (const topic of ['events', 'vault'] as const) {
      await expect(site.append(topic, 0, records('forged'))).rejects.toThrow(`Write on the topic ${prefix}${topic}`);
      expect(await site.bounds(topic)).toEqual([{ first: 0, end: 0 }]);
    }

    const stock = (user: string) =>
      new kafkajs.Kafka({ ...as(user), ssl: as(user).tls, logLevel: kafkajs.logLevel.NOTHING });
    const createPartitioner = kafkajs.Partitioners.DefaultPartitioner;
    const producer = await connected(stock('producer').producer({ createPartitioner }));
    await producer.send({ topic: `${prefix}commands`, messages: [{ value: 'asked' }] });
    expect(await site.bounds('commands')).toEqual([{ first: 0, end: 1 }]);
    await aggregator.append('events', 0, records('decided'));
    const consumer = await connected(stock('consumer').consumer({ groupId: `${prefix}its-own`, maxWaitTimeInMs: 50 }));
    await consumer.subscribe({ topic: `${prefix}events`, fromBeginning: true });
    const read: string[] = [];
    await consumer.run({ eachMessage: async ({ message }) => void read.push(String(message.value)) });
    await expect.poll(() => read).toEqual(['decided']);
  });
}
