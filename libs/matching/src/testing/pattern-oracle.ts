import type { PatternRule, Sighting } from '../index.js';

type Seen = Sighting<string>;

const sortable = ({ order }: Seen) => order.map((number) => String(number).padStart(16, '0')).join();

/** All that a pattern has told of, once it has seen these and its clock has come so far. */
export function toldBy(pattern: PatternRule, history: readonly Seen[], clock: number): string[] {
  const within = pattern.withinMinutes * 60_000;
  const leads = (a: Seen, b: Seen) =>
    a.key === b.key && b.order[0]! - a.order[0]! <= within && sortable(a) < sortable(b);
  const firsts = history.filter(({ role }) => role === 'first');
  const seconds = history.filter(({ role }) => role === 'second');
  const told = () => {
    if (pattern.kind === 'times')
      return firsts.filter((b) => firsts.filter((a) => leads(a, b)).length >= pattern.count - 1);
    if (pattern.kind === 'then') return seconds.filter((b) => firsts.some((a) => leads(a, b)));
    return firsts.filter((a) => a.order[0]! + within < clock && !seconds.some((b) => leads(a, b)));
  };
  return told()
    .map(({ cause }) => cause)
    .sort();
}
