// What `routesTable` has Vitest run.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dayIn } from '../../../test/api/hotel-chain.js';
import { setScene } from '../../../test/api/routes/scene.js';
import { MailServer } from '../../../test/system/mail-server.js';
import { ADMIN_PASSWORD, startSystem, type System } from '../../../test/system/start-system.js';
import { LOOPBACK, WebhookReceiver } from '../../../test/system/webhook-receiver.js';
import { scratchFolder } from '../../scratch-folder.js';
import type { Timings } from '../timings.js';
import { Stopwatch } from './stopwatch.js';
import { timeRoutes } from './time-routes.js';

const [ROOMS, DAYS, HOURS] = [100, 75, [9, 11, 13, 15]];
const BOOKINGS = ROOMS * DAYS * HOURS.length;

/** From a month ago on. */
function schedule(): string {
  const rows = Array.from({ length: BOOKINGS }, (_, n) => {
    const round = Math.floor(n / ROOMS);
    const hour = HOURS[round % HOURS.length]!;
    const at = (time: number) => `${String(time).padStart(2, '0')}:00`;
    const { start, end } = dayIn(Math.floor(round / HOURS.length) - 30)(at(hour), at(hour + 1));
    return `Room ${n % ROOMS},${start},${end},Meeting ${n},Customer ${n % 5000}`;
  });
  return ['room,start,end,title,customer', ...rows].join('\n');
}

const asAdmin = ({ sites }: System) => ({
  ROOMLOG_URL: sites[0].url,
  ROOMLOG_USERNAME: 'admin',
  ROOMLOG_PASSWORD: ADMIN_PASSWORD,
});

async function timeCommands(watch: Stopwatch, system: System, folder: string): Promise<void> {
  const [admin, log, archive] = [asAdmin(system), system.variables, join(folder, 'archive')];
  await watch.run('--help', {});
  await watch.run('export', admin, '--output', join(folder, 'bookings.csv'));
  await watch.run('export rooms', admin);
  for (const name of ['doctor', 'audit verify', 'audit replay', 'follow --once', 'reset-password'])
    await watch.run(name, log);
  await watch.run('audit replay --into', log, join(folder, 'analyst.sqlite'));
  await watch.run('backup', log, archive);
  await watch.run('restore', { ROOMLOG_DATA: join(folder, 'restored') }, archive);
  await watch.start('relay', admin, '--upstream', admin.ROOMLOG_URL);
  await watch.time('stopping', () => system.stop());
  await watch.time('start, until ready and signed in', () => system.start());
  await watch.run('load --seconds 1', asAdmin(system));
  await system.stop();
  await watch.run('rebuild', log);
}

async function timeServices(watch: Stopwatch, folder: string): Promise<void> {
  await using kafka = await startSystem({ log: 'kafka', processes: true });
  const log = { ...kafka.variables, ROOMLOG_NO_FSYNC: 'true' };
  await watch.start('aggregator', log, '--data', join(folder, 'aggregator'));
  await watch.start('site', log, '--name', 'second', '--data', join(folder, 'site'));
}

test('each route and each command', async () => {
  await using folder = await scratchFolder();
  await using smtp = await MailServer.start();
  await using receiver = await WebhookReceiver.start();
  const variables = {
    ROOMLOG_SMTP_URL: smtp.url,
    ROOMLOG_MAIL_FROM: smtp.settings.from,
    ROOMLOG_PUBLIC_URL: smtp.settings.publicUrl,
    ROOMLOG_WEBHOOK_ALLOW: LOOPBACK.allow.join(),
    ROOMLOG_BACKUPS: '0',
  };
  const watch = new Stopwatch();
  await using system = await watch.time('start --sample, until ready and signed in', () =>
    startSystem({ processes: true, sample: true, variables }),
  );
  const scene = await setScene(system, smtp, receiver);

  const file = join(folder.path, 'schedule.csv');
  await writeFile(file, schedule());
  await watch.run('import', asAdmin(system), file, '--hotel', 'berlin', '--create-rooms');
  // The indexes that trail the replica would otherwise catch up behind the first requests.
  const { from, to } = scene.day;
  for (const path of ['/customers?q=nobody', '/audit?limit=1', `/analytics?from=${from}&to=${to}`])
    await expect.poll(async () => (await system.admin.get(path)).status).toBe(200);

  const routes = await timeRoutes(scene);
  await timeCommands(watch, system, folder.path);
  await timeServices(watch, folder.path);
  const timings: Timings = { bookings: BOOKINGS, ...routes, commands: watch.timings };
  await writeFile(process.env.ROOMLOG_TEST_TIMINGS ?? '', JSON.stringify(timings));
});
