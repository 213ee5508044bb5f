import { partitioner, type Log } from '@roomlog/log';
import { expect, test } from 'vitest';
import { behaving } from '../../libs/log/src/embedded/testing/scratch-log.js';
import { MailServer } from '../system/mail-server.js';
import { System, type SystemOptions } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { book, problemOf } from './hotel-chain.js';
import { deliveriesOf, inboxOf, ofRoom, sorterOf, subscribe } from './watching.js';

const partitionOf = partitioner(3);
const ROOMS = ['alder', 'birch', 'cedar', 'damson', 'elm', 'fir'];
const far = ROOMS.find((id) => partitionOf(id) !== partitionOf('directory'))!;
const near = ROOMS.find((id) => partitionOf(id) !== partitionOf(far))!;

/** Two sites, each of which can be kept from the far room's partition. */
class Laggards extends System {
  readonly #holds = new Map<string, { held: Promise<void>; release: () => void }>();

  constructor(settings: NonNullable<SystemOptions['settings']>) {
    super({ sites: 2, partitions: 3, settings: (site) => ({ ...settings(site), log: this.#logOf(site) }) });
  }

  #logOf(site: string): Log {
    const [log, holds] = [this.log, this.#holds];
    return behaving(log, {
      async *read(topic, partition, from, signal) {
        for await (const batch of log.read(topic, partition, from, signal)) {
          if (topic === 'events' && partition === partitionOf(far)) await holds.get(site)?.held;
          yield batch;
        }
      },
    });
  }

  async open() {
    await this.start();
    await this.addHotel('berlin', ROOMS);
    const sorter = await sorterOf(this);
    return { sorter, other: this.sites.find((site) => site !== sorter)! };
  }

  hold(site: string): void {
    let release!: () => void;
    this.#holds.set(site, { held: new Promise((resolve) => (release = resolve)), release });
  }

  release(): void {
    for (const { release } of this.#holds.values()) release();
  }

  override stop(how?: 'stop' | 'kill'): Promise<void> {
    this.release();
    return super.stop(how);
  }
}

test('a site that lags sends its mail once it knows what that is about, and erases nothing till then', async () => {
  await using smtp = await MailServer.start();
  await using system = new Laggards(() => ({ mail: smtp.settings, patience: 2500 }));
  const { sorter, other } = await system.open();
  await sorter.admin.patch('/hotels/berlin').send({ site: other.name }).expect(200);
  const customer = { name: 'Ada Example', email: 'ada@guest.example' };

  system.hold(other.name);
  const { id } = await book(sorter.admin, { roomId: far, ...hours(9, 10), customer });
  await expect.poll(() => deliveriesOf(other.admin, { status: 'pending' })).toMatchObject([{ home: other.name }]);
  expect(await problemOf(other.admin.post('/personal-data/search').send({ q: 'ada' }))).toBe('503 site-behind');
  system.release();

  expect((await smtp.received(customer.email))[0]?.text).toContain(id);
});

test('a sorter that is stuck on one partition is relieved, however much it posts on the rest', async () => {
  await using system = new Laggards(() => ({ takeover: 900 }));
  const { sorter, other } = await system.open();
  const { id: subscriptionId } = await subscribe(other.admin, ofRoom(far));
  await subscribe(other.admin, ofRoom(near));

  system.hold(sorter.name);
  await book(other.admin, { roomId: far, ...hours(9, 10) });

  let day = 7;
  const heardWhileBusy = async () => {
    await book(other.admin, { roomId: near, ...hours(9, 10, ++day) });
    return inboxOf(other.admin, { subscriptionId });
  };
  await expect.poll(heardWhileBusy).toHaveLength(1);
});

test('a site that lags does not deny a booking that was made elsewhere', async () => {
  await using system = new Laggards(() => ({ patience: 2500 }));
  const { sorter, other } = await system.open();

  system.hold(other.name);
  const { id } = await book(sorter.admin, { roomId: far, ...hours(9, 10) });

  expect(await problemOf(other.admin.delete(`/bookings/${id}`))).toBe('503 site-behind');
  system.release();
  await other.admin.get(`/bookings/${id}`).expect(200);
});
