import { Injectable } from '@nestjs/common';
import type { Event, Request, Via } from '@roomlog/contracts';
import { isBookingEvent, wholeIdOf } from '@roomlog/domain';
import { DirectoryView } from '../directory/directory-view.js';
import { decisionKey } from '../replica/entities.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { answersIn } from '../requests/answers.js';
import { SourceRow } from './entities.js';

function bookingOf(request: Request, events: readonly Event[]): string | null {
  if ('bookingId' in request) return request.bookingId;
  // A draft that gives way to the booking comes before it.
  const made = events.filter(isBookingEvent).find(({ booking }) => booking.version === 1);
  return made ? wholeIdOf(made.booking.id) : null;
}

/** What has been made of each imported row, invitation and guest's link, for as long as the log lasts. */
@Injectable()
export class Sources implements Projection {
  constructor(
    replica: Replica,
    private readonly store: Store,
    private readonly directory: DirectoryView,
  ) {
    replica.project(this);
  }

  fold({ partition, decision }: Folded): void {
    if (!decision.settles && !(decision.command && 'source' in decision.command.request)) return;
    for (const { command, outcome } of answersIn(decision)) {
      const { request } = command;
      if (outcome.status !== 'accepted' || !('source' in request) || !request.source) continue;
      const { key } = request.source;
      const bookingId = bookingOf(request, outcome.events);
      this.store.put(SourceRow, { key, decision: decisionKey(partition, decision.n), bookingId });
    }
  }

  /** The same at every site, and after a restore. */
  keyOf(via: Via, ...identity: unknown[]): string {
    return this.directory.derive('source', JSON.stringify([via, identity])).toString('base64url', 0, 15);
  }

  async find(keys: readonly string[]): Promise<SourceRow[]> {
    await this.store.committed();
    return this.findInFile(keys);
  }

  /** It can miss what was folded in the last moment. */
  findInFile(keys: readonly string[]): Promise<SourceRow[]> {
    return this.store.database.read('SELECT * FROM source WHERE key IN (SELECT value FROM json_each(?))', [
      JSON.stringify(keys),
    ]);
  }
}
