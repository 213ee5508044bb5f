import type { AuditFilters, Grant, Instant } from '@roomlog/contracts';
import { wholeIdOf } from '@roomlog/domain';
import { roomsIn } from './decision-rooms.js';
import { isBackground, type Entry } from './entry.js';
import { clashesOf, stepsOf, type Story } from './past.js';
import { namedBy, threadOf, type Subject } from './subjects.js';

// An entry is found by its tags, so an index of them and a walk through the log agree.

export interface Filter extends Pick<AuditFilters, 'bookingId' | 'roomId' | 'userId' | 'site' | 'outcome' | 'kind'> {
  /** Any of these. What belongs to the whole chain belongs to none. */
  readonly hotelIds?: readonly string[];
  readonly from?: Instant;
  /** The first moment that is left out. */
  readonly to?: Instant;
}

/** A room never changes its hotel. */
export type HotelOf = (roomId: string) => string | undefined;

/** The hotels that a user has just left are not in the entry itself, so it is a candidate at each. */
const ANY_HOTEL = 'hotel:';
const MAIN = 'kind:main';

export const stepTag = (thread: string): string => `step:${thread}`;

export function tagsOf(entry: Entry, hotelOf: HotelOf): Set<string> {
  const { kind, outcome, command } = entry;
  const tags = new Set([`kind:${kind}`, 'kind:all', `outcome:${outcome.status}`]);
  if (!isBackground(entry)) tags.add(MAIN);
  if (command) tags.add(`user:${command.actor}`).add(`site:${command.site}`);
  const add = (is: Subject['is'], id: string): void => {
    if (is === 'user') tags.add(`user:${id}`).add(ANY_HOTEL);
    if (is === 'booking' || is === 'series' || is === 'event')
      tags.add(`booking:${id}`).add(`booking:${wholeIdOf(id)}`);
  };
  for (const { subject } of stepsOf(entry)) {
    add(subject.is, subject.state.id);
    tags.add(stepTag(threadOf(subject.is, subject.state.id)));
  }
  for (const { is, id } of command ? namedBy(command.request) : []) if (id) add(is, id);
  for (const { winner } of clashesOf(entry)) add('booking', winner.bookingId);
  for (const roomId of roomsIn(entry.decision)) tags.add(`room:${roomId}`);
  for (const hotelId of hotelsIn(entry, hotelOf)) tags.add(`hotel:${hotelId}`);
  return tags;
}

function hotelsIn(entry: Entry, hotelOf: HotelOf): string[] {
  const { command, decision } = entry;
  const grants: readonly Grant[] = (command && 'roles' in command.request && command.request.roles) || [];
  return [
    ...stepsOf(entry).map(({ subject: { state } }) => ('hotelId' in state ? state.hotelId : undefined)),
    ...[...(command ? namedBy(command.request) : []), ...grants].map(({ hotelId }) => hotelId),
    ...roomsIn(decision).map(hotelOf),
  ].filter((id) => id !== undefined);
}

/** An entry must have a tag of each list. */
export function clausesOf({
  bookingId,
  roomId,
  userId,
  site,
  outcome,
  kind = 'main',
  hotelIds,
}: WithDefault): string[][] {
  const named = Object.entries({ booking: bookingId?.toUpperCase(), room: roomId, user: userId, site, outcome, kind });
  return [
    ...named.flatMap(([name, value]) => (value === undefined ? [] : [[`${name}:${value}`]])),
    ...(hotelIds ? [[ANY_HOTEL, ...hotelIds.map((id) => `hotel:${id}`)]] : []),
  ];
}

type WithDefault = Omit<Filter, 'kind'> & { readonly kind?: string };

/** It can be asked before the entry's story is known, and is wrong only about users' hotels. */
export function mayMatch(entry: Entry, filter: Filter, hotelOf: HotelOf): boolean {
  const { from = -Infinity, to = Infinity } = filter;
  if (entry.decision.at < from || entry.decision.at >= to) return false;
  const clauses = clausesOf(filter);
  if (clauses.length === 1 && filter.kind === 'all') return true;
  const tags = tagsOf(entry, hotelOf);
  return clauses.every((clause) => clause.some((tag) => tags.has(tag)));
}

/** The rest of the test. A change to a user belongs to the hotels of their roles, before it and after. */
export function isAtHotels({ entry, steps }: Story, { hotelIds }: Filter, hotelOf: HotelOf): boolean {
  if (!hotelIds) return true;
  const grants = steps
    .flatMap(({ subject, before }) => [subject, before])
    .flatMap((each) => (each?.is === 'user' ? each.state.roles : []));
  return [...hotelsIn(entry, hotelOf), ...grants.map(({ hotelId }) => hotelId)].some(
    (id) => id !== undefined && hotelIds.includes(id),
  );
}
