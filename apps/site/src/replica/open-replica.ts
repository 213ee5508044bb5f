import { rm } from 'node:fs/promises';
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
 * Opens the site's replica, or a new one if it mirrors another log. One that mirrors this log but no longer matches
 * it is kept, as it may be the only copy of what the log has lost; those partitions halt.
 */
export async function openReplica({ log, dataFolder, name }: SiteSettings, schema: Schema): Promise<Database> {
  const file = replicaFile(dataFolder, name);
  const database = await Database.open(file, schema);
  const checkpoints = await database.entities.find(CheckpointRow);
  const held = await Promise.all(checkpoints.map((checkpoint) => holdsPosition(log, checkpoint.partition, checkpoint)));
  if (held.every(Boolean)) return database;
  const [mirrored] = await database.entities.find(LogRow);
  if (mirrored && mirrored.logId === (await logIdOf(log))) return database;

  new Logger('Replica').warn(`${file} mirrors another log, and is being rebuilt`);
  await database.close();
  for (const suffix of ['-wal', '-shm', '']) await rm(file + suffix, { force: true });
  return Database.open(file, schema);
}

async function logIdOf(log: LogClient): Promise<string | undefined> {
  for await (const { links } of readChain(log, partitioner(log.partitions)(DIRECTORY))) {
    const opened = links.flatMap(({ decision }) => eventsOf(decision)).find((event) => event.type === 'LogOpened');
    if (opened) return opened.logId;
  }
  return undefined;
}
