import { randomBytes } from 'node:crypto';
import { request } from 'node:http';
import { MAX_PHOTOS } from '@roomlog/contracts';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { bothLogs } from '../system/deployments.js';
import type { Agent } from '../system/site-handle.js';
import { startSystem } from '../system/start-system.js';
import { positionOf, problemOf, useHotelChain } from './hotel-chain.js';

const plain = (background: string, width = 64, height = 40) =>
  sharp({ create: { width, height, channels: 3, background } });
const noise = (side: number) =>
  sharp(randomBytes(side * side * 3), { raw: { width: side, height: side, channels: 3 } });
const upload = (agent: Agent, roomId: string, picture: Buffer, type = 'image/png') =>
  agent.post(`/rooms/${roomId}/photos`).type(type).send(picture);

describe.each(bothLogs)('$name', ({ options, skip }) => {
  test.skipIf(skip)('even noise fits the vault, and is served at every site until it is removed', async () => {
    await using system = await startSystem({ ...options, sites: 2, partitions: 2 });
    await system.addHotel('berlin', ['alder']);
    const [here, there] = system.sites;
    const picture = await noise(900).png().toBuffer();

    const { body: room } = await upload(here.admin, 'alder', picture).set('Idempotency-Key', 'once').expect(201);
    await upload(there.admin, 'alder', picture).set('Idempotency-Key', 'once').expect(201, room);

    const url = `/rooms/alder/photos/${room.photos[0]}`;
    const { body, headers } = await there.admin.get(url).expect('content-type', 'image/webp');
    expect(headers['cache-control']).toBe('private, max-age=31536000, immutable');
    expect(body.length).toBeGreaterThan(30_000);
    expect(JSON.stringify(await system.decisions())).not.toContain(body.toString('base64').slice(100, 140));
    await there.service.stop();
    await there.service.start();
    expect((await there.admin.get(url)).body).toEqual(body);

    const removed = await here.admin.delete(url).expect(200, { ...room, photos: [] });
    expect(await problemOf(there.admin.get(url).set(positionOf(removed)))).toBe('404 photo-not-found');
  });
});

describe('an upload', () => {
  const chain = useHotelChain({ sites: 1 });

  test('is turned upright, and loses its metadata', async () => {
    const picture = plain('teal', 3000, 1500)
      .withMetadata({ orientation: 6 })
      .withExifMerge({ IFD0: { Artist: 'Ann' } });

    const { body: room } = await upload(chain.admin, 'alder', await picture.jpeg().toBuffer(), 'image/jpeg');

    const { body } = await chain.admin.get(`/rooms/alder/photos/${room.photos[0]}`);
    const { width, height, exif, icc } = await sharp(body).metadata();
    expect({ width, height, exif, icc }).toEqual({ width: 800, height: 1600 });
  });

  test('may be of any of the four formats, one after another, until the room is full', async () => {
    for (let count = 1; count <= MAX_PHOTOS; count++) {
      const format = (['jpeg', 'png', 'webp', 'avif'] as const)[count % 4]!;
      const picture = await plain(`rgb(${count * 30},0,0)`)
        .toFormat(format)
        .toBuffer();
      expect((await upload(chain.admin, 'birch', picture, `image/${format}`).expect(201)).body.photos).toHaveLength(
        count,
      );
    }

    expect(await problemOf(upload(chain.admin, 'birch', await plain('blue').png().toBuffer()))).toBe(
      '409 too-many-photos',
    );
  });

  test('may be grey, deep, transparent or a sliver', async () => {
    const pictures = [
      plain('grey').toColourspace('b-w'),
      plain('red').toColourspace('rgb16').ensureAlpha(0.5),
      plain('green', 9000, 1),
    ];

    for (const picture of pictures) await upload(chain.admin, 'fuji', await picture.png().toBuffer()).expect(201);

    expect((await chain.admin.get('/rooms/fuji')).body.photos).toHaveLength(3);
  });

  test('of anything else is refused, whatever it claims to be', async () => {
    const send = (picture: Buffer, type?: string) => problemOf(upload(chain.admin, 'cedar', picture, type));
    const svg = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>');
    const huge = await plain('red').jpeg().toBuffer();
    const frame = huge.indexOf(Buffer.from([0xff, 0xc0]));
    huge.writeUInt16BE(12_000, frame + 5);
    huge.writeUInt16BE(12_000, frame + 7);

    expect(await send(svg, 'image/svg+xml')).toBe('415 unsupported-media-type');
    expect(await send(svg)).toBe('415 unsupported-media-type');
    expect(await send(Buffer.from('\0\0\0\x18ftypheic\0\0\0\0mif1heic'), 'image/heic')).toBe(
      '415 unsupported-media-type',
    );
    expect(await send(Buffer.alloc(0))).toBe('415 unsupported-media-type');
    expect(await problemOf(chain.admin.post('/rooms/cedar/photos').send({}))).toBe('415 unsupported-media-type');
    expect(await send((await noise(200).png().toBuffer()).subarray(0, 9000))).toBe('422 photo-unreadable');
    expect(await send(huge)).toBe('413 payload-too-large');
  });

  /** The status of an upload that is never finished. */
  function unfinished(headers: Record<string, string | number>, start: Buffer) {
    return new Promise((resolve, reject) => {
      const url = `${chain.system.sites[0].url}/api/v1/rooms/cedar/photos`;
      const sending = request(url, { method: 'POST', headers: { 'content-type': 'image/png', ...headers } });
      sending.on('error', reject).on('response', ({ statusCode }) => {
        resolve(statusCode);
        sending.destroy();
      });
      sending.write(start);
    });
  }

  test('that is too large, or from a stranger, is refused before its end', async () => {
    const authorization = `Bearer ${chain.system.adminToken}`;

    expect(await unfinished({ 'content-length': 1e6 }, Buffer.alloc(1))).toBe(401);
    expect(await unfinished({ authorization, 'content-length': 30e6 }, Buffer.alloc(1))).toBe(413);
    expect(await unfinished({ authorization }, Buffer.alloc(27e6))).toBe(413);
  });

  test("is for the hotel's managers, and its photo for the hotel's people", async () => {
    const picture = await plain('gold').png().toBuffer();
    const [manager, desk, stranger] = [
      await chain.user('manager'),
      await chain.user('desk'),
      await chain.user('admin', 'tokyo'),
    ];

    const url = `/rooms/cedar/photos/${(await upload(manager.agent, 'cedar', picture).expect(201)).body.photos[0]}`;

    await desk.agent.get(url).expect(200);
    expect(await problemOf(stranger.agent.get(url))).toBe('403 forbidden');
    for (const { agent } of [desk, stranger]) {
      await upload(agent, 'cedar', picture).expect(403);
      await agent.delete(url).expect(403);
    }
  });
});
