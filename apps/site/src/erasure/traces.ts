import { Injectable } from '@nestjs/common';
import type { DataSubject } from '@roomlog/contracts';
import { originOf, wholeIdOf } from '@roomlog/domain';
import { Store } from '../replica/store.js';
import { Custom } from './custom.js';
import { Likeness } from './likeness.js';
import { personIn, Records, type Held } from './records.js';

/** The values that hold something on one person. */
export interface Traces {
  /** Those that name them as a customer, a visitor or a user. */
  readonly naming: Held[];
  /** The other texts of their bookings, their subscriptions, and the subscriptions and faults that name them. */
  readonly related: Held[];
  /** Other bookings' values that have their name, or may be about them. Those are someone else's to lose. */
  readonly mentions: Held[];
}

export const isFault = (about: string): boolean => about.startsWith('fault-');

@Injectable()
export class Tracer {
  constructor(
    private readonly store: Store,
    private readonly records: Records,
    private readonly custom: Custom,
  ) {}

  async of({ customers = [], bookingIds = [], userId }: DataSubject): Promise<Traces> {
    const keys = new Set(customers);
    const chosen: Held[] = [];
    await this.records.each((held) => {
      const customer = personIn(held.value);
      if (held.about === userId || (customer && keys.size > 0 && keys.has(this.records.keyOf(customer))))
        chosen.push(held);
    });
    const likeness = new Likeness(chosen.map(({ value }) => value));
    const theirs = new Set(chosen.map(({ about }) => about));
    const { naming, dating } = await this.#onTheirBookings(theirs, likeness, userId);

    const subscriptions = await this.store.read<{ id: string }>('SELECT id FROM subscription WHERE userId = ?', [
      userId ?? '',
    ]);
    const whole = new Set([
      ...bookingIds.map((id) => wholeIdOf(id.toUpperCase())),
      ...subscriptions.map(({ id }) => id),
    ]);
    const traces: Traces = { naming: [], related: [], mentions: [] };
    await this.records.each((held) => {
      const { id, about } = held;
      const { title, titles = [], note, catering, reason, customer, subscription } = held.value;
      // A value is erased as a whole, and a relocation's reason can come with the meeting that took their room.
      const isOnlyTheirs = dating.has(id) && !customer && (theirs.has(about) || !title);
      if (naming.has(id)) traces.naming.push(held);
      else if (whole.has(about) || isOnlyTheirs || (subscription && likeness.isNamedIn(subscription)))
        traces.related.push(held);
      else if (isFault(about) && likeness.isClearlyIn([note])) traces.related.push(held);
      else if (!originOf(about)) return;
      else if (likeness.isMentionedIn([title, ...titles, note, catering, reason])) traces.mentions.push(held);
      else if (dating.has(id) && reason) traces.mentions.push({ id, about, value: { reason } });
      else if (customer && likeness.resembles(customer)) traces.mentions.push({ id, about, value: {} });
    });
    return traces;
  }

  /** The values that name them there, also as they were entered before, and those that date from their time. */
  async #onTheirBookings(
    theirs: ReadonlySet<string>,
    likeness: Likeness,
    userId?: string,
  ): Promise<Record<'naming' | 'dating', Set<string>>> {
    const isTheirs = new Map<string, boolean>();
    const visit = ({ id, about, value }: Held): void => {
      const customer = personIn(value);
      if (about === userId || customer) isTheirs.set(id, !customer || likeness.resembles(customer));
    };
    await this.records.each(visit, 'about IN (SELECT each.value FROM json_each(?) each)', JSON.stringify([...theirs]));
    const naming = new Set([...isTheirs].flatMap(([id, is]) => (is ? id : [])));
    return { naming, dating: await this.custom.valuesOf(theirs, (id) => isTheirs.get(id)) };
  }
}
