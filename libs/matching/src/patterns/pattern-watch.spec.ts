import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type PatternRule, PatternWatch, type Sighting } from '../index.js';
import { toldBy } from '../testing/pattern-oracle.js';
import { HOUR, search } from '../testing/small-world.js';

type Seen = Sighting<string>;

const QUARTER = HOUR / 4;
const timeOf = ({ order }: Seen) => order[0]!;
const seen = (role: Seen['role'], time: number): Seen => ({
  role,
  key: 'room',
  order: [time, 0, 0, 0],
  cause: `${role} ${time}`,
});

const step = fc.record({
  wait: fc.constantFrom(0, 0, 1, QUARTER - 1, QUARTER, QUARTER, HOUR),
  key: fc.constantFrom('a', 'a', 'b'),
  roles: fc.constantFrom<Seen['role'][]>(['first'], ['second'], ['first', 'second'], ['second', 'first']),
});

const runs = fc.record({
  withinMinutes: fc.constantFrom(15, 30, 75),
  count: fc.integer({ min: 2, max: 5 }),
  partitions: fc.array(fc.array(step, { maxLength: 10 }), { minLength: 3, maxLength: 3 }),
  turns: fc.infiniteStream(fc.record({ pick: fc.nat(5), next: fc.constantFrom('read', 'read', 'advance', 'restart') })),
});

test.each(['then', 'without', 'times'] as const)(
  '%s tells the same, as soon as it can, whatever the order and the restarts',
  (kind) => {
    let total = 0;
    fc.assert(
      fc.property(runs, ({ withinMinutes, count, partitions, turns }) => {
        const pattern: PatternRule = { kind, count, withinMinutes };
        const unread = partitions.map((steps, partition) => {
          let time = 0;
          return steps.flatMap(({ wait, key, roles }, decision) => {
            const order = [(time += wait), partition, decision, 0];
            return (kind === 'times' ? (['first'] as const) : roles).map((role): Seen => ({
              role,
              key,
              order,
              cause: `${role} ${order.join()}`,
            }));
          });
        });
        const steady = new PatternWatch<string>(pattern);
        let restarted = new PatternWatch<string>(pattern);
        const history: Seen[] = [];
        const told: string[] = [];
        let clock = 0;
        const onBoth = (act: (watch: PatternWatch<string>) => string[]) => {
          const causes = act(steady);
          expect([act(restarted), restarted.nextDue]).toEqual([causes, steady.nextDue]);
          told.push(...causes);
          expect(told.toSorted()).toEqual(toldBy(pattern, history, clock));
        };

        for (const { pick, next } of turns) {
          const open = unread.filter(({ length }) => length > 0);
          const sighting = open[pick % open.length]?.shift();
          if (!sighting) break;
          history.push(sighting);
          onBoth((watch) => watch.see(sighting));
          if (next === 'read') continue;
          clock = Math.min(24 * HOUR, ...unread.flat().map(timeOf));
          onBoth((watch) => watch.advance(clock));
          if (next === 'advance') continue;
          restarted = new PatternWatch(pattern);
          const recent = history.filter((each) => timeOf(each) >= clock - withinMinutes * 60_000);
          for (const each of pick % 2 ? recent : recent.toReversed()) restarted.see(each);
          restarted.advance(clock);
          expect(steady.size).toBeLessThanOrEqual(recent.length);
        }
        clock = 24 * HOUR;
        onBoth((watch) => watch.advance(clock));
        expect([steady.size, steady.nextDue]).toEqual([0, undefined]);
        total += told.length;
      }),
      search(7, 300),
    );
    expect(total).toBeGreaterThan(500);
  },
);

test('what goes unanswered is due just after its time is up', () => {
  const watch = new PatternWatch<string>({ kind: 'without', withinMinutes: 15 });
  watch.see(seen('first', 5));

  expect(watch.nextDue).toBe(QUARTER + 6);
  expect(watch.advance(QUARTER + 5)).toEqual([]);
  expect(watch.advance(QUARTER + 6)).toEqual(['first 5']);
});

test.each([
  ['first', 3 * QUARTER - 1, HOUR],
  ['first', 3 * QUARTER, 2 * HOUR],
  ['second', HOUR - 1, HOUR],
  ['second', HOUR, 2 * HOUR],
] as const)('a %s at %i is due to be forgotten on the hour', (role, time, due) => {
  const watch = new PatternWatch<string>({ kind: 'then', withinMinutes: 15 });
  watch.see(seen(role, time));

  expect(watch.nextDue).toBe(due);
  watch.advance(due);
  expect(watch.size).toBe(0);
});

test.each<PatternRule>([
  { kind: 'then', withinMinutes: 60 },
  { kind: 'without', withinMinutes: 60 },
  { kind: 'times', count: 3, withinMinutes: 60 },
])('$kind looks at few of the sightings under a crowded key', (pattern) => {
  const watch = new PatternWatch<string>(pattern);
  let looks = 0;
  const counted = (role: Seen['role'], time: number): Seen => {
    const order = new Proxy([time], { get: (target, name) => (looks++, Reflect.get(target, name) as unknown) });
    return { ...seen(role, time), order };
  };
  for (let time = 0; time < 10_000; time += 2) watch.see(counted('first', time));
  looks = 0;

  watch.see(counted('first', 5001));
  if (pattern.kind === 'then') watch.see(counted('second', 5003));
  watch.advance(1);

  expect(watch.size).toBe(5001);
  expect(looks).toBeLessThan(500);
});
