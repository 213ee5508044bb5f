import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { freePorts } from '../../system/free-ports.js';
import { until } from '../until.js';
import { layOutBrokers } from './brokers.js';
import { Command } from './command.js';
import { Health } from './health.js';
import { Member } from './member.js';
import { Network } from './network.js';

export const PASSWORD = 'password-of-the-admin';

export type Role = 'broker' | 'aggregator' | 'site';

const COUNTS = { broker: 3, aggregator: 2, site: 3 };

const VARIABLES = {
  ROOMLOG_ADMIN_PASSWORD: PASSWORD,
  ROOMLOG_WEBHOOK_ALLOW: '127.0.0.1/32',
  // Shorter than a pause or a cut, so that other sites do step in for the sorter and the carriers.
  ROOMLOG_TAKEOVER_SECONDS: '5',
};

/** Three brokers, two aggregators and three sites, on loopback. */
export class Cluster {
  private constructor(
    readonly members: Readonly<Record<Role, Member[]>>,
    readonly network: Network,
    readonly health: Health,
    private readonly command: Command,
    private readonly folder: string,
  ) {}

  /** Nothing runs yet. */
  static async layOut(folder: string, dist: string): Promise<Cluster> {
    const network = new Network();
    const ports = await freePorts(COUNTS.site + 2 * COUNTS.broker);
    const { brokers, addresses } = await layOutBrokers(folder, network, ports.slice(COUNTS.site));
    const command = new Command(dist, folder, { ...VARIABLES, ROOMLOG_BROKERS: addresses.join() });
    const service = (name: string, args: string[], listensOn: number[] = []): Member =>
      new Member(name, listensOn, () => command.serve(name, [...args, '--data', join(folder, name)]));
    const members = {
      broker: brokers,
      aggregator: Array.from({ length: COUNTS.aggregator }, (_, n) => service(`aggregator-${n + 1}`, ['aggregator'])),
      site: ports
        .slice(0, COUNTS.site)
        .map((port, n) => service(`site-${n + 1}`, ['site', `--name=site-${n + 1}`, `--port=${port}`], [port])),
    };
    return new Cluster(members, network, new Health(addresses, COUNTS.aggregator), command, folder);
  }

  get everyone(): Member[] {
    return Object.values(this.members).flat();
  }

  /** By the site's name. */
  get urls(): Map<string, string> {
    return new Map(this.members.site.map(({ name, ports }) => [name, `http://127.0.0.1:${ports[0]}`]));
  }

  async start(): Promise<void> {
    const { broker, aggregator, site } = this.members;
    await Promise.all(broker.map((member) => member.start()));
    // Topics get as many replicas as there are brokers when they are made.
    if (!(await until(() => this.health.brokersKnowEachOther(), 60_000))) throw new Error('no cluster has formed');
    await Promise.all([...aggregator, ...site].map((member) => member.start()));
  }

  /** Stops the sites, and has `audit verify` check the log and their replicas. */
  async audit(): Promise<{ code: number | null; output: string }> {
    const { site } = this.members;
    await Promise.all(site.map((member) => member.end('SIGTERM')));
    const replicas = site.map(({ name }) => `--replica=${join(this.folder, name, `replica-${name}.sqlite`)}`);
    return this.command.runToEnd('audit', ['audit', 'verify', ...replicas]);
  }

  async end(): Promise<void> {
    this.health.close();
    await Promise.allSettled(this.everyone.map((member) => member.end('SIGKILL')));
    this.network.close();
  }

  /** Leaves the logs. */
  async deleteData(): Promise<void> {
    for (const name of ['build', ...this.everyone.map((member) => member.name)])
      await rm(join(this.folder, name), { recursive: true, force: true });
  }
}
