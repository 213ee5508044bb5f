import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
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

  test('one that is paused loses its partitions, and gives them up as soon as it wakes', async () => {
    const prefix = uniquePrefix();
    const script = fileURLToPath(new URL('testing/owner-process.ts', import.meta.url));
    const paused = spawn(process.execPath, ['--import', 'tsx', script, prefix, ...brokers!]);
    onTestFinished(() => void paused.kill('SIGKILL'));
    const said: string[] = [];
    createInterface(paused.stdout).on('line', (line) => said.push(line.replace(/ \d$/, '')));
    const times = (count: number, words: string) => Array(count).fill(words);
    await expect.poll(() => said).toEqual(times(6, 'took'));

    paused.kill('SIGSTOP');
    const other = await own(await openLog({ prefix }));

    expect(other.working()).toEqual(ALL);
    paused.kill('SIGCONT');
    await expect.poll(() => said.slice(6)).toEqual([...times(6, 'gave up'), ...times(3, 'took')]);
    await expect.poll(() => other.working()).toHaveLength(3);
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
