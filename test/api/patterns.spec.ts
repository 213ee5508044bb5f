import type { Pattern } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { bothLogs } from '../system/deployments.js';
import { deleteReplica } from '../system/replica-file.js';
import { book, dayIn, take, useHotelChain } from './hotel-chain.js';
import { inboxOf, ofRoom, sorted, sorterOf, subscribe, toldIn } from './watching.js';

const at = (hour: number) => dayIn(10)(`${hour}:00`, `${hour}:30`);
const [booked, cancelled] = [{ step: 'RoomBooked' }, { step: 'BookingCancelled' }] as const;

describe.each(bothLogs)('$name', ({ options, skip }) => {
  describe.skipIf(skip)('a pattern', () => {
    const chain = useHotelChain({ ...options, settings: () => ({ takeover: 1500 }) });

    async function watch(pattern: Pattern) {
      const roomId = await chain.room();
      const { token, agent } = await chain.user('member');
      await subscribe(agent, { ...ofRoom(roomId), pattern });
      const here = () => chain.system.sites.find(({ up }) => up)!;
      return {
        book: async (hour: number, fields = {}) => (await book(here().admin, { roomId, ...at(hour), ...fields })).id,
        take: (id: string, step: string) => take(here().admin, id, step),
        heard: async () => toldIn(await inboxOf(here().as(token))),
      };
    }

    test('"booked, then cancelled within an hour" goes on through restarts and rebuilds, and tells once', async () => {
      const room = await watch({ kind: 'then', first: booked, second: cancelled, per: 'booking', withinMinutes: 60 });
      const [first, second] = [await room.book(10), await room.book(11)];
      const hold = await room.book(12, { holdUntil: dayIn(5).date });
      await room.take(first, 'cancel');
      await sorted(chain.system);

      for (const site of chain.system.sites) {
        await site.service.stop();
        await deleteReplica(site);
      }
      await chain.system.start();
      for (const id of [hold, second]) await room.take(id, 'cancel');
      await sorted(chain.system);

      expect(await room.heard()).toEqual([`BookingCancelled ${first}`, `BookingCancelled ${second}`]);
    });

    test('"three cancellations in one room in a month" is counted on by the site that takes over', async () => {
      const room = await watch({ kind: 'times', of: cancelled, count: 3, per: 'room', withinMinutes: 30 * 24 * 60 });
      const ids = [await room.book(10), await room.book(11), await room.book(12)];
      for (const id of ids.slice(0, 2)) await room.take(id, 'cancel');
      await sorted(chain.system);
      const sorter = await sorterOf(chain.system);

      await sorter.service.stop();
      await room.take(ids[2]!, 'cancel');
      await sorted(chain.system);

      expect(await room.heard()).toEqual([`BookingCancelled ${ids[2]}`]);
      await sorter.service.start();
    });

    test('"held, and not confirmed in time" is told on an idle log, by the log’s time', async () => {
      const [first, second] = [{ step: 'RoomHeld' }, { step: 'HoldConfirmed' }] as const;
      const room = await watch({ kind: 'without', first, second, per: 'booking', withinMinutes: 2 / 60 });
      const hold = { holdUntil: dayIn(5).date };
      const confirmed = await room.book(10, hold);
      await room.take(confirmed, 'confirm');
      const forgotten = await room.book(11, hold);

      await expect.poll(room.heard).toContain(`RoomHeld ${forgotten}`);

      // On a slow machine the confirmation can really be late.
      const { body } = await chain.admin.get(`/bookings/${confirmed}/history`);
      const wasLate = Date.parse(body.items[1].at) - Date.parse(body.items[0].at) > 2000;
      expect(await room.heard()).toEqual([...(wasLate ? [`RoomHeld ${confirmed}`] : []), `RoomHeld ${forgotten}`]);
    });
  });
});
