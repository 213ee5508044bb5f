import { only, type Entry, type Seen } from '../history.js';

const HOUR_MS = 3_600_000;

/** A booking in one place, and the part of the run in which it is known to have been there. */
interface Tenancy {
  readonly booking: Seen;
  readonly from: number;
  readonly until: number;
}

function meet(a: Tenancy, b: Tenancy): boolean {
  const [one, other] = [a.booking, b.booking];
  const clash = Date.parse(one.start) < Date.parse(other.end) && Date.parse(other.start) < Date.parse(one.end);
  return one.id !== other.id && clash && Math.max(a.from, b.from) < Math.min(a.until, b.until);
}

function overlapsAmong(tenancies: readonly Tenancy[], where: string): string[] {
  const found = new Set<string>();
  const byRoomAndHour = new Map<string, Tenancy[]>();
  for (const tenancy of tenancies) {
    const { id, status, rooms, start, end } = tenancy.booking;
    if (status === 'cancelled') continue;
    for (const room of rooms) {
      for (let hour = Math.floor(Date.parse(start) / HOUR_MS); hour * HOUR_MS < Date.parse(end); hour++) {
        const others = byRoomAndHour.get(`${room} ${hour}`) ?? [];
        for (const other of others) {
          if (meet(tenancy, other)) found.add(`${other.booking.id} and ${id} both had ${room}, ${where}`);
        }
        byRoomAndHour.set(`${room} ${hour}`, [...others, tenancy]);
      }
    }
  }
  return [...found];
}

/** A booking is surely in its place from its answer until a change to it is sent that was not refused. */
function byTheAnswers(history: readonly Entry[]): Tenancy[] {
  const asked = new Map(only(history, 'asked').map(({ key, at }) => [key, at]));
  const accepted = only(history, 'answered').flatMap(({ booking, key, at }) => (booking ? { booking, key, at } : []));
  const askedFor = new Map(accepted.map(({ booking, key }) => [`${booking.id} ${booking.version}`, asked.get(key)]));
  return accepted.map(({ booking, at }) => ({
    booking,
    from: at,
    until: askedFor.get(`${booking.id} ${booking.version + 1}`) ?? Infinity,
  }));
}

/** A stream tells of the step that frees a place before the one that takes it. */
function byAStream(heard: readonly Entry<'heard'>[]): Tenancy[] {
  const turns = new Map(heard.map(({ booking }, turn) => [`${booking.id} ${booking.version}`, turn]));
  return heard.map(({ booking }, from) => ({
    booking,
    from,
    until: turns.get(`${booking.id} ${booking.version + 1}`) ?? Infinity,
  }));
}

export function overlaps(history: readonly Entry[]): string[] {
  const streams = only(history, 'listening').filter(({ channel }) => channel === 'stream');
  const heard = only(history, 'heard');
  return [
    ...overlapsAmong(byTheAnswers(history), 'by the answers'),
    ...streams.flatMap(({ listener }) =>
      overlapsAmong(byAStream(heard.filter((entry) => entry.listener === listener)), `on ${listener}`),
    ),
    ...only(history, 'listed').flatMap(({ site, bookings }) =>
      overlapsAmong(
        bookings.map((booking) => ({ booking, from: 0, until: Infinity })),
        `in the end at ${site}`,
      ),
    ),
  ];
}
