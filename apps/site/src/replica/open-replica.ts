import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { Logger } from '@nestjs/common';
import { DIRECTORY } from '@roomlog/contracts';
import { eventsOf } from '@roomlog/domain';
import { holdsPosition, partitioner, readChain, type LogClient } from '@roomlog/log';
import { Database, type Schema } from '@roomlog/sqlite';
import { LogRow } from '../directory/entities.js';
import type { SiteSettings } from '../site-settings.js';
import { CheckpointRow } from './entities.js';

export function replicaFile(dataFolder: string, site: string): string {
  return join(dataFolder, `replica-${site}.sqlite`);
}

/**
 * Opens the site's replica, or a new one if it mirrors another log. None is deleted, as it may be the only copy of what
 * a log has lost. One that mirrors this log but no longer matches it stays in place, and those partitions halt.
 */
export async function openReplica({ log, dataFolder, name }: SiteSettings, schema: Schema): Promise<Database> {
  const file = replicaFile(dataFolder, name);
  const database = await Database.open(file, schema);
  const checkpoints = await database.entities.find(CheckpointRow);
  const held = await Promise.all(checkpoints.map((checkpoint) => holdsPosition(log, checkpoint.partition, checkpoint)));
  if (held.every(Boolean)) return database;
  const [mirrored] = await database.entities.find(LogRow);
  if (mirrored && mirrored.logId === (await logIdOf(log))) return database;

  const kept = `${file}.of-log-${mirrored?.logId ?? 'unknown'}-${Date.now()}`;
  new Logger('Replica').warn(`The replica mirrors another log, and is being rebuilt. The old one is now ${kept}.`);
  // Closing folds the WAL into the file.
  await database.close();
  await rename(file, kept);
  return Database.open(file, schema);
}

async function logIdOf(log: LogClient): Promise<string | undefined> {
  for await (const { links } of readChain(log, partitioner(log.partitions)(DIRECTORY))) {
    const opened = links.flatMap(({ decision }) => eventsOf(decision)).find((event) => event.type === 'LogOpened');
    if (opened && 'logId' in opened) return opened.logId;
  }
  return undefined;
}
