import { existsSync } from 'node:fs';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Database } from '@roomlog/sqlite';
import { z } from 'zod';
import { replicaFile } from '../replica/files.js';
import { provenanceIn } from '../replica/provenance.js';
import { REPLICA_SCHEMA } from '../schema.js';

interface Home {
  readonly dataFolder: string;
  readonly name: string;
}

const note = z.object({ v: z.literal(1), logId: z.string(), partitions: z.int().min(1), at: z.int() });

/** Says that the replica beside it was once whole, and when. Only such a one is served without asking the log. */
export type LastInStep = z.infer<typeof note>;

const fileOf = ({ dataFolder, name }: Home): string => join(dataFolder, `in-step-${name}.json`);

export async function noteInStep(home: Home, inStep: Omit<LastInStep, 'v'>): Promise<void> {
  const file = fileOf(home);
  await writeFile(`${file}.part`, JSON.stringify({ v: 1, ...inStep }), { flush: true });
  await rename(`${file}.part`, file);
}

export function forgetInStep(home: Home): Promise<void> {
  return rm(fileOf(home), { force: true });
}

/** Nothing, unless the site can start without the log. What is wrong with either file is left to a start with it. */
export async function lastInStep(home: Home): Promise<LastInStep | undefined> {
  const replica = replicaFile(home.dataFolder, home.name);
  if (!existsSync(replica)) return undefined;
  try {
    const found = note.parse(JSON.parse(await readFile(fileOf(home), 'utf8')));
    await using database = await Database.open(replica, REPLICA_SCHEMA, { readOnly: true });
    return (await provenanceIn(database)).logId === found.logId ? found : undefined;
  } catch {
    return undefined;
  }
}
