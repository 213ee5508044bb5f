import { Injectable } from '@nestjs/common';
import { PrintingRow } from '../day-sheet/entities.js';
import { FaultRow } from '../faults/entities.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { VisitRow } from '../visits/entities.js';

@Injectable()
export class BuildingProjection implements Projection {
  constructor(
    replica: Replica,
    private readonly store: Store,
  ) {
    replica.project(this);
  }

  fold({ events }: Folded): void {
    for (const event of events) {
      if ('visit' in event) this.store.put(VisitRow, event.visit);
      else if ('fault' in event) this.store.put(FaultRow, event.fault);
      else if ('printing' in event) this.store.put(PrintingRow, event.printing);
    }
  }
}
