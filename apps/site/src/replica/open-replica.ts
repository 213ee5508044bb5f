import { existsSync } from 'node:fs';
import { Logger } from '@nestjs/common';
import { LogSetupError } from '@roomlog/log';
import { Database, OlderSchemaError, removeDatabase } from '@roomlog/sqlite';
import { REPLICA_SCHEMA } from '../schema.js';
import type { SiteSettings } from '../site-settings.js';
import { filesOf } from './files.js';
import { provenanceIn, provenanceOf, standingOf } from './provenance.js';
import { setAside } from './set-aside.js';

/**
 * Opens the site's replica, or a new one if it is of an older schema or mirrors another log. One that mirrors this log
 * but no longer matches it stays in place, and those partitions halt.
 */
export async function openReplica(settings: SiteSettings): Promise<Database> {
  const { replica: file } = filesOf(settings);
  const database = await Database.open(file, REPLICA_SCHEMA).catch((error: unknown) => {
    if (error instanceof OlderSchemaError) return undefined;
    throw error;
  });
  try {
    if (database && (await standingOf(await provenanceIn(database), settings.log)) !== 'of-another-log')
      return database;
  } catch (error) {
    await database?.close();
    throw error;
  }
  await database?.close();
  await retireReplica(settings, database ? 'mirrors another log' : 'has an older schema');
  return Database.open(file, REPLICA_SCHEMA);
}

/** For a start without the log. The lookout makes the same checks once that answers. */
export function openOnTrust(settings: SiteSettings): Promise<Database> {
  return Database.open(filesOf(settings).replica, REPLICA_SCHEMA);
}

/** Makes way for a new replica, which the site then folds like any first one. */
export async function retireReplica(settings: SiteSettings, fault: string): Promise<void> {
  const { replica: file, indexes } = filesOf(settings);
  if (!existsSync(file)) return;
  const provenance = await provenanceOf(file);
  const standing = await standingOf(provenance, settings.log);
  if (standing === 'ahead') {
    // A new one would offer rooms that were given away.
    throw new LogSetupError(
      `${file} ${fault}, and holds decisions that the log does not: put the log back from a good copy, or go on ` +
        'without them by "roomlog rebuild", which keeps this file',
    );
  }
  await Promise.all(indexes.map(removeDatabase));
  const kept = await setAside(file, provenance);
  const until = standing === 'held' ? ', until the new one has caught up' : '';
  new Logger('Replica').warn(`The replica ${fault}, and is being rebuilt. The old one is now ${kept}${until}.`);
}
