import { Injectable } from '@nestjs/common';
import { emptyRota, evolveRota, isMailroomEvent, type Rota } from '@roomlog/domain';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';

/** There is one. */
@Entity('rota')
export class RotaRow {
  @PrimaryColumn('integer') id!: number;
  @Column('simple-json') rota!: Omit<Rota, 'heardIn'> & { heardIn: [string, number][] };
}

/** This site's copy of who sorts, how far that has come, and who sends mail. */
@Injectable()
export class RotaView implements Projection {
  state = emptyRota();

  constructor(
    replica: Replica,
    private readonly store: Store,
  ) {
    replica.project(this);
  }

  async load(): Promise<void> {
    for (const { rota } of await this.store.database.entities.find(RotaRow))
      this.state = { ...rota, heardIn: new Map(rota.heardIn) };
  }

  fold({ decision, events }: Folded): void {
    for (const event of events) {
      if (!('site' in event) || !isMailroomEvent(event)) continue;
      evolveRota(this.state, event, decision.n);
      this.store.put(RotaRow, { id: 1, rota: { ...this.state, heardIn: [...this.state.heardIn] } });
    }
  }
}
