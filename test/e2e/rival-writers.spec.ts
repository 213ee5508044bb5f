import type { BookingView, Decision } from '@roomlog/contracts';
import { partitioner, type Log } from '@roomlog/log';
import { describe, expect, test } from 'vitest';
import { deployments } from '../system/deployments.js';
import { finalAnswer } from '../system/final-answer.js';
import { decisionsOf, eachPartition, recordsOf } from '../system/records.js';
import { deleteReplica, replicaRows } from '../system/replica-file.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { byId } from '../system/traffic.js';
import { RivalWriters, STRICT_RULES } from './rival-writers.js';

async function allDecided(log: Log): Promise<boolean> {
  const decided = await eachPartition(log, async (partition) => (await decisionsOf(log, partition)).at(-1)?.offset);
  return (await log.bounds('commands')).every(({ end }, partition) => decided[partition] === end - 1);
}

describe.each(deployments)('$name', ({ options, skip }) => {
  test.skipIf(skip)('two aggregators disagree, and every reader has one history', { timeout: 120_000 }, async () => {
    await using system = await startSystem({ ...options, sites: 3 });
    await system.addHotel('grand', ['hall']);
    // A repeated message that was still on its way would upset the turns below.
    await expect.poll(() => allDecided(system.log)).toBe(true);
    await Promise.all(system.aggregators.map((aggregator) => aggregator.stop()));
    await using rivals = new RivalWriters(system);
    await rivals.start();
    const book = (n: number, length: number) => {
      const site = system.sites[n % 3] ?? system.sites[0];
      const booking = { roomId: 'hall', ...hours(2 * n, 2 * n + length), title: `meeting-${n}` };
      return finalAnswer(site, site.admin.post('/bookings').send(booking));
    };

    const answers = [];
    for (const first of ['lenient', 'strict', 'strict', 'lenient'] as const) {
      rivals.first = first;
      answers.push(await book(answers.length, 2));
    }
    expect(answers.map(({ status }) => status)).toEqual([201, 422, 422, 201]);
    rivals.first = undefined;
    answers.push(...(await Promise.all(Array.from({ length: 60 }, (_, n) => book(4 + n, 1 + (n % 2))))));
    await rivals[Symbol.asyncDispose]();

    const partition = partitioner(system.log.partitions)('hall');
    const records = await recordsOf(system.log, 'events', partition);
    const stored = records.map(({ value }) => JSON.parse(value.toString()) as Decision);
    const history: Decision[] = [];
    for (const record of stored) if (history.length === 0 || record.prev === history.at(-1)?.hash) history.push(record);
    const isStrict = ({ rules }: Decision) => rules === STRICT_RULES;
    const disputed = history.filter(({ prev, outcome }) =>
      stored.some((other) => other.prev === prev && other.outcome.status !== outcome.status),
    );
    expect(disputed.slice(0, 4).map(isStrict)).toEqual([false, true, true, false]);

    const bookings = history.filter(({ command }) => command?.request.type === 'BookRoom');
    const booked = bookings.flatMap(({ outcome }) =>
      outcome.status === 'accepted'
        ? outcome.events.flatMap((event) => ('booking' in event ? event.booking.id : []))
        : [],
    );
    const acknowledged = byId(answers.filter(({ status }) => status === 201).map(({ body }) => body as BookingView));
    expect(bookings).toHaveLength(answers.length);
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([201, 422]));
    expect(acknowledged.map(({ id }) => id).sort()).toEqual(booked.sort());

    // The readers: the sites that were there, the audit, a site that reads it all anew, and the next aggregator.
    await system.caughtUp();
    for (const site of system.sites) expect(byId(await site.list('/bookings'))).toEqual(acknowledged);
    const [replay, verify] = await Promise.all([
      system.roomlog('audit', 'replay', '--json'),
      system.roomlog('audit', 'verify'),
    ]);
    const replayed = replay.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as { partition: number });
    expect(replayed.filter((line) => line.partition === partition)).toEqual(history.map((d) => ({ ...d, partition })));
    expect(verify.code).toBe(0);
    expect(verify.stdout).toContain(`${history.length} decisions (and ${stored.length - history.length} stray records`);

    const [one, two, three] = system.sites;
    await three.service.stop();
    await deleteReplica(three);
    await Promise.all([three.service.start(), system.aggregators[0].start()]);
    expect((await book(0, 2)).body).toMatchObject({ code: 'room-taken', clash: { bookingId: answers[0]?.body.id } });
    expect((await book(1, 2)).status).toBe(201);
    await system.caughtUp();
    await system.stop();
    const rebuilt = await replicaRows(three);
    expect(await Promise.all([one, two].map(replicaRows))).toEqual([rebuilt, rebuilt]);
  });
});
