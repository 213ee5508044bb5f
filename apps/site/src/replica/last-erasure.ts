import { Injectable } from '@nestjs/common';
import type { Instant } from '@roomlog/contracts';
import { LastErasureRow } from './entities.js';
import { Replica, type Folded, type Projection } from './replica.js';
import { Store } from './store.js';

/** When a person last had their data erased. Replicas that were set aside before that must lose it too. */
@Injectable()
export class LastErasure implements Projection {
  at: Instant = 0;

  constructor(
    replica: Replica,
    private readonly store: Store,
  ) {
    replica.project(this);
  }

  async load(): Promise<void> {
    for (const { at } of await this.store.database.entities.find(LastErasureRow)) this.at = Math.max(this.at, at);
  }

  fold({ partition, decision: { at }, events }: Folded): void {
    for (const event of events) {
      if (event.type !== 'ValuesErased' || event.cause !== 'request') continue;
      this.at = Math.max(this.at, at);
      this.store.put(LastErasureRow, { partition, at });
    }
  }
}
