import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_PARTITIONS } from '@roomlog/log';
import { describe, expect, test } from 'vitest';
import { lacks } from '../deploy/tools.js';
import { embeddedProcess, kafkaProcesses } from '../system/deployments.js';
import { metricsOf, monitorOf, sumOf, WITH_METRICS } from '../system/metrics.js';
import { scratchFolder } from '../system/scratch-folder.js';
import type { Service } from '../system/service.js';
import { startSystem } from '../system/start-system.js';
import { hours } from '../system/times.js';

const FOLDER = join(import.meta.dirname, '../../deploy/monitoring');
const dashboard = JSON.parse(readFileSync(join(FOLDER, 'dashboard.json'), 'utf8'));
const queries: string[] = dashboard.panels.flatMap((panel) => panel.targets.map(({ expr }) => expr));
const noPromtool = lacks('promtool');

function promtool(args: string[], input?: string) {
  const { status, stdout, stderr } = spawnSync('promtool', args, { cwd: FOLDER, input, encoding: 'utf8' });
  return { status, said: stdout + stderr };
}

const linesOf = ({ output }: Service) =>
  output
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));

describe.each([embeddedProcess, kafkaProcesses])('$name', ({ options, skip }) => {
  test.skipIf(skip || noPromtool)('the metrics count what happened, and the log follows a command', async () => {
    const variables = { ...WITH_METRICS, ROOMLOG_LOG_LEVEL: 'debug' };
    await using system = await startSystem({ ...options, sites: 1, aggregators: 1, variables });
    await system.addHotel('grand', ['hall']);
    const [site, aggregator] = [system.sites[0].service, system.aggregators[0]];
    const booking = { roomId: 'hall', ...hours(9, 10), title: 'Merger talks', customer: { name: 'Ada Lovelace' } };

    const { body: booked } = await system.admin.post('/bookings').send(booking).expect(201);
    await system.admin.post('/bookings').send(booking).expect(409);
    await system.admin.get(`/bookings/${booked.id}`).expect(200);

    const [ofSite, ofAggregator] = [await metricsOf(site), await metricsOf(aggregator)];
    expect(sumOf(ofAggregator, 'roomlog_aggregator_decisions_total', 'outcome="refused"')).toBe(1);
    expect(sumOf(ofAggregator, 'roomlog_aggregator_partition_owned')).toBe(DEFAULT_PARTITIONS);
    expect(sumOf(ofSite, 'roomlog_site_request_duration_seconds_count', 'route="/api/v1/bookings"')).toBe(2);
    expect(sumOf(ofSite, 'roomlog_site_requests_total', 'status="409"')).toBe(1);
    expect(ofSite).toContain('route="/api/v1/bookings/:id"');
    await expect.poll(async () => sumOf(await metricsOf(site), 'roomlog_site_lag_records')).toBe(0);
    for (const service of [site, aggregator])
      for (const probe of ['live', 'ready'])
        expect((await fetch(`${monitorOf(service)}/health/${probe}`)).status).toBe(200);
    expect((await system.sites[0].root.get('/metrics')).text).not.toContain('roomlog_site');

    const all = site === aggregator ? ofSite : ofSite + ofAggregator;
    expect(promtool(['check', 'metrics'], `${all.match(/^(# \w+ )?roomlog_.*/gm)?.join('\n')}\n`)).toEqual({
      status: 0,
      said: '',
    });
    const used = [...queries, readFileSync(join(FOLDER, 'alerts.yml'), 'utf8')]
      .join()
      .match(/\b(roomlog|process)_\w+/g);
    expect(used?.filter((name) => !new RegExp(`^${name}[{ ]`, 'm').test(all))).toEqual([]);

    const lines = () => [...new Set([site, aggregator])].flatMap(linesOf);
    await expect.poll(() => lines().filter(({ reason }) => reason === 'room-taken')).toHaveLength(1);
    const { command } = lines().find(({ reason }) => reason === 'room-taken');
    await expect
      .poll(() =>
        Object.fromEntries(lines().flatMap((line) => (line.command === command ? [[line.message, line]] : []))),
      )
      .toMatchObject({
        Sent: { level: 'debug', type: 'BookRoom', site: system.sites[0].name },
        Decided: { outcome: 'refused', type: 'BookRoom', decision: expect.any(Number) },
        Answered: { outcome: 'refused' },
      });
    expect(site.output + aggregator.output + all).not.toMatch(/Merger|Lovelace/);
  });
});

describe.skipIf(noPromtool)('promtool', () => {
  test('accepts the alert rules, which fire when they should', () => {
    expect(promtool(['check', 'rules', 'alerts.yml'])).toMatchObject({ status: 0 });
    expect(promtool(['test', 'rules', 'alerts.test.yml'])).toEqual({
      status: 0,
      said: expect.stringContaining('SUCCESS'),
    });
  });

  test("accepts each of the dashboard's queries", () => {
    const file = join(scratchFolder(), 'rules.json');
    const rules = queries.map((query, n) => ({
      record: `panel${n}`,
      expr: query.replaceAll('$__rate_interval', '1m'),
    }));
    writeFileSync(file, JSON.stringify({ groups: [{ name: 'dashboard', rules }] }));

    expect(promtool(['check', 'rules', file]).said).toContain(`SUCCESS: ${queries.length} rules`);
  });
});
