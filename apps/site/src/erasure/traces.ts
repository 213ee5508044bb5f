import { Injectable } from '@nestjs/common';
import type { DataSubject, SubscriptionTerms } from '@roomlog/contracts';
import { originOf, wholeIdOf } from '@roomlog/domain';
import { Store } from '../replica/store.js';
import { wordsOf } from '../search/words.js';
import { Records, type Held } from './records.js';

/** The values that hold something on one person. */
export interface Traces {
  /** Those that name them as a customer or a user. */
  readonly naming: Held[];
  /** The rest of those bookings' texts, and their subscriptions and those that name them. */
  readonly related: Held[];
  /** Other bookings' texts that have their name. */
  readonly mentions: Held[];
}

const spelled = (text: string): string => ` ${wordsOf(text).join(' ')} `;

/** A subscription's own words, rather than its ids. */
function textsIn(terms: SubscriptionTerms): string[] {
  const { name, filter, pattern } = terms;
  const filters = [filter, ...(pattern?.kind === 'times' ? [pattern.of] : [pattern?.first, pattern?.second])];
  const conditions = filters.flatMap((each) => [each?.title, each?.customer]);
  return [name, ...conditions].flatMap((each) =>
    typeof each === 'object' ? Object.values(each).flat() : (each ?? []),
  );
}

@Injectable()
export class Tracer {
  constructor(
    private readonly store: Store,
    private readonly records: Records,
  ) {}

  async of({ customers = [], bookingIds = [], userId }: DataSubject): Promise<Traces> {
    const keys = new Set(customers);
    const traces: Traces = { naming: [], related: [], mentions: [] };
    await this.records.each((held) => {
      const { customer } = held.value;
      if (held.about === userId || (customer && keys.size > 0 && keys.has(this.records.keyOf(customer))))
        traces.naming.push(held);
    });

    const naming = new Set(traces.naming.map(({ id }) => id));
    const theirs = new Set(traces.naming.map(({ about }) => about));
    const subscriptions = await this.store.read<{ id: string }>('SELECT id FROM subscription WHERE userId = ?', [
      userId ?? '',
    ]);
    const chosen = new Set([
      ...bookingIds.map((id) => wholeIdOf(id.toUpperCase())),
      ...subscriptions.map(({ id }) => id),
    ]);
    const names = traces.naming.flatMap(({ value: { name, email, customer } }) => [
      name,
      email,
      customer?.name,
      customer?.email,
      customer?.phone,
      customer?.idNumber,
    ]);
    const spellings = [...new Set(names.map((name) => spelled(name ?? '')))].filter((name) => name.trim() !== '');
    const namesThem = (texts: (string | undefined)[]): boolean => {
      const text = spellings.length > 0 ? spelled(texts.join(' | ')) : '';
      return spellings.some((name) => text.includes(name));
    };

    await this.records.each((held) => {
      const { title, titles = [], note, reason, customer, subscription } = held.value;
      if (naming.has(held.id)) return;
      // A value is erased whole, so one that has another customer is theirs.
      if (chosen.has(held.about) || (theirs.has(held.about) && !customer)) traces.related.push(held);
      else if (subscription && namesThem(textsIn(subscription))) traces.related.push(held);
      else if (originOf(held.about) && namesThem([title, ...titles, note, reason])) traces.mentions.push(held);
    });
    return traces;
  }
}
