import { expect, test } from 'vitest';
import { sorterOf, subscribe } from '../api/watching.js';
import { kafkaProcesses } from '../system/deployments.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { WebhookReceiver } from '../system/webhook-receiver.js';

const ROOMS = ['alder', 'birch', 'cedar', 'damson'];

test.skipIf(kafkaProcesses.skip)(
  'a site that is killed while it sorts and delivers loses nothing, and each room’s steps keep their order',
  async () => {
    await using receiver = await WebhookReceiver.start();
    const variables = { ROOMLOG_WEBHOOK_ALLOW: '127.0.0.1', ROOMLOG_TAKEOVER_SECONDS: '2' };
    await using system = await startSystem({
      ...kafkaProcesses.options,
      sites: 2,
      aggregators: 1,
      partitions: 3,
      variables,
    });
    await system.addHotel('berlin', ROOMS);
    const doomed = await sorterOf(system);
    const survivor = system.sites.find((site) => site !== doomed)!;
    await subscribe(doomed.admin, { channels: ['inbox', 'webhook'], webhookUrl: receiver.url('/pms') });
    const killing = receiver.received('/pms', 20).then(() => doomed.service.kill());

    const booked = await Promise.all(
      ROOMS.map(async (roomId) => {
        const ids: string[] = [];
        for (let day = 7; day < 67; day++) {
          if (day === 57) await killing;
          const { body } = await survivor.admin
            .post('/bookings')
            .send({ roomId, title: 'Review', ...hours(9, 10, day) })
            .expect(201);
          ids.push(body.id);
        }
        return ids;
      }),
    );
    const firstCopies = () => [
      ...new Map(receiver.at('/pms').map(({ id, payload }) => [id, payload.data.notice!])).values(),
    ];
    await expect.poll(() => firstCopies().length, { timeout: 40_000 }).toBe(booked.flat().length);

    const inRoom = (id: string) =>
      firstCopies()
        .filter(({ roomId }) => roomId === id)
        .map(({ bookingId }) => bookingId);
    expect(ROOMS.map(inRoom)).toEqual(booked);
    expect(await survivor.list('/inbox')).toHaveLength(booked.flat().length);
  },
  90_000,
);
