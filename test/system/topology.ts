import { join } from 'node:path';
import { startAggregator } from '@roomlog/aggregator';
import type { Log } from '@roomlog/log';
import { startSite } from '@roomlog/site';
import type { Variables } from './roomlog-process.js';
import { runAsProcess, runHere, Service } from './service.js';
import { SiteHandle } from './site-handle.js';

export interface SystemOptions {
  /** Embedded by default. */
  readonly log?: 'embedded' | 'kafka';
  /** One by default. */
  readonly sites?: number;
  /** One by default, and always on the embedded log. */
  readonly aggregators?: number;
  /** Runs the built command: a process for each service on Kafka, and one `roomlog start` on the embedded log. */
  readonly processes?: boolean;
  /** With `processes`: one `roomlog start` on Kafka too. */
  readonly together?: boolean;
  readonly partitions?: number;
  readonly sample?: boolean;
  readonly trustProxy?: string;
  /** Only in this process: the command has no such flag. */
  readonly patience?: number;
}

export const ADMIN_PASSWORD = 'password-of-the-admin';

interface Home {
  readonly folder: string;
  readonly log: Log;
  readonly variables: Variables;
  readonly adminToken: string;
}

/** The services that the options ask for, not yet started. */
export function layOut(options: SystemOptions, home: Home): { aggregators: Service[]; sites: SiteHandle[] } {
  const { processes, sample, trustProxy, patience } = options;
  const names = (kind: string, count = 1): string[] => Array.from({ length: count }, (_, n) => `${kind}-${n + 1}`);
  const siteNames = names('site', options.sites);

  const command = (folder: string, ...args: string[]): Service =>
    new Service(folder, () =>
      runAsProcess([...args, '--data', folder, '--port', '0'], {
        ...home.variables,
        ROOMLOG_ADMIN_PASSWORD: ADMIN_PASSWORD,
        ROOMLOG_NO_FSYNC: 'true',
        ROOMLOG_PARTITIONS: String(options.partitions ?? ''),
        ROOMLOG_SAMPLE: String(sample ?? false),
        ROOMLOG_TRUST_PROXY: trustProxy ?? '',
      }),
    );

  if (processes && (options.together || options.log !== 'kafka')) {
    const all = command(home.folder, 'start', '--sites', String(siteNames.length));
    return { aggregators: [all], sites: siteNames.map((name, index) => new SiteHandle(name, all, index, home)) };
  }

  const aggregator = (name: string): Service => {
    const dataFolder = join(home.folder, name);
    if (processes) return command(dataFolder, 'aggregator');
    return new Service(dataFolder, () => runHere(startAggregator({ log: home.log, dataFolder })));
  };
  const site = (name: string): Service => {
    const dataFolder = join(home.folder, name);
    if (processes) return command(dataFolder, 'site', '--name', name);
    const settings = { name, dataFolder, host: '127.0.0.1', port: 0, sample, trustProxy, patience };
    return new Service(dataFolder, () =>
      runHere(startSite({ ...settings, log: home.log, adminPassword: ADMIN_PASSWORD })),
    );
  };
  return {
    aggregators: names('aggregator', options.log === 'kafka' ? options.aggregators : 1).map(aggregator),
    sites: siteNames.map((name) => new SiteHandle(name, site(name), 0, home)),
  };
}
