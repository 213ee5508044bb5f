import type { Instant } from '@roomlog/contracts';
import { firstIdOf, holdsPosition, restorationOf, type LogClient } from '@roomlog/log';
import { ANY_SCHEMA, Database, isCorruption } from '@roomlog/sqlite';
import { decisionKey, type CheckpointRow } from './entities.js';

/** What a replica mirrors, and how far. Every schema keeps this alike. What cannot be read is left out. */
export interface Provenance {
  readonly logId?: string;
  readonly checkpoints?: readonly CheckpointRow[];
  /** The time of its last decision in each partition. */
  readonly until?: readonly { partition: number; at: Instant }[];
}

/** Whether the log holds all that a replica does. Unless it does, the replica may be the only copy of something. */
export type Standing = 'held' | 'ahead' | 'of-another-log' | 'unreadable';

export async function provenanceIn(database: Database): Promise<Provenance> {
  const read = <Row>(sql: string): Promise<Row[] | undefined> =>
    database.read<Row>(sql).catch((error: unknown) => {
      if (isCorruption(error) || String(error).includes('no such table')) return undefined;
      throw error;
    });
  const times = await read<{ partition: number; at: Instant }>(
    `SELECT partition, record ->> 'at' AS at
     FROM checkpoint CROSS JOIN decision ON key = partition * ${decisionKey(1, 0)} + number WHERE json_valid(record)`,
  );
  return {
    logId: (await read<{ logId: string }>('SELECT logId FROM log'))?.[0]?.logId,
    checkpoints: await read<CheckpointRow>('SELECT * FROM checkpoint'),
    until: times?.length ? times : undefined,
  };
}

export async function provenanceOf(file: string): Promise<Provenance> {
  let database: Database | undefined;
  try {
    database = await Database.open(file, ANY_SCHEMA, { readOnly: true });
    // Without this, SQLite reads nothing of a file that has lost its end.
    await database.read('PRAGMA writable_schema = ON');
    return await provenanceIn(database);
  } catch (error) {
    if (isCorruption(error)) return {};
    throw error;
  } finally {
    await database?.close();
  }
}

export async function standingOf({ logId, checkpoints }: Provenance, log: LogClient): Promise<Standing> {
  if (!checkpoints) return 'unreadable';
  if (checkpoints.length === 0) return 'held';
  if (checkpoints.some(({ partition }) => partition >= log.partitions)) return 'of-another-log';
  // A restored log can hold the same decisions at the same offsets, but its vault lies otherwise.
  const restored = await restorationOf(log);
  if (restored && restored.logId !== logId) return 'of-another-log';
  const held = await Promise.all(checkpoints.map((checkpoint) => holdsPosition(log, checkpoint.partition, checkpoint)));
  if (held.every(Boolean)) return 'held';
  return logId && logId === (restored?.logId ?? (await firstIdOf(log))) ? 'ahead' : 'of-another-log';
}
