import { ERASURE_MARKER, LOSS_NOTE } from '@roomlog/contracts';
import type { Database } from '@roomlog/sqlite';

// The replica is `main` here, and what the log gives is attached as `expected`. Only keys and columns are ever named.

/** They depend on when and how a site has read, and not only on what. */
const OWN_AFFAIRS = new Set(['checkpoint', 'stray', 'migrations', 'sqlite_sequence']);
const MOST_NAMED = 20;
const PAGE = 2000;

export interface ValueRules {
  readonly veil: (value: Buffer) => string;
  /** Whether the log erases it, and whether the replica has read that far. */
  readonly erasureOf: (id: string) => 'folded' | 'to-come' | undefined;
}

export async function* differingRows(replica: Database, rules: ValueRules): AsyncGenerator<string> {
  const namesIn = async (schema: string): Promise<string[]> =>
    (await replica.read<{ name: string }>(`SELECT name FROM ${schema}.sqlite_schema WHERE type = 'table'`)).map(
      ({ name }) => name,
    );
  const present = await namesIn('main');
  for (const table of (await namesIn('expected')).filter((name) => !OWN_AFFAIRS.has(name))) {
    if (!present.includes(table)) {
      yield `table ${table} is missing`;
      continue;
    }
    let count = 0;
    for await (const problem of differencesIn(replica, table, rules)) {
      if (++count > MOST_NAMED) break;
      yield `table ${table}, ${problem}`;
    }
    if (count > MOST_NAMED) yield `table ${table} has more bad rows than these ${MOST_NAMED}`;
  }
}

async function* differencesIn(replica: Database, table: string, rules: ValueRules): AsyncGenerator<string> {
  const columnsIn = (schema: string): Promise<{ name: string; pk: number }[]> =>
    replica.read('SELECT name, pk FROM pragma_table_info(?, ?) ORDER BY pk, cid', [table, schema]);
  const columns = await columnsIn('expected');
  if (JSON.stringify(columns) !== JSON.stringify(await columnsIn('main'))) return yield 'its columns were changed';

  const keys = columns.filter(({ pk }) => pk > 0).map(({ name }) => name);
  const compared = columns.filter(({ name, pk }) => pk === 0 && !(table === 'personal' && name === 'value'));
  const same = keys.map((key) => `a."${key}" = b."${key}"`).join(' AND ');
  const row = keys.map((key) => `'${key} ' || json_quote(CAST(a."${key}" AS TEXT))`).join(` || ', ' || `);
  const changed = compared.map(({ name }) => `iif(a."${name}" IS b."${name}", NULL, '${name}')`).join() || 'NULL';
  const absent = `b."${keys[0]}" IS NULL`;
  for (const sql of [
    `SELECT ${row} AS row, iif(${absent}, 'is missing', 'differs from the log in ' || concat_ws(', ', ${changed})) AS fault
     FROM expected."${table}" a LEFT JOIN main."${table}" b ON ${same} WHERE ${absent} OR concat_ws('', ${changed}) <> ''`,
    `SELECT ${row} AS row, 'is not in the log' AS fault
     FROM main."${table}" a LEFT JOIN expected."${table}" b ON ${same} WHERE ${absent}`,
  ]) {
    const found = await replica.read<{ row: string; fault: string }>(`${sql} LIMIT ${MOST_NAMED + 1}`);
    yield* found.map((each) => `row ${each.row}: ${each.fault}`);
  }
  if (table === 'personal') yield* differingValues(replica, rules);
}

async function* differingValues(replica: Database, { veil, erasureOf }: ValueRules): AsyncGenerator<string> {
  for (let after: number | undefined = 0; after !== undefined;) {
    const rows: { place: number; id: string; wanted: string; found: Buffer | null }[] = await replica.read(
      `SELECT a.rowid AS place, id, a.value AS wanted, CAST(b.value AS BLOB) AS found
       FROM expected.personal a CROSS JOIN main.personal b USING (id) WHERE a.rowid > ? ORDER BY a.rowid LIMIT ${PAGE}`,
      [after],
    );
    for (const { id, wanted, found } of rows) {
      const bytes = found ?? Buffer.of();
      const isErased = bytes.toString('latin1').trimEnd() === ERASURE_MARKER;
      const erasure = erasureOf(id);
      const name = `row id ${JSON.stringify(id)}`;
      // A site and the vault each erase a moment before or after the other.
      if (isErased ? erasure : erasure === 'to-come' && wanted.startsWith(ERASURE_MARKER)) continue;
      if (erasure === 'folded') yield `${name}: was erased, but is still there`;
      // A site keeps what the log has lost, and the check of the history names that.
      else if (wanted === LOSS_NOTE) continue;
      else if (veil(bytes) !== wanted || wanted.startsWith(ERASURE_MARKER))
        yield `${name}: differs from the log in value`;
    }
    after = rows[PAGE - 1]?.place;
  }
}
