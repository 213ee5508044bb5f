import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Logger } from '@nestjs/common';
import type { Instant } from '@roomlog/contracts';
import type { LogClient } from '@roomlog/log';
import { ANY_SCHEMA, Database, isCorruption, moveDatabase, removeDatabase, type Statement } from '@roomlog/sqlite';
import type { LastErasureRow } from './entities.js';
import { provenanceOf, standingOf, type Provenance } from './provenance.js';

// A replica is never deleted outright, as it may be the only copy of what a log has lost. It is set aside until its
// successor has read as far, and for good if that cannot be.

const logger = new Logger('Replica');
const plain = (sql: string, ...parameters: unknown[]): Statement => ({ sql, parameters });

/** The schema version of a copy that has lost its personal data. No site serves from that. */
const STRIPPED = -1;

export async function setAside(file: string, { logId }: Provenance): Promise<string> {
  const kept = `${file}.of-log-${/^[\w-]{1,64}$/.exec(logId ?? '')?.[0] ?? 'unknown'}-${Date.now()}`;
  await moveDatabase(file, kept);
  return kept;
}

export async function copiesOf(file: string): Promise<string[]> {
  const names = await readdir(dirname(file));
  return names
    .filter((name) => name.startsWith(`${basename(file)}.of-log-`) && /-\d+$/.test(name))
    .map((name) => join(dirname(file), name));
}

/** How far the replica in service has come. */
export interface Successor {
  readonly numbers: readonly number[];
  readonly lastErasure: Instant;
}

/** Deletes the copies that are superseded, and strips those that an erasure has overtaken. */
export async function tidyCopies(file: string, log: LogClient, { numbers, lastErasure }: Successor): Promise<void> {
  for (const copy of await copiesOf(file)) {
    const provenance = await provenanceOf(copy);
    const isPassed = provenance.checkpoints?.every(({ partition, number }) => number <= (numbers[partition] ?? 0));
    const standing = await standingOf(provenance, log);
    const until = provenance.until ? Math.max(...provenance.until.map(({ at }) => at)) : (await stat(copy)).mtimeMs;
    if (isPassed && standing === 'held') await removeDatabase(copy);
    else if (lastErasure > until || (standing === 'ahead' && (await missedErasure(provenance, file))))
      await strip(copy);
  }
}

/** One that is ahead has halted in some partitions and gone on in others, so it can be newer than an erasure that it lacks. */
async function missedErasure({ until = [] }: Provenance, successor: string): Promise<boolean> {
  await using database = await opened(successor, true);
  const erasures = await database.read<LastErasureRow>('SELECT * FROM lastErasure');
  return erasures.some(({ partition, at }) => at > (until.find((last) => last.partition === partition)?.at ?? 0));
}

async function strip(copy: string): Promise<void> {
  try {
    await using database = await opened(copy);
    const [found] = await database.read<{ user_version: number }>('PRAGMA user_version');
    if (found?.user_version === STRIPPED) return;
    await database.write(plain('DROP TABLE IF EXISTS personal'));
    await database.vacuum();
    await database.write(plain(`PRAGMA user_version = ${STRIPPED}`));
  } catch (error) {
    if (!isCorruption(error)) throw error;
    if (!(await salvage(copy))) return logger.warn(`After an erasure, ${copy} was deleted: none of it could be read.`);
  }
  logger.warn(`After an erasure, ${copy} has lost all its personal data.`);
}

/** Nothing can be dropped from a corrupt file, so its other tables are copied out, each if it can be read. */
async function salvage(copy: string): Promise<boolean> {
  const fresh = `${copy}.part`;
  let saved = 0;
  await removeDatabase(fresh);
  {
    await using database = await opened(fresh);
    await using damaged = await opened(copy, true).catch(unlessCorrupt);
    await damaged?.read('PRAGMA writable_schema = ON');
    const tables = await damaged
      ?.read<{ name: string }>(`SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'personal'`)
      .catch(unlessCorrupt);
    await database.write(plain('PRAGMA writable_schema = ON'));
    if (tables) await database.write(plain('ATTACH ? AS damaged', copy));
    for (const { name } of tables ?? []) {
      const sql = `CREATE TABLE "${name}" AS SELECT * FROM damaged."${name}"`;
      await database.write(plain(sql)).then(() => (saved += 1), unlessCorrupt);
    }
    await database.write(plain(`PRAGMA user_version = ${STRIPPED}`));
  }
  await (saved > 0 ? moveDatabase(fresh, copy) : Promise.all([fresh, copy].map(removeDatabase)));
  return saved > 0;
}

const opened = (file: string, readOnly = false): Promise<Database> => Database.open(file, ANY_SCHEMA, { readOnly });

function unlessCorrupt(error: unknown): undefined {
  if (!isCorruption(error)) throw error;
}
