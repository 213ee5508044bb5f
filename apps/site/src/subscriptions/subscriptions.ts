import { Injectable } from '@nestjs/common';
import type { Subscription, SubscriptionTerms } from '@roomlog/contracts';
import type { PersonalRow } from '../replica/entities.js';
import { PersonalValues } from '../replica/personal-values.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { fromRow, SubscriptionRow, toRow } from './entities.js';

export interface Subscribed extends Subscription {
  readonly terms: SubscriptionTerms;
}

const PAGE = 2000;

/** They stay in the file. Only the site that sorts has them in memory. */
@Injectable()
export class Subscriptions implements Projection {
  constructor(
    replica: Replica,
    private readonly store: Store,
    private readonly values: PersonalValues,
  ) {
    replica.project(this);
  }

  fold({ events }: Folded): void {
    for (const event of events) {
      if ('subscription' in event) this.store.put(SubscriptionRow, toRow(event.subscription));
      else if (event.type === 'SiteReplaced')
        this.store.update('UPDATE subscription SET home = ? WHERE home = ?', event.site, event.lost);
    }
  }

  /** Ended ones too. */
  async withIds(ids: readonly string[]): Promise<Subscribed[]> {
    return ids.length > 0 ? this.#where('id IN (SELECT value FROM json_each(?))', JSON.stringify(ids)) : [];
  }

  of(userId: string): Promise<Subscribed[]> {
    return this.#where('userId = ? AND ended IS NULL', userId);
  }

  async *all(): AsyncGenerator<Subscribed[]> {
    for (let last: string | undefined = ''; last !== undefined;) {
      const page: Subscribed[] = await this.#where(`id > ? AND ended IS NULL ORDER BY id LIMIT ${PAGE}`, last);
      yield page;
      last = page[PAGE - 1]?.id;
    }
  }

  async withTerms(subscriptions: readonly Subscription[], atHand?: PersonalRow): Promise<Subscribed[]> {
    const values = await this.values.read(
      subscriptions.map(({ value }) => value),
      [atHand],
    );
    return subscriptions.map((each) => {
      const { subscription: terms = {}, erased } = values.get(each.value) ?? {};
      // Without its terms it would tell of every booking.
      return { ...each, terms, channels: erased && !each.ended ? [] : each.channels };
    });
  }

  async #where(condition: string, parameter: string): Promise<Subscribed[]> {
    const rows = await this.store.read<SubscriptionRow>(`SELECT * FROM subscription WHERE ${condition}`, [parameter]);
    return this.withTerms(rows.map(fromRow));
  }
}
