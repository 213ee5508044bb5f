import { Injectable } from '@nestjs/common';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { RewordingRow } from './entities.js';

const REWORDS = new Set(['ValuesErased', 'UserChanged', 'RoomChanged', 'HotelChanged', 'LogRestored']);

/** What an ETag must cover besides the bookings' versions. */
@Injectable()
export class Rewordings implements Projection {
  constructor(
    replica: Replica,
    private readonly store: Store,
  ) {
    replica.project(this);
  }

  fold({ partition, decision, events }: Folded): void {
    for (const { type } of events)
      if (REWORDS.has(type)) this.store.put(RewordingRow, { partition, decision: decision.n });
  }

  latest(): Promise<RewordingRow[]> {
    return this.store.read<RewordingRow>('SELECT * FROM rewording ORDER BY "partition"');
  }
}
