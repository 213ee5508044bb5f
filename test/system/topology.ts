import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startAggregator } from '@roomlog/aggregator';
import type { Log } from '@roomlog/log';
import { startSite, type SiteSettings } from '@roomlog/site';
import { Cable } from './cable.js';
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
  /** Sites keep their ports across restarts and know each other's, so that a browser can move between them. */
  readonly failover?: boolean;
  /** Only in this process: the command has no such flag. */
  readonly patience?: number;
  /** Only in this process, too. */
  readonly webFolder?: string;
  /** More settings for a site in this process, asked for at each start. */
  readonly settings?: (site: string) => Partial<SiteSettings>;
  /** More variables for each process. */
  readonly variables?: Variables;
}

export const ADMIN_PASSWORD = 'password-of-the-admin';

export const WEB_FOLDER =
  process.env.ROOMLOG_WEB_FOLDER ?? fileURLToPath(new URL('../../dist/apps/web', import.meta.url));

interface Home {
  /** Of the sites, if they are fixed. */
  readonly ports: readonly number[];
  readonly folder: string;
  readonly log: Log;
  readonly variables: Variables;
  readonly adminToken: string;
}

/** The services that the options ask for, not yet started. */
export function layOut(options: SystemOptions, home: Home): { aggregators: Service[]; sites: SiteHandle[] } {
  const { processes, sample, trustProxy, patience, webFolder = WEB_FOLDER } = options;
  const names = (kind: string, count = 1): string[] => Array.from({ length: count }, (_, n) => `${kind}-${n + 1}`);
  const siteNames = names('site', options.sites);

  const siteUrls = home.ports.length > 0 ? home.ports.map((port) => `http://127.0.0.1:${port}`) : undefined;

  const command = (folder: string, ...args: string[]): Service =>
    new Service(folder, () =>
      runAsProcess([...args, '--data', folder], {
        ROOMLOG_PORT: '0',
        ...home.variables,
        ROOMLOG_ADMIN_PASSWORD: ADMIN_PASSWORD,
        ROOMLOG_NO_FSYNC: 'true',
        ROOMLOG_PARTITIONS: String(options.partitions ?? ''),
        ROOMLOG_SAMPLE: String(sample ?? false),
        ROOMLOG_TRUST_PROXY: trustProxy ?? '',
        ...options.variables,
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
  const site = (name: string, cable: Cable, port = 0): Service => {
    const dataFolder = join(home.folder, name);
    if (processes)
      return command(
        dataFolder,
        'site',
        '--name',
        name,
        `--port=${port}`,
        ...(siteUrls ? [`--site-urls=${siteUrls.join(',')}`] : []),
      );
    const settings = { name, dataFolder, host: '127.0.0.1', port, sample, trustProxy, patience, siteUrls };
    return new Service(dataFolder, () => {
      const ended = new AbortController();
      const run = runHere(
        startSite({
          ...settings,
          log: cable.to(home.log, ended.signal),
          webFolder,
          adminPassword: ADMIN_PASSWORD,
          ...options.settings?.(name),
        }),
      );
      return { ...run, end: (signal) => run.end(signal).finally(() => ended.abort()) };
    });
  };
  return {
    aggregators: names('aggregator', options.log === 'kafka' ? options.aggregators : 1).map(aggregator),
    sites: siteNames.map((name, index) => {
      const cable = new Cable();
      return new SiteHandle(name, site(name, cable, home.ports[index]), 0, home, processes ? undefined : cable);
    }),
  };
}
