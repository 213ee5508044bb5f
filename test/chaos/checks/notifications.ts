import { only, type Entry } from '../history.js';
import { finalBookings, grouped } from './writes.js';

/** Every listener hears of each version of each of its bookings, once and in order, and of nothing else. */
export function misheard(history: readonly Entry[]): string[] {
  const final = finalBookings(history);
  const byListener = grouped(only(history, 'heard'), ({ listener }) => listener);
  return only(history, 'listening').flatMap(({ listener, channel, prefix }) => {
    const all = byListener.get(listener) ?? [];
    const heard = grouped(channel === 'webhook' ? withoutResends(all) : all, ({ booking }) => booking.id);
    const due = new Map(final.filter(({ title }) => title.startsWith(prefix)).map(({ id, version }) => [id, version]));
    return [...new Set([...due.keys(), ...heard.keys()])].flatMap((id) => {
      const wanted = Array.from({ length: due.get(id) ?? 0 }, (_, index) => index + 1).join();
      const got = (heard.get(id) ?? []).map(({ booking }) => booking.version).join();
      return got === wanted ? [] : `${listener} heard of ${id} in the versions [${got}], not [${wanted}]`;
    });
  });
}

/** A webhook may be called again, with the same id. */
function withoutResends(heard: readonly Entry<'heard'>[]): Entry<'heard'>[] {
  const sends = grouped(heard, ({ notificationId, booking }) => `${notificationId} ${booking.id} ${booking.version}`);
  return [...sends.values()].flatMap((same) => same.slice(0, 1));
}
