import { copyFile, mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { ERASURE_MARKER, LOSS_NOTE, type BookingView, type Decision, type DecisionBody } from '@roomlog/contracts';
import { CHAIN_START, openEmbeddedLog, partitioner, seal, sha256, type Head, type Log } from '@roomlog/log';
import { foldInto, replicaFile } from '@roomlog/site';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { Outliner } from '../../apps/cli/src/verify/outliner.js';
import * as stretches from '../../apps/cli/src/verify/stretch.js';
import * as rows from '../../apps/cli/src/verify/rows.js';
import { verify, type VerifyOptions } from '../../apps/cli/src/verify/verify.js';
import { behaving } from '../../libs/log/src/embedded/testing/scratch-log.js';
import { bothLogs } from '../system/deployments.js';
import { tracesIn } from '../system/raw-bytes.js';
import { restoreLog } from '../system/restore-log.js';
import { scratchFolder } from '../system/scratch-folder.js';
import { spreadHotel } from '../system/spread-hotel.js';
import { inFile, spoil } from '../system/sqlite-file.js';
import { startSystem, type System } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { Traffic } from '../system/traffic.js';

async function verified(open: () => Promise<Log>, options: VerifyOptions = {}) {
  const lines: string[] = [];
  const isWell = await verify(open, options, (line) => lines.push(line));
  const after = (label: string) =>
    lines.filter((line) => line.startsWith(label)).map((line) => line.slice(label.length));
  return { isWell, text: lines.join('\n'), bad: after('BAD: '), digest: after('Digest: ')[0] };
}

const replicaOf = ({ sites: [site] }: System) => replicaFile(site.service.dataFolder, site.name);

describe('a history that has been tampered with', () => {
  const partitionOf = partitioner(6);
  let system: System;
  let rooms: Record<'a' | 'b' | 'c' | 'd' | 'ab' | 'hotelId', string>;
  let booked: Record<'moved' | 'hall' | 'erased' | 'first' | 'second' | 'last', BookingView>;
  let digest: string | undefined;
  /** The partition of the room `d`, and its decisions. */
  let p: number;
  let chain: Decision[];

  beforeAll(async () => {
    system = await startSystem();
    rooms = await spreadHotel(system, { a: {}, b: {}, c: {}, d: {}, ab: { sections: ['a', 'b'] } });
    const book = async (roomId: string, hour: number, name = 'Quarrender') => {
      const booking = { roomId, ...hours(hour, hour + 1), title: 'Merger talks', customer: { name } };
      return (await system.admin.post('/bookings').send(booking).expect(201)).body as BookingView;
    };
    await system.admin
      .post('/subscriptions')
      .send({ name: 'All', topic: { kind: 'hotel', id: rooms.hotelId }, channels: ['inbox'] })
      .expect(201);
    const [moved, hall, erased] = [
      await book(rooms.c, 9),
      await book(rooms.ab, 12),
      await book(rooms.d, 5, 'Vexworth'),
    ];
    // The slot is taken again in a partition that is read before the one that records its release.
    await system.admin.patch(`/bookings/${moved.id}`).send({ roomId: rooms.a }).expect(200);
    await system.admin.patch(`/bookings/${moved.id}`).send({ roomId: rooms.b }).expect(200);
    const other = await book(rooms.a, 9);
    await system.admin.post(`/bookings/${moved.id}/swap`).send({ with: other.id }).expect(200);
    const series = { roomId: rooms.c, ...hours(20, 21), title: 'Weekly', rrule: 'FREQ=WEEKLY;COUNT=3' };
    await system.admin.post('/bookings').send(series).expect(201);
    const { body: found } = await system.admin.post('/personal-data/search').send({ q: 'vexworth' }).expect(200);
    await system.admin
      .post('/personal-data/erase')
      .send({ customers: [found.customers[0].key] })
      .expect(200);
    const [first, second, last] = [await book(rooms.d, 9), await book(rooms.d, 11), await book(rooms.d, 13)];
    booked = { moved, hall, erased, first, second, last };
    await system.stop();
    p = partitionOf(rooms.d);
    chain = (
      await inFile<{ value: string }>(
        logIn(system.folder),
        '',
        `SELECT value FROM record WHERE ${events()} ORDER BY offset`,
      )
    ).map(({ value }) => JSON.parse(value) as Decision);
    digest = (await verified(() => system.openLog({ readOnly: true }))).digest;
  });
  afterAll(() => system[Symbol.asyncDispose]());

  const logIn = (folder: string) => join(folder, 'log.sqlite');
  const events = () => `topic = 'events' AND partition = ${p}`;
  const numberOf = ({ id }: BookingView) => Number(id.slice(1));
  const decisionOf = (booking: BookingView) => chain[numberOf(booking) - 1] as Decision;
  const place = (booking: BookingView) => `partition ${p}, offset ${numberOf(booking) - 1}`;
  const recordOf = (booking: BookingView) => `${events()} AND offset = ${numberOf(booking) - 1}`;
  const valueOf = (booking: BookingView) => `topic = 'vault' AND key = '${decisionOf(booking).value}'`;
  const bodyOf = ({ v: _v, n: _n, prev: _prev, hash: _hash, ...body }: Decision): DecisionBody => body;

  /** A copy of the log and the replica, after these statements. */
  async function tampered({ log = '', replica = '' }) {
    const folder = scratchFolder();
    const [file, copy] = [logIn(folder), join(folder, 'replica.sqlite')];
    await Promise.all([copyFile(logIn(system.folder), file), copyFile(replicaOf(system), copy)]);
    await Promise.all([inFile(file, log), inFile(copy, replica)]);
    const open = () => openEmbeddedLog({ file, readOnly: true });
    const withReplica = async () => {
      const result = await verified(open, { replica: [copy] });
      return { ...result, bad: result.bad.map((line) => line.replace(`replica ${copy}: `, '')) };
    };
    return { file, copy, open, withReplica, verify: (options?: VerifyOptions) => verified(open, options) };
  }

  /** Statements that give the partition another history, with a sound chain. */
  function resealed(change: (text: string, decision: Decision) => string): string {
    let head: Head = CHAIN_START;
    const updates = chain.map((decision, offset) => {
      const sealed = seal(JSON.parse(change(JSON.stringify(bodyOf(decision)), decision)) as DecisionBody, head);
      head = sealed;
      return `UPDATE record SET value = '${sealed.text}' WHERE ${events()} AND offset = ${offset}`;
    });
    return updates.join(';');
  }
  const rewriting = (booking: BookingView, ...changes: [string | number, string | number][]) =>
    resealed((text, { n }) =>
      n === numberOf(booking) ? changes.reduce((all, [from, to]) => all.replaceAll(`${from}`, `${to}`), text) : text,
    );
  const movedTo = (booking: BookingView, { start, end }: BookingView): [number, number][] => [
    [Date.parse(booking.end), Date.parse(end) + 1],
    [Date.parse(booking.start), Date.parse(start) + 1],
  ];

  test('untouched, it passes with its replica and its digest, and leaves no personal data about', async () => {
    const { copy, open } = await tampered({});
    const temporary = join(scratchFolder(), 'temporary');
    await mkdir(temporary);
    vi.stubEnv('TMPDIR', temporary);
    const seen: string[] = [];
    // The temporary file is whole when the rows are compared.
    const { differingRows } = rows;
    using _ = vi.spyOn(rows, 'differingRows').mockImplementation(async function* (...given) {
      seen.push(...(await tracesIn(temporary, [booked.first.id, 'Merger', 'Quarrender', 'argon2'])));
      yield* differingRows(...given);
    });

    const result = await verified(open, { replica: [copy], against: digest }).finally(() => vi.unstubAllEnvs());

    expect(result).toMatchObject({ isWell: true, bad: [], digest });
    expect(result.text).toMatch(/intact[^]*still a prefix[^]*matches the log/);
    expect(result.text).not.toContain('WARNING');
    expect(digest?.length).toBeLessThan(80);
    expect(seen).toEqual([expect.stringContaining(booked.first.id)]);
    expect(await readdir(temporary)).toEqual([]);
  });

  test('a record that was changed, dropped or reordered is named', async () => {
    const { first, second } = booked;
    const n = numberOf(first);
    const swap = `UPDATE record SET offset = -1 WHERE ${recordOf(first)};
      UPDATE record SET offset = ${n - 1} WHERE ${recordOf(second)};
      UPDATE record SET offset = ${numberOf(second) - 1} WHERE offset = -1`;
    const missing = `decision ${n} is missing or unreadable, and decision ${n + 1} stands in its place`;

    for (const [log, problem] of [
      [
        `UPDATE record SET value = replace(value, 'confirmed', 'cancelled') WHERE ${recordOf(first)}`,
        `${place(first)}: decision ${n} was altered`,
      ],
      [`DELETE FROM record WHERE ${recordOf(first)}`, `partition ${p}, offset ${n}: ${missing}`],
      [swap, expect.stringContaining(`${place(first)}: decision ${n} is missing`)],
    ])
      expect(await (await tampered({ log })).verify()).toMatchObject({
        isWell: false,
        bad: [problem],
        digest: undefined,
      });
  });

  test('a record that has a good seal, and is no decision, is named', async () => {
    const { first } = booked;
    const { n, prev } = decisionOf(first);
    const sealedWith = (rest: string) => {
      const covered = `{"v":2,"n":${n},"prev":"${prev}",${rest}`;
      return `UPDATE record SET value = '${covered},"hash":"${sha256(covered)}"}' WHERE ${recordOf(first)}`;
    };

    for (const [rest, fault] of [
      ['rubbish', 'is not JSON'],
      ['"outcome":null', 'is not one that Roomlog writes'],
    ] as const)
      expect((await (await tampered({ log: sealedWith(rest) })).verify()).bad).toContain(
        `${place(first)}: decision ${n} is sealed, but ${fault}`,
      );
  });

  test('a tail that was cut off is named by the digest, and by a replica', async () => {
    const n = numberOf(booked.last);
    const copy = await tampered({ log: `DELETE FROM record WHERE ${events()} AND offset >= ${n - 1}` });

    expect((await copy.verify({ against: digest })).bad).toEqual([
      `partition ${p} ends at decision ${n - 1}, but had ${chain.length} when the digest was taken`,
    ]);
    expect((await copy.withReplica()).bad).toEqual([
      `it has read decision ${chain.length} of partition ${p}, which the log no longer holds`,
    ]);
  });

  test('a history that was rewritten with a sound chain is named by the digest', async () => {
    const copy = await tampered({ log: rewriting(booked.first, ['"private":false', '"private":true']) });

    expect((await copy.verify()).isWell).toBe(true);
    // Once in 4,096 times the partition's two characters are the same.
    expect((await copy.verify({ against: digest })).bad).toEqual([
      expect.stringMatching(
        `^partition ${p}: decision ${chain.length} is not the digest's|rewritten, in some partition`,
      ),
    ]);
  });

  test("an overlap is named, in one room and with a hall in another partition's section", async () => {
    const { first, second, hall } = booked;
    const inRoom = await tampered({ log: rewriting(second, ...movedTo(second, first)) });
    const inSection = await tampered({ log: rewriting(first, ...movedTo(first, hall), [rooms.d, rooms.b]) });

    expect((await inRoom.verify()).bad).toEqual([
      expect.stringContaining(`${place(second)}: booking ${second.id} overlaps ${first.id} in the room ${rooms.d}`),
    ]);
    expect((await inSection.verify()).bad).toEqual([
      expect.stringMatching(
        `(${first.id} overlaps ${hall.id}|${hall.id} overlaps ${first.id}) in the room ${rooms.b},`,
      ),
    ]);
  });

  test('a value that is missing, spoilt, marked without a decision or back after its erasure is named', async () => {
    const { first, second, last, erased } = booked;
    const copy = await tampered({
      log: `DELETE FROM record WHERE ${valueOf(first)};
        UPDATE record SET value = substr(value, 1, 40) WHERE ${valueOf(second)};
        UPDATE record SET value = '${ERASURE_MARKER}' WHERE ${valueOf(last)};
        UPDATE record SET value = '{"v":1,"personal":{}}' WHERE ${valueOf(erased)}`,
    });
    const its = (booking: BookingView, fault: string) =>
      `${place(booking)}: its value ${decisionOf(booking).value} ${fault}`;

    expect(new Set((await copy.verify()).bad)).toEqual(
      new Set([
        its(first, 'is lost: it is missing from the vault'),
        its(second, 'is lost: it is unreadable'),
        its(last, 'has a marker in its place, but no decision erased it'),
        its(erased, 'was erased, but is still in the vault'),
      ]),
    );
  });

  test('a value that was lost before a restore is named, and is no new damage', async () => {
    const copy = await tampered({ log: `UPDATE record SET value = '${LOSS_NOTE}' WHERE ${valueOf(booked.first)}` });

    const { text, ...verdict } = await copy.verify();

    expect(verdict).toMatchObject({ isWell: true, digest });
    expect(text).toContain(`WARNING: ${place(booked.first)}: its value ${decisionOf(booked.first).value} was lost`);
  });

  test('garbage under the key of a value is no alarm, before it or after it', async () => {
    const garbage = (offset: string) =>
      `INSERT INTO record (topic, partition, offset, time, key, value)
       SELECT topic, partition, ${offset}, time, key, 'garbage' FROM record WHERE ${valueOf(booked.first)} LIMIT 1`;
    const copy = await tampered({
      log: `UPDATE record SET offset = -2 * offset - 1 WHERE topic = 'vault';
        UPDATE record SET offset = -offset WHERE topic = 'vault'; ${garbage('0')}; ${garbage('999')}`,
    });

    expect(await copy.verify()).toMatchObject({ isWell: true, digest });
  });

  test('the built thread makes the same of each batch, damaged or not', async () => {
    await using outliner = new Outliner(new Worker(new URL('../../dist/apps/cli/outline-thread.js', import.meta.url)));
    const copy = await tampered({ log: `UPDATE record SET value = value || ' ' WHERE ${recordOf(booked.last)}` });
    const log = await copy.open();
    const batches = await Promise.all(
      Array.from({ length: log.partitions }, async (_, partition) => {
        for await (const batch of log.read('events', partition, 0, new AbortController().signal)) return batch;
        throw new Error('the log was closed');
      }),
    ).finally(() => log.close());
    const here = await Promise.all(
      batches.map((batch, partition) => stretches.stretchOf(partition, CHAIN_START, batch)),
    );
    await expect.poll(() => outliner.hasThread).toBe(true);
    using doneHere = vi.spyOn(stretches, 'stretchOf');

    for (const [partition, batch] of batches.entries())
      expect(await outliner.stretchOf(partition, CHAIN_START, batch)).toEqual(here[partition]);
    expect(here[p]?.damage).toContain('was altered');
    expect(doneHere).not.toHaveBeenCalled();
  });

  test("a replica's row that was edited, added or deleted is named, and its own affairs are not", async () => {
    const { first, second, last, erased } = booked;
    const [changed, undone] = [decisionOf(last).value, decisionOf(erased).value];
    const copy = await tampered({
      replica: `UPDATE booking SET "end" = "end" + 1, status = 'held' WHERE id = '${first.id}';
        DELETE FROM booking WHERE id = '${second.id}';
        INSERT INTO roomType VALUES ('cellar', 'Cellar', 0);
        UPDATE personal SET value = replace(value, 'Merger', 'Secret') WHERE id = '${changed}';
        UPDATE personal SET value = '{"v":1,"personal":{"title":"Secret"}}' WHERE id = '${undone}';
        UPDATE personal SET value = '${ERASURE_MARKER}' WHERE id = '${decisionOf(first).value}';
        UPDATE personal SET rowid = rowid + 1000; INSERT INTO stray VALUES ('0-1-999'); UPDATE checkpoint SET vaultOffset = 0`,
    });

    const { isWell, bad, text } = await copy.withReplica();

    expect(new Set(bad)).toEqual(
      new Set([
        `table booking, row id "${first.id}": differs from the log in end, status`,
        `table booking, row id "${second.id}": is missing`,
        'table roomType, row id "cellar": is not in the log',
        `table personal, row id "${changed}": differs from the log in value`,
        `table personal, row id "${undone}": was erased, but is still there`,
        `table personal, row id "${decisionOf(first).value}": differs from the log in value`,
      ]),
    );
    expect([isWell, /Secret|Merger|Quarrender/.test(text)]).toEqual([false, false]);
  });

  test('a value that is erased while it reads is no alarm', async () => {
    // The log as it was just before the erasure, but for the marker that has since been written in place.
    const erasure = chain.findIndex((decision) => decision.command?.request.type === 'EraseValues');
    const [before, after] = [
      await tampered({ log: `DELETE FROM record WHERE ${events()} AND offset >= ${erasure}` }),
      await tampered({}),
    ];
    const openings = [before.open, after.open];

    expect((await before.verify()).bad).toEqual([expect.stringContaining('no decision erased it')]);
    expect((await verified(() => (openings.shift() ?? after.open)())).bad).toEqual([]);
  });

  test('a replica that has not come to an erasure yet may have the value or its marker', async () => {
    const { value } = decisionOf(booked.erased);
    const offset = chain.findIndex((decision) => decision.command?.request.type === 'EraseValues');
    const [copy, earlier] = [
      await tampered({}),
      await tampered({ log: `DELETE FROM record WHERE ${events()} AND offset >= ${offset}` }),
    ];
    const file = join(scratchFolder(), 'behind.sqlite');
    const log = await earlier.open();
    await foldInto(file, log).finally(() => log.close());

    expect(await verified(copy.open, { replica: [file] })).toMatchObject({ isWell: true });
    await inFile(file, `UPDATE personal SET value = '{"v":1,"personal":{}}' WHERE id = '${value}'`);
    expect(await verified(copy.open, { replica: [file] })).toMatchObject({ isWell: true });
  });

  test('a corrupt replica is named', async () => {
    const copy = await tampered({});
    await spoil(copy.copy, 'booking_by_room');

    expect((await copy.withReplica()).bad).toEqual(['the file is corrupt']);
  });

  test('a mistyped digest, a newer one and a missing replica are refused, and not taken for damage', async () => {
    const copy = await tampered({});

    await expect(copy.verify({ against: digest?.replace('v1.', 'v1.1') })).rejects.toThrow('mistyped');
    await expect(copy.verify({ against: digest?.replace('v1.', 'v2.') })).rejects.toThrow('needs a newer Roomlog');
    await expect(copy.verify({ replica: ['nowhere.sqlite'] })).rejects.toThrow('there is no replica at nowhere.sqlite');
  });

  test('there is no false alarm, wherever one partition happened to end when the walk began', async () => {
    const copy = await tampered({});
    const ends = await system.readLog((log) => log.bounds('events'));

    for (const early of [partitionOf(rooms.c), p]) {
      for (let end = 0; end < (ends[early]?.end ?? 0); end++) {
        let asked = 0;
        const open = async () => {
          const log = await copy.open();
          const bounds: Log['bounds'] = async (topic) => {
            const all = await log.bounds(topic);
            return topic === 'events' && ++asked <= 2 ? all.with(early, { first: 0, end }) : all;
          };
          return behaving(log, { bounds });
        };
        expect((await verified(open)).text).not.toMatch(/BAD|WARNING/);
      }
    }
  });
});

describe.each(bothLogs)('$name', ({ options, skip }) => {
  test.skipIf(skip)('a replica in service passes, and a digest holds as the log grows and is restored', async () => {
    await using system = await startSystem({ ...options, sample: options.log === 'embedded' });
    await system.addHotel('grand', ['hall', 'attic']);
    const open = () => system.openLog({ readOnly: true });
    await using traffic = new Traffic(system, ['hall', 'attic']);
    await traffic.progress(20);

    const early = await verified(open, { replica: [replicaOf(system)] });
    await traffic.progress(20);
    await traffic.finish();
    await system.stop();
    await restoreLog(system);
    const late = await verified(open, { against: early.digest });

    expect(early).toMatchObject({ isWell: true, bad: [] });
    expect(late).toMatchObject({ isWell: true, text: expect.stringContaining('still a prefix') });
    expect(late.text).not.toMatch(/stray|WARNING/);
    expect(late.digest).not.toBe(early.digest);
  });
});
