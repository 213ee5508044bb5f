import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import kafkajs from 'kafkajs';
import { describe, expect, test } from 'vitest';
import { connected, handMadeTopics, outsider } from '../../libs/log/src/kafka/testing/clients.js';
import { configFor } from '../../libs/log/src/kafka/topic-rules.js';
import { book, read } from '../api/hotel-chain.js';
import { deliveriesOf, sorted, subscribe } from '../api/watching.js';
import { brokerFolder } from '../kafka/shared-broker.js';
import { MailServer } from '../system/mail-server.js';
import { tracesIn } from '../system/raw-bytes.js';
import { deleteReplica } from '../system/replica-file.js';
import { System } from '../system/start-system.js';
import { hours } from '../system/times.js';

const customer = {
  name: 'Quillon Vexworth',
  phone: '+44 20 7946 0731',
  email: 'zyqvex@guest.example',
  idNumber: 'XJ55019Q',
};
const WORDS = [
  'Quillon',
  'Vexworth',
  'zyqvex',
  '7946 0731',
  'XJ55019Q',
  'Kestrelgate',
  'Marlowby',
  'Thistlewick',
  'Ombersley',
  'jorrocks',
];

/** They are in the first rows of each file, the last, and between. Others' rows make the files' pages split. */
async function leaveTraces(system: System) {
  const { admin } = system;
  await system.addHotel('berlin', ['alder', 'birch', 'cedar']);
  const account = {
    username: 'jorrocks',
    name: 'Ione Ombersley',
    email: 'jorrocks@hotel.example',
    password: 'a-long-password',
  };
  const { body: user } = await admin
    .post('/users')
    .send({ ...account, roles: [{ role: 'desk' }] })
    .expect(201);
  await subscribe(system.sites[0].as(await system.sites[0].signIn(account.username, account.password)), {
    name: 'Ombersley’s watch',
  });
  await subscribe(admin, { filter: { customer: customer.name } });
  const theirs = [];
  for (let round = 0; round < 3; round++) {
    const fields = { customer, title: 'Kestrelgate merger', note: `Marlowby ${'long '.repeat(790 * (round % 2))}` };
    theirs.push(await book(admin, { roomId: 'alder', ...hours(9, 10, 7 + round), ...fields }));
    const others = Array.from({ length: 100 }, (_, index) => ({
      roomId: index % 2 ? 'alder' : 'cedar',
      ...hours(9, 10, 20 + 100 * round + index),
      customer: { name: `Guest ${round} ${index}` },
      note: 'Tea at ten. '.repeat(index),
    }));
    await Promise.all(others.map((other) => book(admin, other)));
    for (const site of system.sites) await site.admin.get('/bookings').query({ q: 'kestrel' }).expect(200);
  }
  await admin.patch(`/bookings/${theirs[0]!.id}`).send({ title: 'Thistlewick review' }).expect(200);
  await sorted(system);
  return { userId: user.id as string, theirs };
}

describe.each([
  { name: 'on the embedded log', log: 'embedded', skip: false },
  { name: 'on Kafka', log: 'kafka', skip: !brokerFolder },
] as const)('$name', ({ log, skip }) => {
  test.skipIf(skip)(
    'after an erasure no file has a trace, and the history is whole',
    { timeout: 120_000 },
    async () => {
      await using smtp = await MailServer.start();
      await using system = new System({ log, sites: 2, partitions: 2, settings: () => ({ mail: smtp.settings }) });
      const vault = { 'segment.ms': '1000', 'max.compaction.lag.ms': '1000' };
      if (log === 'kafka') system.prefix = await handMadeTopics({ vault }, { commands: 2, events: 2, vault: 2 });
      await system.start();
      smtp.refuse(customer.email);
      const { userId, theirs } = await leaveTraces(system);
      await expect.poll(async () => (await deliveriesOf(system.admin, {})).length).toBeGreaterThan(0);
      const [here, away] = system.sites;
      await away.service.stop();
      await system.aggregators[0].restart();
      const files = (await tracesIn(system.folder, ['Vexworth'])).join();
      for (const file of ['replica-site-1', 'search-site-1', 'replica-site-2', 'search-site-2'])
        expect(files).toContain(file);
      const onBroker = async () => (log === 'kafka' ? tracesIn(brokerFolder!, WORDS, new RegExp(system.prefix)) : []);
      const topics = new Set((await onBroker()).map((trace) => /commands|vault|events/.exec(trace)?.[0]));
      expect(topics).toEqual(new Set(log === 'kafka' ? ['commands', 'vault'] : []));

      const { body: found } = await here.admin.post('/personal-data/search').send({ q: 'vexworth' }).expect(200);
      for (const subject of [{ customers: [found.customers[0].key] }, { userId }]) {
        await here.admin.post('/personal-data/erase').send(subject).expect(200);
      }
      await away.service.start();

      await expect.poll(() => tracesIn(system.folder, WORDS), { interval: 250 }).toEqual([]);
      expect(WORDS.filter((word) => here.service.output.includes(word))).toEqual([]);
      const archive = join(system.folder, 'new.backup');
      expect((await system.roomlog('backup', archive)).code).toBe(0);
      const text = gunzipSync(await readFile(archive)).toString();
      expect([text.includes('Guest 2 99'), WORDS.filter((word) => text.includes(word))]).toEqual([true, []]);
      if (log === 'kafka') await expireCommands(system.prefix);
      await expect.poll(onBroker, { timeout: 60_000, interval: 500 }).toEqual([]);

      await away.service.stop();
      await deleteReplica(away);
      await away.service.start();
      for (const { admin } of system.sites) {
        const { id, roomId, start, end } = theirs[0]!;
        expect(await read(admin, id)).toMatchObject({
          roomId,
          start,
          end,
          status: 'confirmed',
          title: null,
          customer: null,
          erased: true,
        });
        const hits = async (q: string) => (await admin.get('/bookings').query({ q }).expect(200)).body.items.length;
        expect([await hits('kestrel'), await hits('Guest 2 99')]).toEqual([0, 1]);
      }
      expect((await system.roomlog('audit', 'verify')).code).toBe(0);
    },
  );
});

/** As a day's wait would. */
async function expireCommands(prefix: string) {
  const config = { ...configFor('commands', { replicas: 1, fsync: false }), 'retention.ms': '1000' };
  const configEntries = Object.entries(config).map(([name, value]) => ({ name, value }));
  const resources = [{ type: kafkajs.ConfigResourceTypes.TOPIC, name: `${prefix}commands`, configEntries }];
  await (await connected(outsider().admin())).alterConfigs({ validateOnly: false, resources });
}
