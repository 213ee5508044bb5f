import type { ErasureEvent, Event } from '@roomlog/contracts';
import type { Database, Statement } from '@roomlog/sqlite';

/** A stray value was never indexed. */
export function erasesWords(event: Event): event is ErasureEvent {
  return event.type === 'ValuesErased' && event.cause !== 'stray';
}

const owing = (owes: 0 | 1): Statement => ({ sql: `PRAGMA user_version = ${owes}`, parameters: [] });

/** Written with the removal, so that a crash leaves it owed. */
export const OWES_PURGE = owing(1);

/** FTS5 only notes that words were removed. Merging its segments drops them, and a vacuum their old pages. */
export async function purge(database: Database): Promise<void> {
  const [file] = await database.read<{ user_version: number }>('PRAGMA user_version');
  if (!file?.user_version) return;
  await database.write({ sql: `INSERT INTO words (words) VALUES ('optimize')`, parameters: [] });
  await database.vacuum();
  await database.write(owing(0));
}
