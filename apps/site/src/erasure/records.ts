import { Injectable } from '@nestjs/common';
import type { Customer } from '@roomlog/contracts';
import { DirectoryView } from '../directory/directory-view.js';
import type { PersonalRow } from '../replica/entities.js';
import { personalIn, type Value } from '../replica/personal-values.js';
import { Positions } from '../replica/positions.js';
import { KEPT } from '../replica/safe.js';
import { Store } from '../replica/store.js';

export interface Held {
  readonly id: string;
  readonly about: string;
  readonly value: Value;
}

const PAGE = 5000;

/** A visitor is found and erased as a customer is. */
export function personIn({ customer, visitor }: Value): Customer | undefined {
  return visitor ? { name: visitor.name, phone: visitor.phone, email: visitor.email } : (customer ?? undefined);
}

/** Reads every value that is held, those that were replaced too. An index of people would be one more thing to erase. */
@Injectable()
export class Records {
  constructor(
    private readonly store: Store,
    private readonly positions: Positions,
    private readonly directory: DirectoryView,
  ) {}

  /** @param condition SQL that saves handing over what cannot matter */
  async each(visit: (held: Held) => void, condition = 'true', ...parameters: unknown[]): Promise<void> {
    await this.positions.requireEnd();
    const [{ last = 0 } = {}] = await this.store.read<{ last?: number }>('SELECT max(rowid) AS last FROM personal');
    for (let after = 0; after < last; after += PAGE) {
      // One text crosses from SQLite far faster than its rows would.
      const [page] = await this.store.database.read<{ rows: string }>(
        `SELECT json_group_array(json_object('id', id, 'about', about, 'value', value)) AS rows FROM personal
         WHERE rowid > ? AND rowid <= ? AND ${KEPT} AND about NOT LIKE '%/%' AND ${condition}`,
        [after, after + PAGE, ...parameters],
      );
      for (const row of JSON.parse(page?.rows ?? '[]') as PersonalRow[])
        visit({ id: row.id, about: row.about, value: personalIn(row) });
    }
  }

  /** Names one way in which a customer was entered, and gives nothing away. */
  keyOf({ name, phone = '', email = '', idNumber = '' }: Customer): string {
    return this.directory
      .derive('customer', JSON.stringify([name, phone, email, idNumber]))
      .toString('base64url')
      .slice(0, 22);
  }
}
