import { asLongAs, type Database } from '@roomlog/sqlite';
import type { Scribe } from './scribe.js';

const PAGE = 5000;

/**
 * Writes a marker right over the values under some keys. Keys have no index, which every booking would pay for. It looks
 * from the newest, and a key has one value, as one writer stores each together with its decision.
 */
export async function overwrite(
  database: Database,
  scribe: Scribe,
  partition: number,
  end: number,
  keys: readonly string[],
  marker: string,
): Promise<void> {
  const rows: number[] = [];
  const wanted = JSON.stringify(keys);
  for (let before = end; before > 0 && rows.length < keys.length; before -= PAGE) {
    const found = await database.read<{ id: number }>(
      `SELECT id FROM record WHERE topic = 'vault' AND partition = ? AND offset >= ? AND offset < ?
         AND key IN (SELECT value FROM json_each(?)) AND rtrim(value) <> ?`,
      [partition, before - PAGE, before, wanted, marker],
    );
    rows.push(...found.map(({ id }) => id));
  }
  const sql = `UPDATE record SET value = ${asLongAs('value', '?1')} WHERE id IN (SELECT value FROM json_each(?2))`;
  await scribe.write({ sql, parameters: [marker, JSON.stringify(rows)] });
  await database.emptyWal();
}

/** A file that was begun without `secure_delete` has copies of its first rows outside its table. */
export async function clearLeftovers(database: Database): Promise<void> {
  const [file] = await database.read<{ user_version: number }>('PRAGMA user_version');
  if (file?.user_version) return;
  await database.vacuum();
  await database.write({ sql: 'PRAGMA user_version = 1', parameters: [] });
}
