import { describe, expect, test } from 'vitest';
import { connected, outsider } from '../../libs/log/src/kafka/testing/clients.js';
import { bothLogs, embeddedProcess, kafkaProcess, kafkaProcesses } from '../system/deployments.js';
import { finalAnswer } from '../system/final-answer.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { byId, Traffic } from '../system/traffic.js';

const ROOMS = Array.from({ length: 24 }, (_, n) => `room-${n}`);

describe.each([embeddedProcess, kafkaProcess])('$name', ({ options, skip }) => {
  test.skipIf(skip)('SIGTERM under load answers every request that got in, and ends the streams', async () => {
    await using system = await startSystem({ ...options, sites: 2 });
    await system.addHotel('grand', ROOMS);
    using stream = await system.sites[1].stream();
    await using traffic = new Traffic(system, ROOMS);
    await traffic.progress();

    const ending = await system.aggregators[0].stop();

    // A drain that overran its limit would say so, and exit with 1.
    expect(ending).toMatchObject({ code: 0, stderr: '' });
    expect(await stream.ended).toBe('finished');
    expect(traffic.surprises).toEqual([]);
    await traffic[Symbol.asyncDispose]();
    // After a new start, so that a command which was left undecided would show too.
    await system.start();
    await system.caughtUp();
    expect(byId(await system.sites[0].list('/bookings'))).toEqual(byId(traffic.acknowledged));
  });
});

test.skipIf(kafkaProcesses.skip)('on Kafka, an aggregator that stops hands over to the other', async () => {
  await using system = await startSystem({ ...kafkaProcesses.options, sites: 1 });
  await system.addHotel('grand', ROOMS);
  const [first, second] = system.aggregators;
  const kafka = await connected(outsider().admin());
  const members = async () => (await kafka.describeGroups([`${system.prefix}aggregators`])).groups[0]?.members.length;
  await using traffic = new Traffic(system, ROOMS);

  for (const leaving of [first, second]) {
    await traffic.progress();
    await expect.poll(members).toBe(2);
    expect(await leaving.stop()).toMatchObject({ code: 0 });
    // One that just went silent would still be a member, until its session ran out.
    expect(await members()).toBeLessThan(2);
    // Callers take the rooms in turn, and each waits for its answer: this needs every partition.
    await traffic.progress(300);
    if (leaving === first) await leaving.start();
  }
  await traffic.finish();

  expect(traffic.surprises).toEqual([]);
  expect(byId(await system.sites[0].list('/bookings'))).toEqual(byId(traffic.acknowledged));
});

describe.each(bothLogs)('$name', ({ options, skip }) => {
  test.skipIf(skip)('with no aggregator the answer is 202, and another site gives the final one', async () => {
    await using system = await startSystem({ ...options, sites: 2, patience: 300 });
    await system.addHotel('grand', ['hall']);
    const [one, two] = system.sites;
    await system.aggregators[0].stop();
    const ask = (title: string) => one.admin.post('/bookings').send({ roomId: 'hall', ...hours(9, 10), title });

    const answers = await Promise.all([ask('Ours'), ask('Theirs')]);

    for (const answer of answers) {
      expect(answer).toMatchObject({ status: 202, body: { status: 'undecided', statusUrl: answer.get('location') } });
      await two.root.get(answer.body.statusUrl).auth(system.adminToken, { type: 'bearer' }).expect(202);
    }
    expect(await two.list('/bookings')).toEqual([]);

    await one.service.stop();
    await system.aggregators[0].start();
    const finals = await Promise.all(answers.map((answer) => finalAnswer(two, answer)));
    const [won, lost] = finals.toSorted((a, b) => a.status - b.status);
    expect(won).toMatchObject({ status: 201 });
    expect(lost).toMatchObject({ status: 409, body: { code: 'room-taken', clash: { bookingId: won?.body.id } } });
    expect(await two.list('/bookings')).toEqual([won?.body]);
  });
});
