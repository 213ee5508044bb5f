import type { Contest } from '@roomlog/contracts';

export type Request = Contest['requests'][number];

/** The contests among the same askers: one, unless series meet on several dates. */
export interface Matter {
  readonly key: string;
  readonly contests: [Contest, ...Contest[]];
}

/** A series asks once, however many dates it has. */
export const askerOf = ({ id, seriesId }: Request): string => seriesId ?? id;

export function countAskers(contests: Contest[]): number {
  return new Set(contests.flatMap(({ requests }) => requests.map(askerOf))).size;
}

/** In the order of their first dates. */
export function mattersIn(contests: Contest[]): Matter[] {
  const matters = new Map<string, Matter>();
  for (const contest of contests.toSorted((one, other) => Date.parse(one.start) - Date.parse(other.start))) {
    const key = [...new Set(contest.requests.map(askerOf))].toSorted().join();
    const matter = matters.get(key);
    if (matter) matter.contests.push(contest);
    else matters.set(key, { key, contests: [contest] });
  }
  return [...matters.values()];
}
