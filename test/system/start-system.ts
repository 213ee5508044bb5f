import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Decision, Grant, NewRoom, UserView } from '@roomlog/contracts';
import { chainTip, openEmbeddedLog, openKafkaLog, type Log } from '@roomlog/log';
import { vi } from 'vitest';
import { brokers, uniquePrefix } from '../kafka/shared-broker.js';
import { finalAnswer } from './final-answer.js';
import { freePorts } from './free-ports.js';
import { decisionsOf, eachPartition } from './records.js';
import { roomlog, type Ending, type Variables } from './roomlog-process.js';
import type { Service } from './service.js';
import type { Agent, SiteHandle } from './site-handle.js';
import { ADMIN_PASSWORD, layOut, type SystemOptions } from './topology.js';

export { ADMIN_PASSWORD, type SystemOptions };

/** Starts a whole Roomlog on an empty log. With `await using`, it is gone when the test ends, pass or fail. */
export async function startSystem(options: SystemOptions = {}): Promise<System> {
  const system = new System(options, await freePorts(options.failover ? (options.sites ?? 1) : 0));
  try {
    await system.start();
    return system;
  } catch (error) {
    await system[Symbol.asyncDispose]();
    throw error;
  }
}

export class System implements AsyncDisposable {
  readonly folder = mkdtempSync(join(tmpdir(), 'roomlog-system-'));
  /** Typed as three, so that a test can take them apart without checks. */
  readonly sites: [SiteHandle, SiteHandle, SiteHandle, ...SiteHandle[]];
  readonly aggregators: [Service, Service, ...Service[]];
  /** Change it while the system is stopped, to move it to another Kafka log. */
  prefix = uniquePrefix();
  adminToken = '';
  #log: Log | undefined;
  #users = 0;

  constructor(
    readonly options: SystemOptions,
    readonly ports: readonly number[] = [],
  ) {
    const { sites, aggregators } = layOut(options, this);
    this.sites = sites as System['sites'];
    this.aggregators = aggregators as System['aggregators'];
  }

  /** The admin at the first site. */
  get admin(): Agent {
    return this.sites[0].admin;
  }

  /** An embedded log that another process writes can only be seen through `readLog`. */
  get log(): Log {
    if (!this.#log) throw new Error('the log is not open in this process');
    return this.#log;
  }

  /** What points the command at this system's log. */
  get variables(): Variables {
    if (this.options.log !== 'kafka') return { ROOMLOG_DATA: this.folder };
    return { ROOMLOG_BROKERS: String(brokers), ROOMLOG_PREFIX: this.prefix };
  }

  get #siteServices(): Service[] {
    return [...new Set(this.sites.map(({ service }) => service))];
  }

  /** Starts whatever is down, and signs the admin in. */
  async start(): Promise<void> {
    const { log, processes } = this.options;
    if (log === 'kafka' || !processes) this.#log ??= await this.openLog();
    await Promise.all([...this.aggregators, ...this.#siteServices].map((service) => service.start()));
    if (this.sites.length > 0) this.adminToken = await this.sites[0].signIn('admin', ADMIN_PASSWORD);
  }

  /** Stops everything, and keeps the data. */
  async stop(how: 'stop' | 'kill' = 'stop'): Promise<void> {
    await Promise.all(this.#siteServices.map((service) => service[how]()));
    await Promise.all(this.aggregators.map((service) => service[how]()));
    await this.#log?.close();
    this.#log = undefined;
  }

  /** A connection of the caller's own, which the caller closes. */
  openLog({ readOnly = false } = {}): Promise<Log> {
    const { log, partitions } = this.options;
    if (log !== 'kafka') return openEmbeddedLog({ file: join(this.folder, 'log.sqlite'), partitions, readOnly });
    if (!brokers) throw new Error('there are no brokers: this test should have been skipped');
    return openKafkaLog({ brokers, prefix: this.prefix, partitions, fsync: false, create: !readOnly });
  }

  /** Reads the log in any deployment, running or stopped. */
  async readLog<Result>(read: (log: Log) => Promise<Result>): Promise<Result> {
    if (this.#log) return read(this.#log);
    const log = await this.openLog({ readOnly: true });
    return read(log).finally(() => log.close());
  }

  /** Every decision so far, partition after partition. */
  async decisions(): Promise<Decision[]> {
    return (await this.readLog((log) => eachPartition(log, (partition) => decisionsOf(log, partition)))).flat();
  }

  /** Waits until every running site has folded all that the log holds now. */
  async caughtUp(): Promise<void> {
    const tips = await this.readLog((log) => eachPartition(log, (partition) => chainTip(log, partition)));
    const check = async (site: SiteHandle): Promise<void> => {
      const position = (await site.root.get('/health/ready')).get('roomlog-position') ?? '';
      const [, ...numbers] = position.split('.').map(Number);
      if (tips.some(({ number }, partition) => number > (numbers[partition] ?? 0))) {
        throw new Error(`${site.name} is at ${position}, short of ${tips.map(({ number }) => number).join('.')}`);
      }
    };
    const running = this.sites.filter(({ up }) => up);
    await Promise.all(running.map((site) => vi.waitFor(() => check(site), { timeout: 30_000, interval: 20 })));
  }

  /** Adds a hotel and its rooms, by default of the type `meeting` with ten seats. All sites know them afterwards. */
  async addHotel(id: string, rooms: (string | (Partial<NewRoom> & { id: string }))[], timeZone = 'UTC'): Promise<void> {
    await this.#create('/hotels', { id, name: `Hotel ${id}`, timeZone });
    await this.addRooms(id, rooms);
  }

  async addRooms(id: string, rooms: (string | (Partial<NewRoom> & { id: string }))[]): Promise<void> {
    const bodies = rooms
      .map((room) => (typeof room === 'string' ? { id: room } : room))
      .map((room) => ({ hotelId: id, name: `Room ${room.id}`, typeId: 'meeting', capacity: 10, ...room }));
    const known = (await this.sites[0].list<{ id: string }>('/room-types')).map((type) => type.id);
    for (const typeId of new Set(bodies.map((room) => room.typeId))) {
      if (!known.includes(typeId)) await this.#create('/room-types', { id: typeId, name: typeId });
    }
    await Promise.all(bodies.map((room) => this.#create('/rooms', room)));
    await this.caughtUp();
  }

  /** Adds a user, and signs them in. `agent` is at the first site; `site.as(token)` gives one at another. */
  async addUser(...roles: Grant[]): Promise<UserView & { password: string; token: string; agent: Agent }> {
    const username = `user-${++this.#users}`;
    const password = `password-of-${username}`;
    const user = { username, password, name: `Name of ${username}`, roles };
    const body = await this.#create('/users', user);
    const token = await this.sites[0].signIn(username, password);
    return { ...(body as UserView), password, token, agent: this.sites[0].as(token) };
  }

  async #create(path: string, body: object): Promise<unknown> {
    const answer = await finalAnswer(this.sites[0], this.admin.post(path).send(body));
    if (answer.status !== 201) throw new Error(`POST ${path}: ${answer.status} ${answer.text}`);
    return answer.body;
  }

  /** Runs the built command on this system's log, such as `roomlog('audit', 'verify')`. */
  roomlog(...args: string[]): Promise<Ending> {
    return roomlog(args, this.variables);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stop('kill').finally(() => rm(this.folder, { recursive: true, force: true }));
  }
}
