import { rm } from 'node:fs/promises';
import { replicaFile } from '@roomlog/site';
import { DataSource } from 'typeorm';
import type { SiteHandle } from './site-handle.js';

const fileOf = ({ service, name }: SiteHandle): string => replicaFile(service.dataFolder, name);

/** Every table of a stopped site's replica, by name. How far it has read is its own affair. */
export async function replicaRows(site: SiteHandle): Promise<Record<string, string[]>> {
  const database = await new DataSource({ type: 'sqlite', database: fileOf(site) }).initialize();
  try {
    const tables = await database.query<{ name: string }[]>(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'checkpoint'",
    );
    const rows: Record<string, string[]> = {};
    for (const { name } of tables) {
      rows[name] = (await database.query<object[]>(`SELECT * FROM "${name}"`)).map((row) => JSON.stringify(row)).sort();
    }
    return withoutUpkeep(rows);
  } finally {
    await database.destroy();
  }
}

/** Sites post bookmarks and erase strays by themselves, at any moment, so two looks at a replica can differ in those. */
function withoutUpkeep({ rota: _rota, stray: _stray, ...rows }: Record<string, string[]>): Record<string, string[]> {
  const isUpkeep = (row: string): boolean => /PostNotifications|MarkersWritten|cause\\":\\"stray/.test(row);
  const { decision = [], answer = [] } = rows;
  const keys = new Set(decision.filter(isUpkeep).map((row) => (JSON.parse(row) as { key: number }).key));
  return {
    ...rows,
    decision: decision.filter((row) => !isUpkeep(row)),
    answer: answer.filter((row) => !keys.has((JSON.parse(row) as { decision: number }).decision)),
  };
}

export async function deleteReplica(site: SiteHandle): Promise<void> {
  await rm(fileOf(site));
  for (const suffix of ['-wal', '-shm']) await rm(fileOf(site) + suffix, { force: true });
}
