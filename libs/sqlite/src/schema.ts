import type { DataSource, MigrationInterface } from 'typeorm';

export interface Schema {
  readonly entities: (new () => object)[];
  readonly migrations: (new () => MigrationInterface)[];
  /** Of a file that is made anew rather than migrated. Its one migration records this as `user_version`. */
  readonly version?: number;
}

/** Takes a file as it is, whatever wrote it. */
export const ANY_SCHEMA: Schema = { entities: [], migrations: [] };

export class NewerSchemaError extends Error {
  constructor(file: string) {
    super(`${file} was written by a newer Roomlog: upgrade this one`);
  }
}

export class OlderSchemaError extends Error {
  constructor(file: string) {
    super(`${file} was written by an older Roomlog`);
  }
}

/** It only reads, so a file that is refused stays as it was. */
export async function checkVersion(reader: DataSource, file: string, { version, migrations }: Schema): Promise<void> {
  const tables = await reader.query<unknown[]>(`SELECT 1 FROM sqlite_schema WHERE name = 'migrations'`);
  if (tables.length === 0) return;
  const applied = await reader.query<{ name: string; version: number }[]>(
    'SELECT name, user_version AS version FROM migrations, pragma_user_version',
  );
  const known = new Set(migrations.map((Migration) => new Migration().name));
  for (const found of applied) {
    if (version !== undefined && found.version < version) throw new OlderSchemaError(file);
    if (found.version > (version ?? Infinity) || !known.has(found.name)) throw new NewerSchemaError(file);
  }
}
