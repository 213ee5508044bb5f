import { Injectable } from '@nestjs/common';
import { permits } from '@roomlog/contracts';
import type { Viewer } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { PersonalValues } from '../replica/personal-values.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { ProvenAddressRow } from './entities.js';

/**
 * Whose address a mail comes from. Users can enter any address as their own, so that counts for nothing here: it would
 * give them another's meetings, or make the address ambiguous.
 */
@Injectable()
export class Senders implements Projection {
  constructor(
    replica: Replica,
    private readonly store: Store,
    private readonly directory: DirectoryView,
    private readonly values: PersonalValues,
  ) {
    replica.project(this);
  }

  fold({ decision: { command, value }, events: [event] }: Folded): void {
    if (!event || !value || !('user' in event) || event.user.values.email !== value) return;
    const { id: userId, roles } = event.user;
    if (command?.actor !== userId || permits(roles, 'administer', undefined))
      this.store.put(ProvenAddressRow, { userId, value });
  }

  /** Nobody, unless it is exactly one user's. */
  async userAt(address: string): Promise<Viewer | undefined> {
    const { directory } = this;
    const claimants = [...directory.state.users.values()].filter(
      (user) => !user.retired && directory.detailOf(user, 'email').toLowerCase() === address,
    );
    const rows = await this.store.read<ProvenAddressRow>(
      'SELECT * FROM provenAddress WHERE userId IN (SELECT value FROM json_each(?))',
      [JSON.stringify(claimants.map(({ id }) => id))],
    );
    const values = await this.values.read(rows.map(({ value }) => value));
    const [only, second] = rows.filter(({ value }) => values.get(value)?.email?.toLowerCase() === address);
    return only && !second ? directory.viewer(only.userId) : undefined;
  }
}
