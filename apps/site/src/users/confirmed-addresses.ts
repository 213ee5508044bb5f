import { Injectable } from '@nestjs/common';
import type { User } from '@roomlog/contracts';
import { Viewer } from '../access/caller.js';
import { personalIn, PersonalValues } from '../replica/personal-values.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { isInCharge } from './charge.js';
import { ProvenAddressRow } from './entities.js';

/**
 * Which addresses come from somebody who may say whose they are. Whoever sits at a signed-in desk can enter any address
 * as that user's, so one that users give themselves proves nothing, unless they could as well do so as their own admin.
 */
@Injectable()
export class ConfirmedAddresses implements Projection {
  readonly #valueByUser = new Map<string, string>();
  readonly #addressByValue = new Map<string, string | undefined>();

  constructor(
    replica: Replica,
    private readonly store: Store,
    private readonly values: PersonalValues,
  ) {
    replica.project(this);
  }

  async load(): Promise<void> {
    for (const { userId, value } of await this.store.database.entities.find(ProvenAddressRow))
      this.#valueByUser.set(userId, value);
    for (const [id, { email }] of await this.values.read([...this.#valueByUser.values()]))
      this.#addressByValue.set(id, email);
  }

  fold({ decision: { command, value }, events, stored }: Folded): void {
    for (const event of events) {
      if (event.type === 'ValuesErased') for (const id of event.values) this.#addressByValue.delete(id);
      if (!value || !('user' in event) || event.user.values.email !== value) continue;
      const { user } = event;
      if (command?.actor === user.id && !isInCharge(new Viewer(user), user.roles)) continue;
      this.#valueByUser.set(user.id, value);
      this.#addressByValue.set(value, stored && personalIn(stored).email);
      this.store.put(ProvenAddressRow, { userId: user.id, value });
    }
  }

  /** By its text, so that saving it again, or going back to it, needs no admin. */
  has({ id }: User, address: string): boolean {
    return this.#addressByValue.get(this.#valueByUser.get(id) ?? '')?.toLowerCase() === address.toLowerCase();
  }
}
