import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { DEFAULT_PARTITIONS, partitioner } from '@roomlog/log';
import { describe, expect, test } from 'vitest';
import { deployments } from '../system/deployments.js';
import { metricsOf, monitorOf, sumOf, WITH_METRICS } from '../system/metrics.js';
import { rewriteLog } from '../system/replace-log.js';
import { deleteReplica } from '../system/replica-file.js';
import { startSystem, type System } from '../system/start-system.js';
import { at, hours } from '../system/times.js';

const partitionOf = partitioner(DEFAULT_PARTITIONS);
const candidates = Array.from({ length: 20 }, (_, n) => `room-${n}`);
const damaged = candidates.find((id) => partitionOf(id) !== partitionOf('directory')) ?? '';
const sound = candidates.find((id) => partitionOf(id) !== partitionOf(damaged)) ?? '';
const booking = (roomId: string, hour: number) => ({ roomId, ...hours(hour, hour + 1), title: `At ${hour}` });

async function expectMetricsOfAHalt({ aggregators, sites: [{ service }] }: System): Promise<void> {
  const ofAggregators = async () => (await Promise.all(aggregators.map(metricsOf))).join('');
  await expect.poll(async () => sumOf(await ofAggregators(), 'roomlog_aggregator_partition_halted')).toBe(1);
  expect(sumOf(await metricsOf(service), 'roomlog_site_halted_partitions')).toBe(1);
  expect((await fetch(`${monitorOf(service)}/health/ready`)).status).toBe(200);
}

describe.each(deployments)('$name', ({ options, skip }) => {
  test.skipIf(skip)(
    'an altered record halts its partition only, and the audit names it',
    { timeout: 120_000 },
    async () => {
      await using system = await startSystem({ ...options, sites: 3, variables: WITH_METRICS });
      await system.addHotel('grand', [damaged, sound]);
      for (const hour of [9, 11, 13]) await system.admin.post('/bookings').send(booking(damaged, hour)).expect(201);
      await system.stop();

      // Someone makes the second booking an hour longer.
      const [noon, one] = [String(Date.parse(at(7, 12))), String(Date.parse(at(7, 13)))];
      const altered: { offset: number; n: number }[] = [];
      await rewriteLog(system, (text, { offset }, topic) => {
        if (topic !== 'events' || !text.includes(noon)) return text;
        altered.push({ offset, n: (JSON.parse(text) as { n: number }).n });
        return text.replaceAll(noon, one);
      });
      expect(altered).toHaveLength(1);
      const partition = partitionOf(damaged);
      const place = `partition ${partition}, offset ${altered[0]?.offset}: decision ${altered[0]?.n} was altered`;

      // Only a reader that has not passed the record yet can meet it.
      for (const site of system.sites) await deleteReplica(site);
      for (const { dataFolder } of system.aggregators) await rm(join(dataFolder, 'snapshots'), { recursive: true });
      await system.start();

      const verify = await system.roomlog('audit', 'verify');
      expect(verify.code).toBe(1);
      expect(verify.stdout.match(/^BAD.*/gm)).toEqual([`BAD: ${place}`]);
      await expect.poll(() => system.aggregators.map(({ output }) => output).join('')).toContain(`HALTED: ${place}`);
      if (options.processes) await expectMetricsOfAHalt(system);
      const written = async () => (await system.log.bounds('events'))[partition]?.end;
      const end = await written();

      for (const [n, site] of system.sites.entries()) {
        expect(site.service.output).toContain(`HALTED: ${place}. Run`);
        expect(await site.root.get('/health/ready')).toMatchObject({ status: 503, body: { code: 'log-halted' } });
        const refused = await site.admin.post('/bookings').send(booking(damaged, 15));
        expect(refused).toMatchObject({ status: 503, body: { code: 'log-halted' } });
        const { text } = await site.admin.get('/bookings').query({ hotelId: 'grand' });
        expect(text).not.toMatch(/At 11|At 13/);
        await site.admin.post('/bookings').send(booking(sound, n)).expect(201);
      }

      // The sites send nothing there, so only a command from elsewhere shows that no aggregator decides it.
      await system.log.append('commands', partition, [{ key: damaged, value: 'anything' }]);
      await system.admin.post('/bookings').send(booking(sound, 20)).expect(201);
      await Promise.all(system.aggregators.map((aggregator) => aggregator.stop()));
      expect(await written()).toBe(end);
    },
  );
});
