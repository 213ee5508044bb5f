import { ERASURE_MARKER, type Decision, type Event, type Request } from '@roomlog/contracts';
import { bookingId, wholeIdOf } from '@roomlog/domain';
import { asLongAs } from '@roomlog/sqlite';
import { PersonalRow } from './entities.js';
import type { Store } from './store.js';
import type { Arrived } from './vault-inbox.js';

/** SQL for a row of `personal` that is not erased. A lost one counts, as other sites may still have it. */
export const KEPT = `substr(personal.value, 1, ${ERASURE_MARKER.length}) <> '${ERASURE_MARKER}'`;

const LISTED = 'IN (SELECT value FROM json_each(?))';
const OVERWRITE = `UPDATE personal SET value = ${asLongAs('value', `'${ERASURE_MARKER}'`)}`;

const photoOf = ({ roomId, photoId }: { roomId: string; photoId: string }): string => `${roomId}/${photoId}`;

export const ABOUT_VISIT = 'visit:';

export const visitIdOf = (about: string): string | undefined =>
  about.startsWith(ABOUT_VISIT) ? about.slice(ABOUT_VISIT.length) : undefined;

/** A picture's has a slash in it. */
function aboutOf(request: Request | undefined, event: Event | undefined, origin: string): string {
  if (!request || request.type === 'BookRoom' || request.type === 'BookEvent') return origin;
  if (request.type === 'RelocateBookings') return wholeIdOf(request.relocations[0]?.bookingId ?? '');
  if ('bookingId' in request) return wholeIdOf(request.bookingId);
  if ('photoId' in request) return photoOf(request);
  if ('visitId' in request) return ABOUT_VISIT + request.visitId;
  if (event && 'floor' in event) return `${event.floor.id}/plan`;
  if (event && 'fault' in event) return event.fault.id + (request.type === 'SetFaultPhoto' ? '/photo' : '');
  if (event && 'user' in event) return event.user.id;
  return event && 'subscription' in event ? event.subscription.id : '';
}

/** Keeps the replica's personal data: it takes values in, overwrites the erased, and lists the stray. */
export class Safe {
  /** Rises whenever a value may have been listed as stray. */
  strays = 0;

  constructor(private readonly store: Store) {}

  keep(
    id: string,
    { value, parsed }: Arrived,
    partition: number,
    { command, n }: Decision,
    events: readonly Event[],
  ): PersonalRow {
    const row = { id, about: aboutOf(command?.request, events[0], bookingId(partition, n)), value, parsed };
    this.store.put(PersonalRow, row);
    return row;
  }

  fold({ command, outcome, settles }: Decision, events: readonly Event[]): void {
    for (const event of events) {
      if (event.type === 'ValuesErased') this.#overwrite(event.values);
      else if ('dropped' in event && event.dropped) this.#drop('id = ?', event.dropped);
    }
    if (settles)
      for (const { value, outcome: end } of settles) if (value && end.status === 'refused') this.#drop('id = ?', value);
    if (command?.request.type === 'RemoveRoomPhoto' && outcome.status === 'accepted')
      this.#drop('about = ?', photoOf(command.request));
  }

  /** Their markers have arrived. A decision alone clears no stray, as a slow writer's copy can land after the marker. */
  erase(ids: readonly string[]): void {
    this.#overwrite(ids);
    this.store.update(`DELETE FROM stray WHERE id ${LISTED}`, JSON.stringify(ids));
  }

  #overwrite(ids: readonly string[]): void {
    this.store.update(`${OVERWRITE} WHERE id ${LISTED}`, JSON.stringify(ids));
    this.store.scrub(ids);
  }

  /** Of values whose positions the chain has passed, those that it has not kept are stray. */
  suspect(ids: readonly string[]): void {
    this.store.update(
      `INSERT OR IGNORE INTO stray SELECT each.value FROM json_each(?) each
       WHERE NOT EXISTS (SELECT 1 FROM personal WHERE personal.id = each.value AND ${KEPT})`,
      JSON.stringify(ids),
    );
    this.strays += 1;
  }

  #drop(condition: string, parameter: string): void {
    this.store.update(`INSERT OR IGNORE INTO stray SELECT id FROM personal WHERE ${condition} AND ${KEPT}`, parameter);
    this.strays += 1;
  }
}
