import { MAX_FILTER_VALUES, MAX_STREAM_FILTERS, type Filter } from '@roomlog/contracts';
import { compile, covers, type Conditions } from '@roomlog/matching';

/** Proxies allow a request line of 8 KB. */
const MAX_QUERY_LENGTH = 7800;

/** The public stream has no drafts. A relay without screens thus keeps its link, and hears only heartbeats. */
const NOTHING: Filter = { status: 'draft' };

type Place = 'roomId' | 'hotelId';

export function queryOf(filters: readonly Filter[]): string {
  const pairs = filters.map((filter): [string, string] => ['filter', JSON.stringify(filter)]);
  return new URLSearchParams([['public', 'true'], ...pairs]).toString();
}

/**
 * What to ask upstream for: the filters that no other covers. If they are too many for one request, then all that happens
 * in their rooms, or else in their hotels, or else everything.
 */
export function coveringFilters(wanted: readonly Filter[]): Filter[] {
  if (wanted.length === 0) return [NOTHING];
  return (
    uncovered(wanted) ??
    uncovered(widened(wanted, ['roomId', 'hotelId'])) ??
    uncovered(widened(wanted, ['hotelId', 'roomId'])) ?? [{}]
  );
}

/** Nothing, if they do not fit in a request. */
function uncovered(filters: readonly Filter[]): Filter[] | undefined {
  // The short ones are mostly the wide ones. With those first, few are kept only to be dropped.
  const distinct = [...new Map(filters.map((filter) => [JSON.stringify(filter), filter]))];
  distinct.sort(([a], [b]) => a.length - b.length || (a < b ? -1 : 1));
  let kept: { filter: Filter; conditions: Conditions }[] = [];
  for (const [, filter] of distinct) {
    const conditions = compile(filter);
    if (kept.some((other) => covers(other.conditions, conditions))) continue;
    kept = [...kept.filter((other) => !covers(conditions, other.conditions)), { filter, conditions }];
    if (kept.length > 4 * MAX_STREAM_FILTERS) return undefined;
  }
  const chosen = kept.map(({ filter }) => filter);
  return chosen.length <= MAX_STREAM_FILTERS && queryOf(chosen).length <= MAX_QUERY_LENGTH ? chosen : undefined;
}

/** Keeps of each filter only the first of these places that it lists, and merges the lists. */
function widened(filters: readonly Filter[], places: readonly Place[]): Filter[] {
  const ids = { roomId: new Set<string>(), hotelId: new Set<string>() };
  for (const filter of filters) {
    const place = places.find((each) => listed(filter[each]));
    if (!place) return [{}];
    for (const id of listed(filter[place]) ?? []) ids[place].add(id);
  }
  return places.flatMap((place) => {
    const all = [...ids[place]].toSorted();
    return Array.from({ length: Math.ceil(all.length / MAX_FILTER_VALUES) }, (_, n) => ({
      [place]: { in: all.slice(n * MAX_FILTER_VALUES, (n + 1) * MAX_FILTER_VALUES) },
    }));
  });
}

function listed(condition: Filter[Place]): readonly string[] | undefined {
  if (typeof condition === 'string') return [condition];
  return condition?.eq === undefined ? condition?.in : [condition.eq];
}
