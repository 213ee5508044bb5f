import { join } from 'node:path';
import { originOf } from '@roomlog/domain';
import type { Log, LogBatch } from '@roomlog/log';
import { startSite } from '@roomlog/site';
import { expect, onTestFinished, test } from 'vitest';
import { behaving } from '../../libs/log/src/embedded/testing/scratch-log.js';
import type { EventStream } from '../system/event-stream.js';
import { runHere, Service } from '../system/service.js';
import { SiteHandle } from '../system/site-handle.js';
import { day, morning, useOwnHotels } from './across-rooms.js';
import { book, bookingsOf, listed, onBothLogs, read } from './hotel-chain.js';

/** A log whose decisions can be held back, and then arrive one partition at a time, each in one batch. */
function delayed(log: Log) {
  let whenAsked: (() => Promise<void>) | undefined;
  const holds = new Map<number, { end: Promise<number>; release: (end: number) => void }>();
  async function* follow(...args: Parameters<Log['read']>): AsyncIterable<LogBatch> {
    const [topic, partition] = args;
    let held: LogBatch | undefined;
    for await (const batch of log.read(...args)) {
      held = { from: (held ?? batch).from, next: batch.next, records: [...(held?.records ?? []), ...batch.records] };
      if (topic === 'events' && held.next < ((await holds.get(partition)?.end) ?? 0)) continue;
      yield held;
      held = undefined;
    }
  }
  const bounds: Log['bounds'] = async (topic) => {
    await whenAsked?.();
    return log.bounds(topic);
  };
  return {
    log: behaving(log, { read: follow, bounds }),
    /** All arrives once the site asks where the log ends. */
    deliverWhenAsked(): void {
      whenAsked = () => this.deliver();
    },
    holdBack(): void {
      for (let partition = 0; partition < log.partitions; partition++) {
        let release: (end: number) => void = () => {};
        holds.set(partition, { end: new Promise((resolve) => (release = resolve)), release });
      }
    },
    async deliver(wanted: (partition: number) => boolean = () => true): Promise<void> {
      for (const [partition, { end }] of (await log.bounds('events')).entries())
        if (wanted(partition)) holds.get(partition)?.release(end);
    },
  };
}

const stepsIn = ({ events }: EventStream) => events.map(({ data }) => [data.bookingId, data.version, data.roomId]);

onBothLogs((chain) => {
  const stage = useOwnHotels(chain);

  let sites = 0;

  /** A third site, from which all further decisions are held back. */
  async function startFarSite() {
    const { system } = chain;
    const network = delayed(system.log);
    const settings = { name: `far-${++sites}`, dataFolder: join(system.folder, 'far'), host: '127.0.0.1', port: 0 };
    const service = new Service(settings.dataFolder, () => runHere(startSite({ ...settings, log: network.log })));
    await service.start();
    onTestFinished(async () => {
      await network.deliver();
      await service.stop();
    });
    network.holdBack();
    return { network, site: new SiteHandle(settings.name, service, 0, system) };
  }

  test('a site that has seen only the pending decision on a booking catches up before it says there is none', async () => {
    const { hall } = await stage.hotel({ a: {}, b: {}, hall: { sections: ['a', 'b'] } });
    const { network, site } = await startFarSite();
    const booking = await book(chain.admin, { roomId: hall, ...morning });
    const { partition, number } = originOf(booking.id)!;
    await network.deliver((each) => each === partition);
    const position = async () => (await site.root.get('/health/ready')).get('roomlog-position')?.split('.');
    await expect.poll(async () => Number((await position())?.[partition + 1])).toBeGreaterThanOrEqual(number);

    network.deliverWhenAsked();

    expect(await read(site.admin, booking.id)).toEqual(booking);
  });

  test.each([0, 2])('a site that gets partition %i late shows no slot taken twice and no step early', async (late) => {
    const { admin } = chain;
    const { hotelId, first, middle, last } = await stage.hotel({ first: {}, middle: {}, last: {} });
    const [home, spare] = late === 0 ? [first, last] : [last, first];
    const mover = await book(admin, { roomId: home, ...morning });
    await admin.patch(`/bookings/${mover.id}`).send({ roomId: middle }).expect(200);
    const { network, site } = await startFarSite();
    using live = await site.stream({ hotelId });

    // The late partition frees the room. The room's own then gives it away, and changes the booking that left.
    const witness = await book(admin, { roomId: middle, ...day('15:00', '16:00') });
    await admin.patch(`/bookings/${mover.id}`).send({ roomId: spare }).expect(200);
    const taker = await book(admin, { roomId: middle, ...morning });
    await admin.post(`/bookings/${taker.id}/swap`).send({ with: mover.id }).expect(200);
    await network.deliver((partition) => partition !== late);

    await expect.poll(() => listed(site.admin, '/bookings', { hotelId })).toContain(witness.id);
    expect(await bookingsOf(site.admin, { hotelId })).toMatchObject([{ id: mover.id, version: 2 }, witness]);

    await network.deliver();
    const steps = [
      [witness.id, 1, middle],
      [mover.id, 3, spare],
      [taker.id, 1, middle],
      [taker.id, 2, spare],
      [mover.id, 4, middle],
    ];
    await expect.poll(() => stepsIn(live)).toEqual(steps);
    for (const [index, { id }] of live.events.slice(0, -1).entries()) {
      using resumed = await chain.otherSite.stream({ hotelId }, { lastEventId: id });
      await expect.poll(() => stepsIn(resumed)).toEqual(steps.slice(index + 1));
    }
  });
});
