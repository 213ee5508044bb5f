import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { removeDatabase } from '@roomlog/sqlite';
import { afterEach, expect, test } from 'vitest';
import { on, playAgainstTheClock, YEAR } from '../cases/case-hotel.js';
import { restoreLog } from '../system/restore-log.js';
import { inFile } from '../system/sqlite-file.js';
import { entryOf, queued, queueOf, quickToNotice } from './cut-off-site.js';
import { askFor, book, read } from './hotel-chain.js';

playAgainstTheClock(
  (stage) => {
    const lobby = () => stage.system.sites[1];
    const cutOff = () => stage.system.caughtUp().then(() => lobby().cutOff());
    afterEach(() => lobby().reconnect());

    test('a check-in counts though the link returns after the meeting, and no-shows wait for the queue', async () => {
      const { hotelId, alder, birch } = await stage.hotel({ policy: { checkInMinutes: 15 } });
      await stage.system.admin.patch(`/hotels/${hotelId}`).send({ site: 'site-2' }).expect(200);
      const { A, B } = stage.agents;
      const short = await book(B, { roomId: alder, ...on('01-06', '10:00', '11:00') });
      const long = await book(B, { roomId: birch, ...on('01-06', '10:00', '18:00') });
      const missed = await book(B, { roomId: alder, ...on('01-06', '11:00', '18:00') });
      await cutOff();

      await stage.setClock('01-06T10:05+01:00');
      const asked = await queued(B.post(`/bookings/${short.id}/check-in`));
      await queued(B.post(`/bookings/${long.id}/check-in`));
      await stage.setClock('01-06T12:00+01:00');
      await lobby().reconnect();

      await expect.poll(async () => (await read(A, missed.id)).status).toBe('no-show');
      const arrived = { status: 'confirmed', checkedInAt: `${YEAR}-01-06T10:05:00+01:00` };
      expect([await read(B, short.id), await read(B, long.id)]).toMatchObject([arrived, arrived]);
      expect(await entryOf(B, asked)).toMatchObject({ kind: 'check-in', bookingId: short.id, booking: arrived });
    });

    test("the first version's file is read, and what it holds is sent", async () => {
      const { hotelId, alder } = await stage.hotel();
      const [logId] = (await lobby().root.get('/health/ready')).get('roomlog-position')!.split('.');
      const words = { LOG: logId, USER: stage.members.D.id, HOTEL: hotelId, ROOM: alder, TIME: Date.now() };
      const frozen = await readFile(new URL('frozen-queue.sql', import.meta.url), 'utf8');
      const file = join(lobby().service.dataFolder, 'queue-site-2.sqlite');
      await lobby().service.stop();
      await removeDatabase(file);
      await inFile(
        file,
        frozen.replaceAll(/THE_([A-Z]+)/g, (_, word: keyof typeof words) => String(words[word])),
      );

      await lobby().service.start();
      await lobby().reconnect();

      expect(await queueOf(stage.agents.D)).toMatchObject([
        { status: 'returned', typed: { title: 'Returned' } },
        { status: 'confirmed', booking: { title: 'Frozen', customer: { name: 'Ada' } } },
      ]);
    });

    test('a request that waited longer than its id is remembered goes back to the clerk', async () => {
      const { alder: roomId } = await stage.hotel();
      await cutOff();
      const stale = await queued(askFor(stage.agents.B, { roomId, ...on('03-02', '09:00', '10:00') }));
      await stage.setClock('01-06T11:00+01:00');
      const fresh = await queued(askFor(stage.agents.B, { roomId, ...on('03-02', '10:00', '11:00') }));

      await stage.setClock('01-13T10:00+01:00');
      await lobby().reconnect();

      expect([await entryOf(stage.agents.B, stale), await entryOf(stage.agents.B, fresh)]).toMatchObject([
        { status: 'returned', problem: { code: 'queued-too-long' }, typed: { roomId, title: 'Review' } },
        { status: 'confirmed' },
      ]);
      expect(await stage.bookings({ roomId })).toHaveLength(1);
    });

    test('nothing is sent to a log that was restored meanwhile', async () => {
      await stage.setClock('01-13T11:00+01:00');
      const { alder: roomId } = await stage.hotel();
      await cutOff();
      const asked = await queued(askFor(stage.agents.B, { roomId, ...on('03-02', '09:00', '10:00') }));
      await stage.system.stop();
      await restoreLog(stage.system);
      await stage.system.start();
      expect(await entryOf(stage.agents.B, asked)).toMatchObject({ status: 'queued' });

      await lobby().reconnect();

      expect(await entryOf(lobby().admin, asked)).toMatchObject({
        status: 'returned',
        problem: { code: 'log-replaced' },
      });
      expect(await stage.bookings({ roomId })).toEqual([]);
    });
  },
  { settings: quickToNotice('site-2') },
);
