import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BookingView } from '@roomlog/contracts';
import { expect, onTestFinished, test } from 'vitest';
import { count } from '../chaos/checks/check.js';
import { overlaps } from '../chaos/checks/overlaps.js';
import { doubled, lost, staleReads, unsettled } from '../chaos/checks/writes.js';
import { Clerks } from '../chaos/clients/clerks.js';
import { HOTEL, openHotel } from '../chaos/clients/hotel.js';
import { Probes } from '../chaos/clients/probes.js';
import { seen, Sites } from '../chaos/clients/sites.js';
import { Writer } from '../chaos/clients/writer.js';
import { Dice } from '../chaos/dice.js';
import { History, isFinal, only } from '../chaos/history.js';
import { until } from '../chaos/until.js';
import { brokers, uniquePrefix } from '../kafka/shared-broker.js';
import { freePorts } from '../system/free-ports.js';
import { scratchFolder } from '../system/scratch-folder.js';
import { runAsProcess, Service } from '../system/service.js';
import { PASSWORD } from './booking.js';

const PATIENCE_MS = 60_000;

test.skipIf(!brokers)(
  'a rolling restart under load fails no request that is retried with its key, and doubles none',
  { timeout: 300_000 },
  async () => {
    const folder = scratchFolder();
    const variables = {
      ROOMLOG_BROKERS: brokers?.join() ?? '',
      ROOMLOG_PREFIX: uniquePrefix(),
      ROOMLOG_ADMIN_PASSWORD: PASSWORD,
    };
    const service = (name: string, ...args: string[]): [string, Service] => {
      const data = join(folder, name);
      return [name, new Service(data, () => runAsProcess([...args, `--data=${data}`], variables))];
    };
    const ports = (await freePorts(2)).map((port, index) => [`site-${index + 1}`, port] as const);
    // In the order of an upgrade.
    const services = new Map([
      service('aggregator-1', 'aggregator'),
      service('aggregator-2', 'aggregator'),
      ...ports.map(([name, port]) => service(name, 'site', `--name=${name}`, `--port=${port}`)),
    ]);
    const sites = new Sites(new Map(ports.map(([name, port]) => [name, `http://127.0.0.1:${port}`])));
    onTestFinished(async () => {
      await Promise.all([sites.close(), ...[...services.values()].map((each) => each.kill())]);
    });
    await Promise.all([...services.values()].map((each) => each.start()));
    await openHotel(sites, PASSWORD);

    const history = new History(join(folder, 'history.jsonl'));
    const writer = new Writer(sites, history);
    const [probes, clerks] = [new Probes(sites, writer), new Clerks(sites, writer, history, new Dice(1))];
    const expectEveryPartitionToBook = async (): Promise<void> => {
      const now = performance.now();
      expect(await until(() => probes.flowSince(now), PATIENCE_MS, 20)).toBe(true);
    };
    probes.start();
    clerks.start();
    try {
      await expectEveryPartitionToBook();
      for (const [name, each] of services) {
        clerks.rush(sites.urls.has(name) ? name : undefined);
        // So that the signal finds them under way.
        await sleep(10);
        expect((await each.stop())?.code, each.output).toBe(0);
        await expectEveryPartitionToBook();
        clerks.rush();
        await each.start();
      }
      await expectEveryPartitionToBook();
    } finally {
      await Promise.all([probes.stop(), clerks.stop()]);
    }
    await writer.settle();

    const position = await sites.furthestPosition();
    for (const site of sites.names) {
      const bookings = await sites.list<BookingView>(site, '/bookings', { hotelId: HOTEL, status: 'all' }, position);
      history.add('listed', { site, bookings: bookings.map(seen), inbox: [] });
    }
    const all = history.read();
    // Only a clash may refuse a request. One that came too late, or timed out, has failed.
    const failed = only(all, 'answered').filter((reply) =>
      isFinal(reply) ? !reply.booking && reply.code !== 'room-taken' : reply.status === 500,
    );
    expect([...failed, ...[unsettled, lost, doubled, overlaps, staleReads].flatMap((check) => check(all))]).toEqual([]);
    const [first, second] = only(all, 'listed');
    expect(second?.bookings).toEqual(first?.bookings);
    expect(count(all)['met silence or 503']).toBeGreaterThan(0);
  },
);
