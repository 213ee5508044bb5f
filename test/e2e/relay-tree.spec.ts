import { describe, expect, test } from 'vitest';
import { bothLogs } from '../system/deployments.js';
import { EventStream } from '../system/event-stream.js';
import { relayOf } from '../system/relays.js';
import { roomlog, RoomlogProcess } from '../system/roomlog-process.js';
import { startSystem } from '../system/start-system.js';
import { Traffic } from '../system/traffic.js';

const ROOMS = Array.from({ length: 8 }, (_, n) => `room-${n}`);

describe.each(bothLogs)('$name', ({ options, skip }) => {
  test.skipIf(skip)('a tree of relays loses a parent under load, and no screen misses or repeats a thing', async () => {
    await using system = await startSystem({ ...options, sites: 2 });
    await system.addHotel('here', ROOMS);
    const account = await system.addUser({ role: 'auditor' });
    const [one, two] = system.sites;
    await using doomed = new RoomlogProcess(['relay', '--upstream', one.url, '--port', '0'], {
      ROOMLOG_USERNAME: account.username,
      ROOMLOG_PASSWORD: account.password,
    });
    await expect.poll(() => doomed.stdout + doomed.stderr).toContain('relay is ready');
    const [doomedUrl = ''] = /http:\S+/.exec(doomed.stdout) ?? [];
    const uncle = await relayOf([two.url], account, { maxRewind: 40 });
    const child = await relayOf([doomedUrl, uncle.url], account);
    const grandchild = await relayOf([child.url], account);

    const someRooms = ROOMS.slice(0, 3);
    using all = await child.stream();
    using some = await grandchild.stream({ filter: { roomId: { in: someRooms } } });
    using orphan = await EventStream.at(doomedUrl, {}, account);
    await using traffic = new Traffic(system, ROOMS);
    await traffic.progress(60);
    await expect.poll(() => some.events.length).toBeGreaterThan(0);

    await doomed.signal('SIGKILL');
    await orphan.ended;
    await traffic.progress(60);
    using adopted = await uncle.stream({}, { lastEventId: orphan.lastId });
    using late = await grandchild.stream({}, { lastEventId: all.events[4]?.id });
    await traffic.progress(60);
    await traffic.finish();

    const booked = ROOMS.map((room) =>
      traffic.acknowledged.flatMap(({ id, roomId }) => (roomId === room ? id : [])).sort(),
    );
    const heard = (...events: EventStream['events']) =>
      ROOMS.map((room) => events.flatMap(({ data }) => (data.roomId === room ? data.bookingId : [])));
    await expect.poll(() => heard(...all.events).map((ids) => ids.toSorted())).toEqual(booked);
    const inOrder = heard(...all.events);
    await expect.poll(() => heard(...orphan.events, ...adopted.events)).toEqual(inOrder);
    await expect.poll(() => heard(...all.events.slice(0, 5), ...late.events)).toEqual(inOrder);
    await expect.poll(() => heard(...some.events)).toEqual(inOrder.map((ids, n) => (n < someRooms.length ? ids : [])));
  });
});

test('wrong flags, a wrong password and a busy port each get one line', async () => {
  await using system = await startSystem();
  const { url } = system.sites[0];
  const relay = (...flags: string[]) => roomlog(['relay', '--username=admin', '--port=0', ...flags]);

  const endings = await Promise.all([
    relay('--upstream=berlin'),
    relay(`--upstream=${url}`),
    relay(`--upstream=${url}`, '--password=wrong'),
    relay(`--upstream=${url}`, '--password=wrong', `--port=${new URL(url).port}`),
  ]);

  expect(endings).toEqual(
    ['must be origins', 'in ROOMLOG_PASSWORD', 'refused the username or the password', 'already in use'].map(
      (cause) => ({
        code: 1,
        stdout: '',
        stderr: expect.stringMatching(new RegExp(`^.*${cause}.*\n$`)),
      }),
    ),
  );
});
