import { isDeepStrictEqual } from 'node:util';
import { isFinal, only, type Entry, type Reply, type Seen } from '../history.js';

/** All else that the clients ask for is valid. */
const FAIR_REFUSALS = ['room-taken', 'late', 'timed-out'];

export function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** As the first site lists them. Another check compares the others with it. */
export function finalBookings(history: readonly Entry[]): readonly Seen[] {
  return only(history, 'listed')[0]?.bookings ?? [];
}

function acknowledged(history: readonly Entry[]): { key: string; booking: Seen }[] {
  return only(history, 'answered').flatMap(({ key, booking }) => (booking ? { key, booking } : []));
}

const gist = ({ booking, status, code }: Reply): string => (booking ? JSON.stringify(booking) : `${status} ${code}`);

export function lost(history: readonly Entry[]): string[] {
  const final = new Map(finalBookings(history).map((booking) => [booking.id, booking]));
  return acknowledged(history).flatMap(({ key, booking }) => {
    const kept = final.get(booking.id);
    if (kept?.title === booking.title && (kept.version > booking.version || isDeepStrictEqual(kept, booking)))
      return [];
    return `${key} was answered ${JSON.stringify(booking)}, but in the end there is ${JSON.stringify(kept) ?? 'none'}`;
  });
}

/** Each version of each booking is owed to exactly one accepted write. So a refused one has left nothing, too. */
export function doubled(history: readonly Entry[]): string[] {
  const final = finalBookings(history);
  const writes = grouped(acknowledged(history), ({ booking }) => booking.id);
  const twins = [...grouped(final, ({ title }) => title)].filter(([, { length }]) => length > 1);
  const probes = new Set(only(history, 'asked').flatMap(({ kind, key }) => (kind === 'probe' ? key : [])));
  return [
    ...twins.map(([key, bookings]) => `${key} made ${bookings.map(({ id }) => id).join(' and ')}`),
    ...final.flatMap(({ id, version }) => {
      const { size } = new Set(writes.get(id)?.map(({ key }) => key));
      return size === version ? [] : `${id} is at version ${version} after ${size} accepted writes`;
    }),
    ...only(history, 'answered')
      .filter(({ key, code }) => probes.has(key) && code === 'room-taken')
      .map(({ key }) => `${key} clashed, though nobody else wanted its time`),
  ];
}

export function unsettled(history: readonly Entry[]): string[] {
  const answers = grouped(only(history, 'answered'), ({ key }) => key);
  return only(history, 'asked').flatMap(({ key }) => {
    const all = answers.get(key) ?? [];
    const finals = [...new Set(all.filter(isFinal).map(gist))];
    if (finals.length !== 1)
      return `${key} was ${finals.length === 0 ? 'never decided' : `answered ${finals.join(' and ')}`}`;
    const promised = [...grouped(all, ({ site }) => site).values()].filter((replies) =>
      replies.some(({ status }) => status === 202),
    );
    return promised.flatMap((replies) =>
      replies.some(isFinal) ? [] : `${key} stayed undecided at ${replies[0]?.site}`,
    );
  });
}

export function surprises(history: readonly Entry[]): string[] {
  const isFair = ({ status, code = '' }: Reply): boolean =>
    [0, 200, 201, 202, 429, 503].includes(status) || FAIR_REFUSALS.includes(code);
  return only(history, 'answered')
    .filter((reply) => !isFair(reply))
    .map(({ key, site, status, code }) => `${site} answered ${key} with ${status} ${code}`);
}

/** A site may say that it is behind, or nothing. */
export function staleReads(history: readonly Entry[]): string[] {
  return only(history, 'read')
    .filter(({ status, booking, version }) => status !== 0 && status !== 503 && (booking?.version ?? 0) < version)
    .map((read) => `${read.site} gave ${gist(read)} for ${read.bookingId}, whose version ${read.version} was known`);
}
