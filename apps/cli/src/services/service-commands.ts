import { join } from 'node:path';
import { newPassword } from '@roomlog/contracts';
import { Command } from 'commander';
import { addDailyBackupFlags } from '../backup/daily-backups.js';
import { flag, matching, UsageError, wholeNumber } from '../flags.js';
import { addCreationFlags, addKafkaFlags, DEFAULT_DATA } from '../log-flags.js';
import { addMonitorFlags } from '../monitoring/monitor-flags.js';
import { addProgramLogFlags } from '../program-log.js';
import { addCompanyFlags } from './company-flags.js';
import { addDeliveryFlags } from './delivery-flags.js';
import { addMailboxFlags } from './mailbox-flags.js';
import type { runServices as RunServices, ServiceFlags } from './run-services.js';
import { parseSiteUrls, requireOneCookie } from './site-urls.js';

type Flags = Omit<ServiceFlags, 'data'> & { readonly data?: string };

const runServices: typeof RunServices = async (flags, wanted) =>
  (await import('./run-services.js')).runServices(flags, wanted);

const domainName = matching(/^[a-z\d-]+(\.[a-z\d-]+)+$/, 'a domain in lower case, such as rooms.example.com');

function serviceCommand(name: string, description: string, defaultFolder: string): Command {
  const command = new Command(name)
    .description(description)
    .addOption(flag('--data <dir>', `this process's own folder (default: ${defaultFolder})`))
    .addOption(flag('--port <n>', "a site's HTTP port").argParser(wholeNumber(0, 65_535)).default(3000))
    .addOption(flag('--host <address>', 'the address that a site listens on').default('127.0.0.1'))
    .addOption(flag('--trust-proxy <addresses>', 'believe X-Forwarded-* headers from these proxies'))
    .addOption(
      flag('--site-urls <list>', "all sites' public origins, for browsers to move between").argParser(parseSiteUrls),
    )
    .addOption(flag('--cookie-domain <domain>', 'shared by those origins, if their hosts differ').argParser(domainName))
    .addOption(flag('--sample', 'load an invented chain of hotels, if there is no hotel yet'))
    .addOption(flag('--admin-password <password>', 'for "admin" on an empty log (default: random, printed once)'))
    .hook('preAction', (self) => {
      const { adminPassword, siteUrls, cookieDomain } = self.opts<Flags>();
      requireOneCookie(siteUrls, cookieDomain);
      requireFitPassword(adminPassword);
    });
  const groups = [addCompanyFlags, addDeliveryFlags, addMailboxFlags, addKafkaFlags, addCreationFlags];
  for (const addFlags of [...groups, addMonitorFlags, addProgramLogFlags]) addFlags(command);
  return command;
}

/** Not a parser, because Commander would print a value that it refuses. */
export function requireFitPassword(adminPassword: string | undefined): void {
  const [issue] = newPassword.optional().safeParse(adminPassword).error?.issues ?? [];
  if (issue) throw new UsageError(`the admin password ${issue.message}`);
}

export function defaultFolderOf(command: 'start' | 'aggregator' | 'site', name = 'NAME'): string {
  return join(DEFAULT_DATA, { start: '', aggregator: 'aggregator', site: `site-${name}` }[command]);
}

export function requireKafka({ brokers }: Flags): void {
  if (!brokers) throw new UsageError('a service of its own needs --brokers; "roomlog start" runs without Kafka');
}

export function startCommand(): Command {
  const description = 'run an aggregator and sites in one process, on the embedded log or on Kafka';
  return addDailyBackupFlags(serviceCommand('start', description, DEFAULT_DATA))
    .addOption(flag('--sites <n>', 'how many sites, on ports that count up').argParser(wholeNumber(1, 32)).default(1))
    .action((flags: Flags & { sites: number }) => {
      const sites = Array.from({ length: flags.sites }, (_, index) => `site-${index + 1}`);
      return runServices({ ...flags, data: flags.data ?? DEFAULT_DATA }, { aggregator: true, sites });
    });
}

export function aggregatorCommand(): Command {
  const folder = defaultFolderOf('aggregator');
  return serviceCommand('aggregator', 'run one aggregator, on Kafka', folder).action((flags: Flags) => {
    requireKafka(flags);
    return runServices({ ...flags, data: flags.data ?? folder }, { aggregator: true, sites: [] });
  });
}

export function siteCommand(): Command {
  const siteName = matching(/^[\w-]{1,64}$/, '1 to 64 letters, digits, "-" or "_"');
  return serviceCommand('site', 'run one site, on Kafka', defaultFolderOf('site'))
    .addOption(flag('--name <name>', 'recorded with all that is done here').argParser(siteName).makeOptionMandatory())
    .action((flags: Flags & { name: string }) => {
      requireKafka(flags);
      const data = flags.data ?? defaultFolderOf('site', flags.name);
      return runServices({ ...flags, data }, { aggregator: false, sites: [flags.name] });
    });
}
