import { Injectable } from '@nestjs/common';
import { eventsOf, isBookingEvent, originOf, wholeIdOf } from '@roomlog/domain';
import { causeOf } from '../bookings/notices.js';
import { isWithin } from '../bookings/selection.js';
import { decisionKey } from '../replica/entities.js';
import { PastDecisions } from '../replica/past-decisions.js';
import { Store } from '../replica/store.js';

interface Version {
  readonly version: number;
  readonly customer: string;
  readonly values: (string | undefined)[];
}

/** A booking can pass from one customer to another. This says which of its values date from one's time. */
@Injectable()
export class Custom {
  constructor(
    private readonly store: Store,
    private readonly past: PastDecisions,
  ) {}

  /** @param isTheirs of a value: nothing, if it has no customer. Such a time counts as the next customer's. */
  async valuesOf(
    wholeIds: ReadonlySet<string>,
    isTheirs: (value: string) => boolean | undefined,
  ): Promise<Set<string>> {
    const found = new Set<string>();
    for (const versions of (await this.#histories(wholeIds)).values()) {
      let theirs = false;
      for (const { customer, values } of versions.toSorted((a, b) => b.version - a.version)) {
        theirs = isTheirs(customer) ?? theirs;
        if (theirs) for (const value of values) if (value) found.add(value);
      }
    }
    return found;
  }

  async #histories(wholeIds: ReadonlySet<string>): Promise<Map<string, Version[]>> {
    const changes = await this.store.read<{ decision: number }>(
      `SELECT DISTINCT decision FROM json_each(?) CROSS JOIN bookingChange WHERE ${isWithin('bookingId', 'value')}`,
      [JSON.stringify([...wholeIds])],
    );
    const origins = [...wholeIds]
      .flatMap((id) => originOf(id) ?? [])
      .map(({ partition, number }) => decisionKey(partition, number));
    const histories = new Map<string, Version[]>();
    for (const decision of (await this.past.withKeys([...origins, ...changes.map((row) => row.decision)])).values()) {
      for (const {
        type,
        booking: { id, version, values },
      } of eventsOf(decision).filter(isBookingEvent)) {
        if (!wholeIds.has(wholeIdOf(id))) continue;
        // An offer comes in the decision of whoever gave the slot up.
        const step = type === 'SlotOffered' ? undefined : causeOf(decision).value;
        const own = { version, customer: values.customer, values: [values.title, values.note, values.catering, step] };
        histories.set(id, [...(histories.get(id) ?? []), own]);
      }
    }
    return histories;
  }
}
