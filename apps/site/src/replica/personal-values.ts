import { Injectable } from '@nestjs/common';
import type { Personal, VaultValue } from '@roomlog/contracts';
import type { PersonalRow } from './entities.js';
import { Store } from './store.js';

export type Values = ReadonlyMap<string, Personal>;

export function personalIn({ value }: PersonalRow): Personal {
  return (JSON.parse(value.toString()) as VaultValue).personal;
}

/** The personal data that folded decisions refer to. */
@Injectable()
export class PersonalValues {
  constructor(private readonly store: Store) {}

  /** @param atHand values that were just folded, which saves waiting for their commit */
  async read(ids: readonly string[], atHand: readonly (PersonalRow | undefined)[] = []): Promise<Values> {
    const values = new Map<string, Personal>();
    for (const row of atHand) if (row) values.set(row.id, personalIn(row));
    const missing = ids.filter((id) => !values.has(id));
    if (missing.length === 0) return values;
    const sql = 'SELECT id, value FROM personal WHERE id IN (SELECT value FROM json_each(?))';
    for (const row of await this.store.read<PersonalRow>(sql, [JSON.stringify(missing)]))
      values.set(row.id, personalIn(row));
    return values;
  }
}
