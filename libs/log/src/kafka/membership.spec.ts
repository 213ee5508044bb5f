import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { brokers, uniquePrefix } from '../../../../test/kafka/shared-broker.js';
import { share } from './shares.js';
import { openLog } from './testing/clients.js';
import { own } from './testing/reading.js';

const ALL = [0, 1, 2, 3, 4, 5];

describe.skipIf(!brokers)('owners on Kafka', () => {
  test('share the partitions evenly, keep their work running, and take over from each other', async () => {
    const prefix = uniquePrefix();
    const first = await own(await openLog({ prefix }));
    expect(first.working()).toEqual(ALL);

    const second = await own(await openLog({ prefix }));

    expect(second.working()).toHaveLength(3);
    await expect.poll(() => [...first.working(), ...second.working()].sort()).toEqual(ALL);
    expect(first.started).toHaveLength(6);

    await first.release();

    await expect.poll(() => second.working()).toEqual(ALL);
    expect(second.started).toHaveLength(6);
  });

  test('one too many stands by, and steps in when the other closes its log', async () => {
    const prefix = uniquePrefix();
    const log = await openLog({ prefix, partitions: 1 });
    const first = await own(log);
    const spare = await own(await openLog({ prefix }));
    expect(spare.working()).toEqual([]);

    await log.close();

    expect(first.working()).toEqual([]);
    await expect.poll(() => spare.working()).toEqual([0]);
  });
});

test('shares are even and whole, and nobody gives up a partition only to get another', () => {
  const claims = fc.array(fc.uniqueArray(fc.nat(14)), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 12 }), claims, (partitions, claimed) => {
      const shares = share(partitions, new Map(claimed.map((held, member) => [String(member), held])));

      const sizes = [...shares.values()].map(({ length }) => length);
      expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
      expect([...shares.values()].flat().sort((a, b) => a - b)).toEqual([...Array(partitions).keys()]);
      const withNewcomer = share(partitions, new Map([...shares, ['new', []]]));
      for (const [member, held] of shares) expect(held).toEqual(expect.arrayContaining(withNewcomer.get(member)!));
    }),
  );
});
