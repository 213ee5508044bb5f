import { readFileSync } from 'node:fs';
import { Database } from '@roomlog/sqlite';
import { REPLICA_SCHEMA } from '../../../apps/site/src/schema.js';
import type { Process } from '../world/process.js';
import { Mishap } from '../world/world.js';

type Call = (...args: unknown[]) => Promise<unknown>;

/** A replica's real SQLite file. Opening one costs as much as a run, so it is emptied and used again. */
export class Disk {
  private constructor(
    private readonly file: string,
    private readonly database: Database,
    private readonly tables: { name: string; columns: string }[],
  ) {}

  static async open(file: string) {
    const database = await Database.open(file, REPLICA_SCHEMA, { bulk: true });
    const tables = await database.read<{ name: string; columns: string }>(
      `SELECT t.name, group_concat('"' || c.name || '"') AS columns FROM sqlite_schema t, pragma_table_info(t.name) c
       WHERE t.type = 'table' AND t.name NOT IN ('migrations', 'sqlite_sequence') AND c.name <> 'vaultOffset'
       GROUP BY t.name`,
    );
    return new Disk(file, database, tables);
  }

  /** The database as a process sees it. A call takes effect at one step and returns at a later one. */
  seenBy(process: Process): Database {
    const { world, machine } = process;
    const scheduled = <Target extends object>(target: Target): Target =>
      new Proxy(target, {
        get: (_, name) => {
          if (name === 'entities') return scheduled(this.database.entities);
          const member: unknown = Reflect.get(target, name);
          if (typeof member !== 'function') return member;
          const call = (member as Call).bind(target);
          if (name === 'batchFor') return call;
          return async (...args: unknown[]) => {
            await process.wait(world.dice.oneOf(0, 1, 20));
            if (name === 'writeOrHold' && world.strikes('commit fails', machine.name)) throw new Mishap('commit fails');
            return process.finish(call(...args));
          };
        },
      });
    return scheduled(this.database);
  }

  async wipe() {
    const used = await this.database.read<{ name: string }>(
      this.tables.map(({ name }) => `SELECT '${name}' AS name WHERE EXISTS (SELECT 1 FROM "${name}")`).join(' UNION ALL '),
    );
    await this.database.write(...used.map(({ name }) => ({ sql: `DELETE FROM "${name}"`, parameters: [] })));
  }

  /** Every row of every table, less the spaces that follow a marker which was written over a value. */
  async rows() {
    const each = this.tables.map(({ name, columns }) => `SELECT '${name} ' || json_array(${columns}) AS row FROM "${name}"`);
    const [{ rows }] = (await this.database.read(
      `SELECT group_concat(row, char(10)) AS rows FROM (${each.join(' UNION ALL ')})`,
    )) as [{ rows: string }];
    return rows.replaceAll(/\} +"\]$/gm, '}"]').split('\n');
  }

  bytes() {
    return readFileSync(this.file);
  }

  close() {
    return this.database.close();
  }
}
