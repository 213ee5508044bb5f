import { execFile, execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { chown } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from 'pg';
import { startService } from './service.js';

export const INSTALL_POSTGRES = 'PostgreSQL is missing: install it (on Debian, `apt install postgresql`)';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** The data fits in memory, and no checkpoint falls within a run. */
const SETTINGS = {
  listen_addresses: '',
  max_connections: '300',
  shared_buffers: '1GB',
  wal_buffers: '64MB',
  min_wal_size: '1GB',
  max_wal_size: '8GB',
  checkpoint_timeout: '30min',
  random_page_cost: '1.1',
  effective_cache_size: '8GB',
  work_mem: '32MB',
  maintenance_work_mem: '256MB',
  jit: 'off',
  // Two overlapping inserts can each wait for the other, and by default would for a second.
  deadlock_timeout: '20ms',
  // A refused booking is an error to PostgreSQL, and is not worth a line in its log.
  log_min_messages: 'panic',
};

/** The folder that holds `initdb` and `postgres`. Debian keeps it off the PATH. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const debian = versions.toSorted((a, b) => Number(b) - Number(a)).map((name) => join(DEBIAN_VERSIONS, name, 'bin'));
  const folders = [...debian, ...(process.env.PATH ?? '').split(delimiter)];
  return folders.find((folder) => existsSync(join(folder, 'initdb')) && existsSync(join(folder, 'postgres')));
}

/** PostgreSQL refuses to run as root. */
function owner(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (which: string): number => Number(execFileSync('id', [which, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

/** A private cluster. It listens only on a socket in its folder, which no other user can enter. */
export class Postgres {
  readonly environment: Readonly<Record<'PGHOST' | 'PGPORT' | 'PGUSER' | 'PGDATABASE', string>>;

  private constructor(
    private readonly programs: string,
    private readonly folder: string,
  ) {
    this.environment = { PGHOST: folder, PGPORT: '5432', PGUSER: 'peer', PGDATABASE: 'postgres' };
  }

  /** Or takes the one that the folder has. */
  static async create(folder: string): Promise<Postgres> {
    const programs = findPostgres();
    if (!programs) throw new Error(INSTALL_POSTGRES);
    if (existsSync(join(folder, 'data'))) return new Postgres(programs, folder);
    const user = owner();
    if (user) await chown(folder, user.uid, user.gid);
    const args = ['-D', 'data', '--username=peer', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync'];
    await promisify(execFile)(join(programs, 'initdb'), args, { cwd: folder, ...user });
    return new Postgres(programs, folder);
  }

  start(durable: boolean): Promise<AsyncDisposable> {
    const flush = durable ? 'on' : 'off';
    const settings = { ...SETTINGS, fsync: flush, synchronous_commit: flush, full_page_writes: flush };
    const args = Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
    const { PGHOST, PGPORT } = this.environment;
    return startService(join(this.programs, 'postgres'), ['-D', 'data', '-k', PGHOST, '-p', PGPORT, ...args], {
      cwd: this.folder,
      ...owner(),
      stopSignal: 'SIGINT',
      isReady: () => this.query('SELECT').then(() => true),
    });
  }

  async connect(): Promise<Client> {
    const { PGHOST: host, PGPORT, PGUSER: user, PGDATABASE: database } = this.environment;
    const client = new Client({ host, port: Number(PGPORT), user, database });
    await client.connect();
    return client;
  }

  async query(text: string, values?: unknown[]): Promise<unknown[]> {
    const client = await this.connect();
    try {
      return (await client.query<Record<string, unknown>>(text, values)).rows;
    } finally {
      await client.end();
    }
  }
}
