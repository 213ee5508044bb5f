import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import { startAggregator } from '@roomlog/aggregator';
import { LogUnreachableError, type LogClient } from '@roomlog/log';
import { DOCS_PATH, FIRST_USERNAME, lastInStep, startSite, type Opening, type Site } from '@roomlog/site';
import { lockFolder } from '@roomlog/sqlite';
import { keepDailyBackups, type DailyBackupFlags } from '../backup/daily-backups.js';
import { UsageError } from '../flags.js';
import { openLog, type LogFlags } from '../log-flags.js';
import type { MonitorFlags } from '../monitoring/monitor-flags.js';
import { Monitor } from '../monitoring/monitor.js';
import { companySettingsOf, type CompanyFlags } from './company-flags.js';
import { deliverySettingsOf, type DeliveryFlags } from './delivery-flags.js';
import { LateLog } from './late-log.js';
import { mailboxSettingsOf, type MailboxFlags } from './mailbox-flags.js';
import { Shutdown } from './shutdown.js';
import { startAggregatorThread } from './start-aggregator-thread.js';

/** Beside the bundle, wherever the command is run from. */
const WEB_FOLDER = join(import.meta.dirname, '../web');

export interface ServiceFlags
  extends LogFlags, CompanyFlags, DeliveryFlags, MailboxFlags, DailyBackupFlags, MonitorFlags {
  readonly port: number;
  readonly host: string;
  readonly trustProxy?: string;
  readonly cookieDomain?: string;
  readonly sample?: boolean;
  readonly adminPassword?: string;
}

interface Wanted {
  readonly aggregator: boolean;
  readonly sites: string[];
}

/** Runs until SIGTERM or SIGINT. */
export async function runServices(flags: ServiceFlags, wanted: Wanted): Promise<void> {
  const { data: dataFolder, host, trustProxy, adminPassword } = flags;
  let origin = adminPassword ? 'ROOMLOG_ADMIN_PASSWORD, if this is the first start; otherwise as before' : 'as before';
  const showPassword = (password: string): void => {
    console.log(`Created the user ${FIRST_USERNAME}, with the password ${password} (shown only this once: keep it)\n`);
    origin = 'see above';
  };
  const delivery = deliverySettingsOf(flags);
  const company = companySettingsOf(flags);
  const { roomAddress, mailbox } = mailboxSettingsOf(flags);
  const shutdown = new Shutdown();
  await shutdown.start(async () => {
    shutdown.add(await lockFolder(dataFolder));
    const { metricsHost, metricsPort } = flags;
    const monitor = shutdown.add(new Monitor());
    const metricsUrl =
      metricsPort === undefined
        ? undefined
        : await monitor.listen(metricsHost, metricsPort).catch(explainBusyPort(metricsPort, '--metrics-port'));
    const log = await openLogFor(wanted, flags, shutdown, monitor);

    const sites: Site[] = [];
    shutdown.add({ close: () => Promise.all(sites.map((site) => site.close())) });
    const openings: Opening[] = [];
    const sitePorts: number[] = [];
    const web = { webFolder: WEB_FOLDER, siteUrls: flags.siteUrls, sitePorts, cookieDomain: flags.cookieDomain };
    // One by one, so that no site is ready before the first has loaded the sample.
    for (const [index, name] of wanted.sites.entries()) {
      const port = flags.port && flags.port + index;
      const sample = flags.sample && index === 0;
      const settings = { log, name, dataFolder, host, port, trustProxy, adminPassword, showPassword, sample };
      const invitations = { roomAddress, mailbox: index === 0 ? mailbox : undefined };
      const meter = metricsUrl ? monitor.siteMetrics.meterFor(name) : undefined;
      const all = { ...settings, ...web, company, ...delivery, ...invitations, meter };
      const site = await startSite(all).catch(explainBusyPort(port, '--port'));
      sites.push(site);
      monitor.sites.set(name, site);
    }
    // Known only now, as port 0 leaves the choice to the system.
    if (sites.length > 1) sitePorts.push(...sites.map(({ url }) => Number(new URL(url).port)));
    for (const site of sites) openings.push(await site.open());
    if (!flags.brokers) shutdown.add(keepDailyBackups(flags));
    const without = log instanceof LateLog && !log.isOpen ? ' (cut off from it for now)' : '';
    monitor.isRunning = true;
    shutdown.add({ close: async () => (monitor.isRunning = false) });
    if (metricsUrl) console.log(`Metrics are at ${metricsUrl}/metrics`);
    console.log(welcome(flags, wanted.sites, sites, openings, origin, without));
  });
}

/** Beside sites the aggregator and the log get a thread of their own, and with it the second core. */
async function openLogFor(
  wanted: Wanted,
  flags: ServiceFlags,
  shutdown: Shutdown,
  monitor: Monitor,
): Promise<LogClient> {
  if (wanted.aggregator && wanted.sites.length > 0)
    return (monitor.aggregator = shutdown.add(await startAggregatorThread(flags)));
  const [name] = wanted.sites;
  if (name !== undefined) return shutdown.add(await openLogForSite(name, flags, shutdown));
  const log = shutdown.add(await openLog(flags, { create: true, roles: ['aggregator'] }));
  monitor.aggregator = shutdown.add(await startAggregator({ log, dataFolder: flags.data }));
  return log;
}

/** A site of its own starts without the brokers, if it has a replica to serve from. */
async function openLogForSite(name: string, flags: ServiceFlags, shutdown: Shutdown): Promise<LogClient> {
  const open = (): Promise<LogClient> => openLog(flags, { create: true, roles: ['site'] });
  try {
    return await open();
  } catch (error) {
    const last = error instanceof LogUnreachableError && (await lastInStep({ dataFolder: flags.data, name }));
    if (!last) throw error;
    new Logger('Kafka').warn(`${error.message} Starting without it, and trying on.`);
    const log = new LateLog(last.partitions);
    log.connect(open).catch((refusal: unknown) => shutdown.fail(refusal));
    return log;
  }
}

function explainBusyPort(port: number, flag: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw error.code === 'EADDRINUSE' ? new UsageError(`port ${port} is in use: choose another with ${flag}`) : error;
  };
}

function welcome(
  flags: ServiceFlags,
  names: string[],
  sites: Site[],
  openings: Opening[],
  password: string,
  without: string,
): string {
  const log = flags.brokers ? `Kafka at ${flags.brokers.join(', ')}` : `the embedded log in ${flags.data}`;
  const [first] = sites;
  if (!first) return `Roomlog's aggregator is ready, on ${log}.`;
  const rows = [
    ...sites.map(({ url }, index) => [names[index] ?? '', url]),
    ['API', `${first.url}/${DOCS_PATH}`],
    ['username', FIRST_USERNAME],
    ['password', password],
  ];
  if (flags.sample)
    rows.push(['sample', openings[0]?.loadedSample ? 'loaded' : 'not loaded, as there are hotels already']);
  const table = rows.map(([label = '', value]) => `  ${label.padEnd(9)} ${value}`).join('\n');
  return `Roomlog is ready, on ${log}${without}.\n\n${table}\n`;
}
