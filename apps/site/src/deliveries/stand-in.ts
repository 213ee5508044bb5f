import { Injectable } from '@nestjs/common';
import { Submitter } from '../requests/submitter.js';
import { DEFAULT_TAKEOVER, SiteSettings } from '../site-settings.js';
import { RotaView } from '../sorting/rota-view.js';
import type { Delivery } from './outbox.js';

interface Silence {
  /** Its last word. */
  readonly heardIn: number;
  /** By this machine's steady clock. */
  readonly since: number;
}

/** A site reports every attempt. One that has something due and says nothing is lost, so there need be no heartbeat. */
@Injectable()
export class StandIn {
  readonly patience: number;
  #silent = new Map<string, Silence>();

  constructor(
    private readonly settings: SiteSettings,
    private readonly rota: RotaView,
    private readonly submitter: Submitter,
  ) {
    this.patience = settings.takeover ?? DEFAULT_TAKEOVER;
  }

  /** @param due the deliveries that other sites should be sending now */
  async watch(due: readonly Delivery[]): Promise<void> {
    const feasible = due.filter(({ notification }) => notification.channel !== 'mail' || this.settings.mail);
    const before = this.#silent;
    const now = performance.now();
    this.#silent = new Map();
    for (const lost of new Set(feasible.flatMap(({ home }) => home ?? []))) {
      const heardIn = this.rota.state.heardIn.get(lost) ?? 0;
      const since = before.get(lost)?.heardIn === heardIn ? (before.get(lost)?.since ?? now) : now;
      if (now - since < this.patience) this.#silent.set(lost, { heardIn, since });
      else await this.submitter.insist({ type: 'StandIn', lost, heardIn });
    }
  }
}
