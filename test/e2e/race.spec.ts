import type { BookingView, ProblemView } from '@roomlog/contracts';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { deployments } from '../system/deployments.js';
import { finalAnswer } from '../system/final-answer.js';
import { replicaRows } from '../system/replica-file.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';
import { byId } from '../system/traffic.js';

const SEED = 20_191_227;
const ROOMS = ['r1', 'r2', 'r3', 'r4', 'r5'];

const wish = fc.record({ roomId: fc.constantFrom(...ROOMS), from: fc.nat(200), length: fc.nat(7) });
const requests = fc
  .sample(wish, { seed: SEED, numRuns: 1000, unbiased: true })
  .map(({ roomId, from, length }, n) => ({ roomId, ...hours(from / 4, (from + length + 1) / 4), title: `wish-${n}` }));

type Stay = { roomId: string; start: string | number; end: string | number };
const ms = (time: string | number) => new Date(time).getTime();
const clash = (a: Stay, b: Stay) => a.roomId === b.roomId && ms(a.start) < ms(b.end) && ms(b.start) < ms(a.end);
const nameOf = ({ roomId, start, end }: Stay) => `${roomId} ${ms(start)} ${ms(end)}`;

describe.each(deployments)('$name', ({ options, skip }) => {
  test.skipIf(skip)(`1,000 overlapping requests race through three sites (seed ${SEED})`, async () => {
    await using system = await startSystem({ ...options, sites: 3 });
    await system.addHotel('grand', ROOMS);

    const answers = await Promise.all(
      requests.map(async (request, n) => {
        const site = system.sites[n % 3] ?? system.sites[0];
        const { status, body } = await finalAnswer(site, site.admin.post('/bookings').send(request));
        return { request, status, body };
      }),
    );

    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([201, 409]));
    const won = answers.filter(({ status }) => status === 201);
    const accepted = won.map(({ body }) => body as BookingView);
    expect(accepted.map(nameOf)).toEqual(won.map(({ request }) => nameOf(request)));
    expect(accepted.map(({ title }) => title)).toEqual(won.map(({ request }) => request.title));
    expect(accepted.filter((a) => accepted.some((b) => a !== b && clash(a, b)))).toEqual([]);

    for (const { request, body } of answers.filter(({ status }) => status === 409)) {
      const problem = body as ProblemView;
      const winner = accepted.find(({ id }) => id === problem.clash?.bookingId);
      expect(problem).toMatchObject({ code: 'room-taken', clash: { start: winner?.start, end: winner?.end } });
      expect(winner && clash(winner, request), `${request.title} overlaps its winner`).toBe(true);
    }

    // The earlier request wins: taking the log's requests one by one must give the same bookings.
    const logged = (await system.decisions()).flatMap(({ command, outcome }) =>
      command?.request.type === 'BookRoom' && outcome.status !== 'duplicate' ? [command.request] : [],
    );
    const deserving: Stay[] = [];
    for (const request of logged) if (!deserving.some((other) => clash(other, request))) deserving.push(request);
    expect(logged).toHaveLength(1000);
    expect(accepted.map(nameOf).sort()).toEqual(deserving.map(nameOf).sort());

    await system.caughtUp();
    for (const site of system.sites) expect(byId(await site.list('/bookings'))).toEqual(byId(accepted));
    await system.stop();
    const [first, ...others] = await Promise.all(system.sites.map(replicaRows));
    expect(first?.booking).toHaveLength(accepted.length);
    expect(others).toEqual([first, first]);
  });
});
