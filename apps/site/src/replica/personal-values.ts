import { Injectable } from '@nestjs/common';
import type { Personal, VaultValue } from '@roomlog/contracts';
import { Batcher } from '@roomlog/log';
import type { PersonalRow } from './entities.js';
import { Store } from './store.js';

export type Value = Personal & { readonly erased?: true };
export type Values = ReadonlyMap<string, Value>;

/** A row that was just folded comes parsed, for its caller, the streams and the sorter. */
export function personalIn(row: Pick<PersonalRow, 'value'> & { parsed?: Value }): Value {
  return (row.parsed ??= (JSON.parse(row.value.toString()) as Partial<VaultValue>).personal ?? { erased: true });
}

/** The personal data that folded decisions refer to. */
@Injectable()
export class PersonalValues {
  /** One read for all who ask at about the same time. */
  readonly #stored = new Batcher<readonly string[], Values>(async (callers) => {
    const rows = await this.store.readByIds<PersonalRow>('personal', callers.flat());
    const values = new Map(rows.map((row) => [row.id, personalIn(row)]));
    return callers.map(() => values);
  });

  constructor(private readonly store: Store) {}

  /** @param atHand values that were just folded, which saves waiting for their commit */
  async read(ids: readonly string[], atHand: readonly (PersonalRow | undefined)[] = []): Promise<Values> {
    const values = new Map<string, Value>();
    for (const row of atHand) if (row) values.set(row.id, personalIn(row));
    const missing = ids.filter((id) => !values.has(id));
    if (missing.length === 0) return values;
    const stored = await this.#stored.add(missing);
    for (const id of missing) {
      const value = stored.get(id);
      if (value) values.set(id, value);
    }
    return values;
  }
}
