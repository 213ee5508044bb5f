import { Injectable } from '@nestjs/common';
import type { Personal, VaultValue } from '@roomlog/contracts';
import { PersonalRow } from './entities.js';
import { Store } from './store.js';

export type Values = ReadonlyMap<string, Personal>;

const parse = ({ value }: PersonalRow): Personal => (JSON.parse(value.toString()) as VaultValue).personal;

/** The personal data that folded decisions refer to. */
@Injectable()
export class PersonalValues {
  constructor(private readonly store: Store) {}

  /** The value of the decision that is being folded. */
  justFolded(id: string): Personal {
    const row = this.store.uncommitted(PersonalRow, id);
    return row ? parse(row) : {};
  }

  async read(ids: Iterable<string>): Promise<Values> {
    const values = new Map<string, Personal>();
    const stored: string[] = [];
    for (const id of ids) {
      if (values.has(id)) continue;
      const row = this.store.uncommitted(PersonalRow, id);
      if (row) values.set(id, parse(row));
      else stored.push(id);
    }
    if (stored.length === 0) return values;
    const sql = 'SELECT id, value FROM personal WHERE id IN (SELECT value FROM json_each(?))';
    for (const row of await this.store.database.read<PersonalRow>(sql, [JSON.stringify(stored)]))
      values.set(row.id, parse(row));
    return values;
  }
}
