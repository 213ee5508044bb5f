import { open } from 'node:fs/promises';
import { promisify } from 'node:util';
import sqlite3 from 'sqlite3';

/** Runs statements on a file behind Roomlog's back, and gives the rows of the query that follows them. */
export async function inFile<Row>(file: string, statements: string, query = 'SELECT 1'): Promise<Row[]> {
  const database = new sqlite3.Database(file);
  database.configure('busyTimeout', 20_000);
  try {
    await promisify(database.exec.bind(database))(statements);
    return await promisify<string, Row[]>(database.all.bind(database))(query);
  } finally {
    await promisify(database.close.bind(database))();
  }
}

/** Writes rubbish over the first page of a table or an index, as a bad disk would. No other process may have it open. */
export async function spoil(file: string, name: string): Promise<void> {
  const [page] = await inFile<{ start: number }>(
    file,
    'PRAGMA wal_checkpoint(TRUNCATE)',
    `SELECT (rootpage - 1) * page_size AS start FROM sqlite_schema, pragma_page_size WHERE name = '${name}'`,
  );
  if (!page) throw new Error(`${file} has no ${name}`);
  await using handle = await open(file, 'r+');
  await handle.write(Buffer.alloc(200, 0xee), 0, 200, page.start);
}
