import { join } from 'node:path';
import { expect, test } from 'vitest';
import { queued, queueOf } from '../api/cut-off-site.js';
import { askFor, book, bookingsOf } from '../api/hotel-chain.js';
import { brokers } from '../kafka/shared-broker.js';
import { KafkaProxy } from '../system/kafka-proxy.js';
import { roomlog } from '../system/roomlog-process.js';
import { runAsProcess, Service } from '../system/service.js';
import { SiteHandle } from '../system/site-handle.js';
import { ADMIN_PASSWORD, startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';

test.skipIf(!brokers)(
  'a site that is cut off from Kafka and then killed starts, queues, and books once',
  async () => {
    await using system = await startSystem({ log: 'kafka', partitions: 2 });
    await system.addHotel('berlin', ['alder', 'birch']);
    using proxy = await KafkaProxy.before(brokers![0]!);
    const variables = {
      ...system.variables,
      ROOMLOG_BROKERS: proxy.address,
      ROOMLOG_PORT: '0',
      ROOMLOG_NO_FSYNC: 'true',
    };
    const command = (name: string) => ['site', '--name', name, '--data', join(system.folder, name)];
    const service = new Service(join(system.folder, 'lobby'), () => runAsProcess(command('lobby'), variables));
    await using _ = { [Symbol.asyncDispose]: () => service.kill().then(() => {}) };
    const lobby = new SiteHandle('lobby', service, 0, system);
    await service.start();
    const before = await book(lobby.admin, hours(8, 9));
    await lobby.admin.get('/bookings').expect(200);

    proxy.cut();
    const withoutReplica = roomlog(command('new'), variables);
    const inFlight = () => askFor(lobby.admin, { ...hours(9, 10), title: 'In flight' }).set('Idempotency-Key', 'first');
    await expect.poll(async () => (await inFlight()).body.status).toBe('queued');
    await service.kill();
    await service.start();

    const clerk = lobby.as(await lobby.signIn('admin', ADMIN_PASSWORD));
    const read = await clerk.get('/bookings').expect(200);
    expect([read.body.items, Number(read.get('roomlog-age')) >= 5]).toEqual([[before], true]);
    await queued(askFor(clerk, { ...hours(10, 11), title: 'Loser' }));
    await queued(askFor(clerk, { ...hours(11, 12), title: 'Last' }));
    const rival = await book(system.admin, { ...hours(10, 11), title: 'Rival' });
    expect(await withoutReplica).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^roomlog: Cannot reach .*\n$/),
    });

    proxy.mend();
    await lobby.reconnect();

    expect(await queueOf(clerk)).toMatchObject([
      { title: 'In flight', status: 'confirmed' },
      { title: 'Loser', status: 'lost', problem: { clash: { bookingId: rival.id } } },
      { title: 'Last', status: 'confirmed' },
    ]);
    await system.caughtUp();
    const titles = (await bookingsOf(system.admin, {})).map(({ title }) => title);
    expect(titles.toSorted()).toEqual(['In flight', 'Last', 'Review', 'Rival']);
    expect((await service.stop())?.code).toBe(0);
  },
  120_000,
);
