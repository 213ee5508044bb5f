import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { Database, type Statement } from '@roomlog/sqlite';
import sqlite3 from 'sqlite3';
import { REPLICA_SCHEMA } from '../../../apps/site/src/schema.js';
import type { Process } from '../world/process.js';
import { Mishap } from '../world/world.js';

function literal(value: unknown) {
  if (value instanceof Buffer) return `x'${value.toString('hex')}'`;
  return typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : JSON.stringify(value);
}

function asText({ sql, parameters }: Statement) {
  let last = 0;
  return sql.replaceAll(/\?(\d*)/g, (_, number: string) => literal(parameters[(Number(number) || ++last) - 1]));
}

/**
 * A replica's real SQLite file. Opening one costs as much as a run, so it is emptied and used again. Trips to SQLite's
 * threads would cost as much again, so commits are kept as text, and run together when something is next read.
 */
export class Disk {
  #committed: string[] = [];
  #isEmpty = true;
  readonly #writer;

  private constructor(
    private readonly database: Database,
    private readonly tables: { name: string; columns: string }[],
  ) {
    this.#writer = new sqlite3.Database(database.file);
    this.#writer.exec('PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON');
  }

  static async open(file: string) {
    const database = await Database.open(file, REPLICA_SCHEMA, { bulk: true });
    const tables = await database.read<{ name: string; columns: string }>(
      `SELECT t.name, group_concat('"' || c.name || '"') AS columns FROM sqlite_schema t, pragma_table_info(t.name) c
       WHERE t.type = 'table' AND t.name NOT IN ('migrations', 'sqlite_sequence') AND c.name <> 'vaultOffset'
       GROUP BY t.name`,
    );
    return new Disk(database, tables);
  }

  /** The database as a process sees it. A call takes effect at one step, and returns at a later one. */
  seenBy(process: Process): Database {
    const { world, machine } = process;
    const { database } = this;
    const pause = () => process.wait(world.dice.oneOf(0, 1, 20));
    const reading =
      <Args extends unknown[]>(read: (...args: Args) => Promise<unknown[]>) =>
      async (...args: Args) => {
        await pause();
        return process.finish(this.#isEmpty ? Promise.resolve([]) : this.#flush().then(() => read(...args)));
      };
    const { entities } = database;
    const seen = {
      entities: { find: reading(entities.find.bind(entities)), findBy: reading(entities.findBy.bind(entities)) },
      read: reading(database.read.bind(database)),
      batchFor: database.batchFor.bind(database),
      emptyWal: pause,
      writeOrHold: async (...statements: Statement[]) => {
        await pause();
        if (world.strikes('commit fails', machine.name)) throw new Mishap('commit fails');
        this.#committed.push(...statements.map(asText));
        this.#isEmpty = false;
        await pause();
      },
    };
    return seen as unknown as Database;
  }

  async #flush() {
    const sql = this.#committed.splice(0).join(';');
    if (sql) await promisify(this.#writer.exec.bind(this.#writer))(`BEGIN; ${sql}; COMMIT`);
  }

  wipe() {
    this.#committed = this.tables.map(({ name }) => `DELETE FROM "${name}"`);
    this.#isEmpty = true;
  }

  /** The file's bytes, and its rows less the spaces that follow a marker which was written over a value. */
  async contents() {
    await this.#flush();
    const each = this.tables.map(
      ({ name, columns }) => `SELECT '${name} ' || json_array(${columns}) AS row FROM "${name}"`,
    );
    const [all] = await this.database.read<{ rows: string }>(
      `SELECT group_concat(row, char(10)) AS rows FROM (${each.join(' UNION ALL ')})`,
    );
    return { rows: all!.rows.replaceAll(/\} +"\]$/gm, '}"]').split('\n'), bytes: readFileSync(this.database.file) };
  }

  async close() {
    await promisify(this.#writer.close.bind(this.#writer))();
    await this.database.close();
  }
}
