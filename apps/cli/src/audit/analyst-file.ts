import { mkdtemp, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { entryMaker } from '@roomlog/audit';
import { putInPlace, requireVacant } from '@roomlog/backup';
import type { Instant } from '@roomlog/contracts';
import type { LogClient } from '@roomlog/log';
import { Database, migration, type Statement } from '@roomlog/sqlite';
import { UsageError } from '../flags.js';
import { aboutRow, rowsOf, TABLES, type Row, type Table } from './analyst-tables.js';
import { decisionsUntil } from './moment.js';

const ROWS_AT_ONCE = 10_000;

const tables = migration(
  'Analyst1798906000000',
  Object.entries(TABLES).map(([name, columns]) => `CREATE TABLE ${name} (${columns})`),
);

const plain = (sql: string, ...parameters: unknown[]): Statement => ({ sql, parameters });

/** Writes the chain as it stood at a moment, or stands now. The file appears only once it is whole. */
export async function writeAnalystFile(log: LogClient, file: string, until?: Instant): Promise<void> {
  await requireVacant(file);
  const folder = await mkdtemp(join(dirname(file), '.roomlog-')).catch((error: NodeJS.ErrnoException) => {
    throw new UsageError(`cannot write to the folder ${dirname(file)} (${error.code})`);
  });
  try {
    const database = await Database.open(join(folder, 'draft'), { entities: [], migrations: [tables] });
    await fill(database, log, until, join(folder, 'whole')).finally(() => database.close());
    await putInPlace(join(folder, 'whole'), file);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function fill(database: Database, log: LogClient, until: Instant | undefined, copy: string): Promise<void> {
  const entryOf = entryMaker();
  let rows = [aboutRow(until ?? Date.now())];
  // Not this machine's time: the log's clock may be ahead of it.
  for await (const [partition, decision] of decisionsUntil(log, until ?? Infinity)) {
    if (rows.push(...rowsOf(entryOf(partition, decision))) < ROWS_AT_ONCE) continue;
    await database.write(...inserting(rows));
    rows = [];
  }
  await database.write(...inserting(rows), plain('DROP TABLE migrations'));
  // One compact file without a WAL, which opens anywhere.
  await database.write(plain('VACUUM INTO ?', copy));
}

function inserting(rows: readonly Row[]): Statement[] {
  return (Object.keys(TABLES) as Table[]).flatMap((table) => {
    const cells = rows.filter(([name]) => name === table).map(([, each]) => each);
    const columns = cells[0]?.map((_, column) => `value ->> ${column}`).join();
    return columns ? plain(`REPLACE INTO ${table} SELECT ${columns} FROM json_each(?)`, JSON.stringify(cells)) : [];
  });
}
