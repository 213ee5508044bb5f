import {
  MAX_ERASED_AT_ONCE,
  type ErasureEvent,
  type Event,
  type FinalOutcome,
  type RequestOf,
} from '@roomlog/contracts';
import type { Directory } from '../directory/directory.js';
import type { Mailroom } from '../mailroom/mailroom.js';
import { accept, refuse } from '../outcome.js';
import { isAfter, positionOfValue, type CommandPosition } from '../partition/personal-data.js';

export interface Erasures {
  /** Values that are erased by a decision, and have no marker in the vault yet. */
  readonly owed: Set<string>;
  lastMarked: string | undefined;
}

interface Holder extends CommandPosition {
  readonly partition: number;
  readonly directory: Directory;
  readonly mailroom: Mailroom;
}

export function isErasureEvent(event: Event): event is ErasureEvent {
  return event.type === 'ValuesErased' || event.type === 'MarkersWritten';
}

/** A booking does without its values. The log's keys, a user, a room's photo, a floor plan or a subscription in service does not. */
export function decideErasure(state: Holder, { values, cause }: RequestOf<'EraseValues'>): FinalOutcome {
  const needed = new Set(neededBy(state));
  const id = values.find((value) => {
    const position = positionOfValue(value, state.partition);
    return !position || isAfter(position, state) || needed.has(value);
  });
  if (id !== undefined) return refuse({ reason: 'not-erasable', id });
  return accept({ type: 'ValuesErased', values: [...new Set(values)], cause });
}

function* neededBy({ directory: { log, users, rooms, floors }, mailroom }: Holder): Generator<string> {
  if (log) yield log.keys;
  for (const { retired, values } of users.values()) if (!retired) yield* Object.values(values);
  for (const { photos = [] } of rooms.values()) for (const { value } of photos) yield value;
  for (const { plan } of floors.values()) if (plan) yield plan.value;
  for (const { value } of mailroom.subscriptions.values()) yield value;
}

export function evolveErasures(state: Erasures, { type, values }: ErasureEvent): void {
  for (const value of values) state.owed[type === 'ValuesErased' ? 'add' : 'delete'](value);
  if (type === 'MarkersWritten') state.lastMarked = values.at(-1);
}

/** As many as one decision can record. */
export function markersOwed({ owed }: Erasures): string[] {
  return [...owed].slice(0, MAX_ERASED_AT_ONCE);
}
