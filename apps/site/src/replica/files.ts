import { readdir } from 'node:fs/promises';
import { join } from 'node:path';

export function replicaFile(dataFolder: string, site: string): string {
  return join(dataFolder, `replica-${site}.sqlite`);
}

export interface SiteFiles {
  readonly replica: string;
  /** A snapshot of the rooms' diaries. */
  readonly diaries: string;
  /** They are filled from the replica, and go with it. */
  readonly indexes: readonly string[];
  /** A folder that a rebuild locks, and the replica that it makes there. */
  readonly workshop: string;
  readonly unfinished: string;
  /** That replica once it is whole, until the site takes it. */
  readonly next: string;
}

export function filesOf({ dataFolder, name }: { dataFolder: string; name: string }): SiteFiles {
  const replica = replicaFile(dataFolder, name);
  const workshop = join(dataFolder, `rebuild-${name}`);
  const diaries = join(dataFolder, 'snapshots', `site-${name}`);
  return {
    replica,
    diaries,
    indexes: [...['search', 'audit', 'analytics'].map((kind) => join(dataFolder, `${kind}-${name}.sqlite`)), diaries],
    workshop,
    unfinished: join(workshop, 'replica.sqlite'),
    next: `${replica}.next`,
  };
}

/** The names of the sites that have a replica there. */
export async function sitesIn(dataFolder: string): Promise<string[]> {
  const names = await readdir(dataFolder).catch(() => []);
  return names.flatMap((name) => /^replica-([\w-]+)\.sqlite$/.exec(name)?.[1] ?? []).toSorted();
}
