import type { Decision } from '@roomlog/contracts';
import { describe, expect, test } from 'vitest';
import { embeddedProcess, kafka } from '../system/deployments.js';
import { eachPartition, recordsOf } from '../system/records.js';
import { spreadHotel } from '../system/spread-hotel.js';
import { ADMIN_PASSWORD, startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';

const customer = { name: 'Philippa Quarrender', phone: '+44 20 7946 0999', idNumber: 'S1234567 D' };
const linesOf = ({ stdout }: { stdout: string }) => stdout.trimEnd().split('\n');
const decisionsIn = (ending: { stdout: string }) => linesOf(ending).map((line) => JSON.parse(line) as Decision);

describe.each([embeddedProcess, kafka])('$name', ({ options, skip }) => {
  test.skipIf(skip)('audit replay shows who did what and why, and nothing personal', async () => {
    await using system = await startSystem(options);
    await system.addHotel('grand', ['hall', 'attic']);
    const clerk = await system.addUser({ role: 'desk' });
    const book = (roomId: string, title: string) =>
      clerk.agent.post('/bookings').send({ roomId, ...hours(9, 10), title, customer });
    const { body: first } = await book('hall', 'Merger talks').expect(201);
    await book('hall', 'Rival bid').expect(409);
    await book('attic', 'Quiet word').expect(201);
    const until = Math.max(...(await system.decisions()).map(({ at }) => at));
    await expect.poll(() => Date.now()).toBeGreaterThan(until);
    await clerk.agent.patch(`/bookings/${first.id}`).send({ title: 'Takeover talks' }).expect(200);
    await clerk.agent.delete(`/bookings/${first.id}`).expect(200);

    const [table, json, ofHall, early] = await Promise.all([
      system.roomlog('audit', 'replay'),
      system.roomlog('audit', 'replay', '--json'),
      system.roomlog('audit', 'replay', '--room', 'hall'),
      system.roomlog('audit', 'replay', '--json', '--until', new Date(until).toISOString()),
    ]);

    for (const ending of [table, json, ofHall, early]) expect(ending).toMatchObject({ code: 0, stderr: '' });
    const all = decisionsIn(json);
    expect(all.map(({ hash }) => hash).sort()).toEqual((await system.decisions()).map(({ hash }) => hash).sort());
    expect(linesOf(table)).toHaveLength(1 + all.length);
    expect(decisionsIn(early)).toEqual(all.slice(0, -2));
    expect(ofHall.stdout).not.toContain('attic');
    expect(linesOf(ofHall).filter((line) => line.includes(clerk.id) && /Book/.test(line))).toEqual(
      [
        `BookRoom +hall +accepted: RoomBooked ${first.id}`,
        `BookRoom +hall +refused: room-taken by ${first.id}`,
        `ChangeBooking +hall +accepted: BookingChanged ${first.id}`,
        `CancelBooking +hall +accepted: BookingCancelled ${first.id}`,
      ].map((rest) => expect.stringMatching(`${clerk.id} +site-1 +${rest}`)),
    );

    const stored = (topic: 'events' | 'vault') =>
      system.readLog(async (log) => {
        const records = await eachPartition(log, (partition) => recordsOf(log, topic, partition));
        return records
          .flat()
          .map(({ key, value }) => `${key} ${value.toString()}`)
          .join('\n');
      });
    const [events, vault] = [await stored('events'), await stored('vault')];
    const shown = [events, table.stdout, json.stdout, system.sites[0].service.output].join('\n');
    const kept = [...Object.values(customer), 'Merger talks', 'Takeover talks', clerk.name, '$argon2'];
    const keptNowhere = ['Rival bid', clerk.password, ADMIN_PASSWORD];
    expect([...kept, `"${clerk.username}"`, ...keptNowhere].filter((secret) => shown.includes(secret))).toEqual([]);
    expect([...kept, ...keptNowhere].filter((secret) => vault.includes(secret))).toEqual(kept);
  });
});

test("audit replay tells a section's part in what was decided in other partitions", async () => {
  await using system = await startSystem();
  const clerk = await system.addUser({ role: 'desk' });
  const { a, b, c, ab } = await spreadHotel(system, { a: {}, b: {}, c: {}, ab: { sections: ['a', 'b'] } });
  const parts = [c, ab].map((roomId) => ({ roomId, ...hours(9, 10) }));
  const { body: event } = await clerk.agent.post('/events').send({ title: 'Summit', parts }).expect(201);
  await clerk.agent.patch(`/bookings/${event.id}-2`).send({ roomId: b }).expect(200);
  await clerk.agent
    .post('/events')
    .send({ title: 'Rival', parts: [{ ...parts[0], roomId: a }, parts[0]] })
    .expect(409);

  const ofSection = linesOf(await system.roomlog('audit', 'replay', '--room', a));

  const story = [
    `Reserve +${a} +granted ${a} for \\d+/\\d+$`,
    `BookEvent +${c} +accepted: EventBooked ${event.id}: RoomBooked ${event.id}-2 \\S+ in ${ab}: .*; asked in \\d+/\\d+$`,
    `Commit +${a} +.*applied`,
    `ChangeBooking +${c} +accepted: BookingChanged ${event.id}-2 \\S+ from ${ab} to ${b};`,
    `BookEvent +${a} +refused: parts-blocked \\(1\\), first \\S+ in ${c}: room-taken by ${event.id}-1`,
  ].map((pattern) => ofSection.findIndex((line) => new RegExp(pattern).test(line)));
  expect(story, ofSection.join('\n')).toEqual(story.filter((index) => index > 0).toSorted((x, y) => x - y));
});
