import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { bookYear } from './booked-year.js';
import { Postgres } from './postgres.js';
import { whole } from './table.js';
import { MEASURED_YEAR } from './workload.js';

/** The same bookings on both sides, which are stopped. Whoever would book more must take a copy. */
export interface SharedYear {
  readonly folder: string;
  readonly postgres: Postgres;
}

/** It spares a search of the whole chain the table. The rows that book need not keep it up. */
const BY_PERIOD = `
  CREATE INDEX bookings_by_period ON bookings (lower(period), upper(period)) INCLUDE (room, period)
  WHERE status = 'confirmed' AND upper(period) - lower(period) <= '4 hours'`;

/** Takes the one of that size that another row or an earlier run has left in `parent`, or makes it. */
export async function sharedYear(parent: string, bookings: number, signal: AbortSignal): Promise<SharedYear> {
  const home = join(parent, `${MEASURED_YEAR}-${bookings}`);
  const [folder, cluster, done] = [join(home, 'roomlog'), join(home, 'postgres'), join(home, 'done')];
  if (existsSync(done)) return { folder, postgres: await Postgres.create(cluster) };

  console.error(`Making ${whole(bookings)} bookings on both sides`);
  await rm(home, { recursive: true, force: true });
  await mkdir(cluster, { recursive: true });
  const postgres = await Postgres.create(cluster);
  await using _database = await postgres.start(false);
  await bookYear({ postgres, signal }, folder, bookings);
  await postgres.query(BY_PERIOD);
  // The first may have run beside autovacuum, and left pages that a search would have to visit.
  await postgres.query('VACUUM bookings');
  await writeFile(done, '');
  return { folder, postgres };
}
