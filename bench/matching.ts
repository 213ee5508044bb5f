import { randomInt } from 'node:crypto';
import { setImmediate as breathe } from 'node:timers/promises';
import type { Filter } from '@roomlog/contracts';
import { compile, type Conditions, type Happening, Matcher } from '@roomlog/matching';
import { conditionsOf } from '../apps/site/src/subscriptions/conditions.js';
import { Facts } from '../libs/matching/src/facts.js';
import { meets } from '../libs/matching/src/matches.js';
import { anyOf, during, HOUR, mixedInterests, NEW_YEAR, SUBSCRIPTIONS } from './interests.js';
import { median } from './median.js';
import type { Rig } from './sides.js';
import { markdown, whole } from './table.js';
import { ROOM_TYPE, ROOMS } from './workload.js';

const TARGET = 100;
const EVENTS = 20_000;
const NAIVE_EVENTS = 100;
const OFFSET = 8 * HOUR;
const HEADINGS = ['subscriptions', 'matches/event', 'index µs', 'naive µs', 'ratio', 'target', 'add µs'];

interface Population {
  readonly title: string;
  readonly conditions: () => Conditions[];
  readonly event: () => Happening;
}

const anHour = (): number => NEW_YEAR + randomInt(365 * 24) * HOUR;

function aBooking({ id: roomId, hotelId, capacity } = anyOf(ROOMS)): Happening {
  const start = anHour() - OFFSET;
  return {
    type: 'booking.confirmed',
    step: 'RoomBooked',
    booking: {
      id: `B${randomInt(1e6)}`,
      hotelId,
      roomId,
      start,
      end: start + HOUR,
      status: 'confirmed',
      private: false,
    },
    typeId: ROOM_TYPE,
    capacity,
    site: 'main',
    title: 'Quarterly review',
    offsetAt: () => OFFSET,
  };
}

/** All of one hotel and one type, as are the events. */
function alike(what: string, filterOf: (n: number) => Filter, vary = (): Partial<Happening> => ({})): Population {
  const shared = { hotelId: ROOMS[0]?.hotelId, type: 'booking.confirmed' } as const;
  return {
    title: `Alike but for ${what}`,
    conditions: () => Array.from({ length: SUBSCRIPTIONS }, (_, n) => compile(shared, filterOf(n))),
    event: () => ({ ...aBooking(ROOMS[0]), ...vary() }),
  };
}

const POPULATIONS: readonly Population[] = [
  {
    title: 'A mix',
    conditions: () =>
      mixedInterests(Array.from({ length: 10_000 }, (_, n) => `A${n}`)).flatMap((each) => conditionsOf(each, 'user')),
    event: () => aBooking(),
  },
  alike('a time window', () => during(anHour(), randomInt(1, 9) * HOUR)),
  alike(
    'a range of seats',
    (n) => ({ capacity: { gte: n, lte: n + randomInt(1, 20) } }),
    () => ({ capacity: randomInt(SUBSCRIPTIONS) }),
  ),
  alike(
    "a title's prefix",
    (n) => ({ title: { prefix: `Project ${n}` } }),
    () => ({ title: `Project ${randomInt(SUBSCRIPTIONS)} review` }),
  ),
];

/** Microseconds for each. */
function timed<Item>(items: readonly Item[], work: (item: Item) => unknown): number {
  const began = performance.now();
  for (const item of items) work(item);
  return ((performance.now() - began) * 1000) / items.length;
}

function lineOf({ title, conditions, event }: Population, rounds: number): string[] {
  const all = conditions();
  const matcher = new Matcher<Conditions>();
  const adding = timed(all, (each) => matcher.add(each, each));
  // The loop too reads an event's fields only once.
  const naive = (happening: Happening): Conditions[] => {
    const facts = new Facts(happening);
    return all.filter((each) => meets(each, facts));
  };
  const events = Array.from({ length: EVENTS }, event);
  const few = events.slice(0, NAIVE_EVENTS);
  // These warm both up as well.
  const found = events.reduce((sum, each) => sum + matcher.match(each).length, 0);
  if (few.some((each) => naive(each).length !== matcher.match(each).length))
    throw new Error(`${title}: the index and the naive loop disagree`);

  const runs = Array.from({ length: rounds }, () => ({
    index: timed(events, (each) => matcher.match(each)),
    loop: timed(few, naive),
  }));
  const [index, loop] = [median(runs.map((run) => run.index)), median(runs.map((run) => run.loop))];
  const verdict = `${TARGET}, ${loop / index >= TARGET ? 'met' : 'MISSED'}`;
  return [
    title,
    (found / EVENTS).toFixed(2),
    index.toFixed(1),
    whole(loop),
    whole(loop / index),
    verdict,
    adding.toFixed(1),
  ];
}

export async function matchingTable({ options, signal }: Rig): Promise<string> {
  const lines: string[][] = [];
  for (const population of POPULATIONS) {
    await breathe(undefined, { signal });
    lines.push(lineOf(population, options.rounds));
  }
  const note = `Matching one event against ${whole(SUBSCRIPTIONS)} subscriptions. Medians of ${options.rounds} rounds.`;
  return `${markdown(HEADINGS, new Set(['subscriptions', 'target']), lines)}\n\n${note}`;
}
