import type { Period } from '@roomlog/contracts';
import type { StartKey } from '../../http/paging.js';
import { USUAL_LENGTH } from '../entities.js';
import { join, type Condition } from '../selection.js';

/** Some rooms of one hotel, for a period. */
export interface Window extends Period {
  readonly roomIds: ReadonlySet<string>;
  readonly zone: string;
}

export interface Stretch {
  readonly after: StartKey | undefined;
  readonly order: 'asc' | 'desc';
  readonly limit: number;
  readonly withDrafts: boolean;
}

export const liesIn = (window: Window, { roomId, start, end }: Period & { roomId: string }): boolean =>
  window.roomIds.has(roomId) && start < window.end && end > window.start;

/** Selects the start and id of every place in a window that a booking has, or once had. Each part reads one index. */
export function placesIn(window: Window, { after, order, limit, withDrafts }: Stretch): Condition {
  const filters: Condition[] = [
    ['roomId IN (SELECT value FROM json_each(?))', JSON.stringify([...window.roomIds])],
    ['"end" > ?', window.start],
  ];
  if (after) filters.push([`(start, id) ${order === 'asc' ? '>' : '<'} (?, ?)`, after.start, after.id]);
  const reach = window.start - USUAL_LENGTH;
  const since = Math.max(reach, order === 'asc' && after ? after.start : -Infinity);
  const upTo = Math.min(window.end - 1, order === 'desc' && after ? after.start : Infinity);
  const usual: Condition = ['start BETWEEN ? AND ?', since, upTo];
  const long: Condition = [`"end" - "start" > ${USUAL_LENGTH} AND start < ?`, reach];
  const kept: Condition[] = withDrafts ? [] : [[`status NOT IN ('draft', 'abandoned')`]];

  const first = `ORDER BY start ${order}, id ${order} LIMIT ${limit}`;
  const partOf = (source: string, ...conditions: Condition[]): Condition => {
    const [where, ...parameters] = join([...conditions, ...filters], 'AND');
    return [`SELECT * FROM (SELECT DISTINCT start, id FROM ${source} WHERE ${where} ${first})`, ...parameters];
  };
  const parts = [
    partOf('booking INDEXED BY booking_by_room', usual, ...kept),
    partOf('booking INDEXED BY booking_long_by_room', long, ...kept),
    partOf('formerPlace', usual),
    partOf('formerPlace INDEXED BY formerPlace_long', long),
  ];
  return [`${parts.map(([sql]) => sql).join(' UNION ')} ${first}`, ...parts.flatMap(([, ...given]) => given)];
}
