import { clashesOf, idOf, isBackground, isDraft, namedBy, stepsOf, type Entry } from '@roomlog/audit';
import type { Booking, Instant } from '@roomlog/contracts';

/** docs/audit.md describes them. A later row takes the place of one with the same key. */
export const TABLES = {
  about: 'format INTEGER, until TEXT',
  hotels: 'id TEXT PRIMARY KEY, name TEXT, time_zone TEXT, policy TEXT, retired INTEGER',
  rooms: `id TEXT PRIMARY KEY, hotel_id TEXT, name TEXT, type_id TEXT, capacity INTEGER, sections TEXT, policy TEXT,
    retired INTEGER`,
  users: 'id TEXT PRIMARY KEY, roles TEXT, retired INTEGER',
  bookings: `id TEXT PRIMARY KEY, hotel_id TEXT, room_id TEXT, starts_at TEXT, ends_at TEXT, minutes REAL, status TEXT,
    version INTEGER, private INTEGER, booked_by TEXT, booked_for TEXT, attendees INTEGER, layout TEXT, series_id TEXT,
    event_id TEXT, checked_in_at TEXT`,
  steps: `booking_id TEXT, version INTEGER, step TEXT, request_id TEXT, decided_at TEXT, room_id TEXT, starts_at TEXT,
    ends_at TEXT, status TEXT, PRIMARY KEY (booking_id, version)`,
  requests: `id TEXT PRIMARY KEY, asked_at TEXT, decided_at TEXT, kind TEXT, action TEXT, actor TEXT, site TEXT,
    outcome TEXT, refusal TEXT, booking_id TEXT, room_id TEXT, starts_at TEXT, ends_at TEXT, beaten_by TEXT`,
} as const;

export type Table = keyof typeof TABLES;
export type Row = readonly [Table, cells: readonly unknown[]];

const FORMAT = 1;

/** As SQLite's date functions read it. */
const time = (instant: Instant | undefined): string | null =>
  instant === undefined ? null : new Date(instant).toISOString();

export const aboutRow = (until: Instant): Row => ['about', [FORMAT, time(until)]];

export function* rowsOf(entry: Entry): Generator<Row> {
  if (isBackground(entry)) return;
  const bookings: Booking[] = [];
  for (const { type, subject } of stepsOf(entry)) {
    const { is, state } = subject;
    if (is === 'hotel') yield ['hotels', [state.id, state.name, state.timeZone, state.policy, state.retired]];
    if (is === 'user') yield ['users', [state.id, state.roles, state.retired]];
    if (is === 'room') {
      const { id, hotelId, name, typeId, capacity, sections, policy, retired } = state;
      yield ['rooms', [id, hotelId, name, typeId, capacity, sections, policy, retired]];
    }
    if (is !== 'booking' || isDraft(state)) continue;
    bookings.push(state);
    const { id, version, roomId, start, end, status } = state;
    yield ['steps', [id, version, type, idOf(entry), time(entry.decision.at), roomId, time(start), time(end), status]];
    yield bookingRow(state);
  }
  yield requestRow(entry, bookings[0]);
}

function bookingRow({ id, hotelId, roomId, start, end, status, version, ...rest }: Booking): Row {
  const slot = [id, hotelId, roomId, time(start), time(end), (end - start) / 60_000, status, version, rest.private];
  const { bookedBy, bookedFor, attendees, layout, seriesId, eventId, checkedInAt } = rest;
  return ['bookings', [...slot, bookedBy, bookedFor, attendees, layout, seriesId, eventId, time(checkedInAt)]];
}

function requestRow(entry: Entry, first: Booking | undefined): Row {
  const { askedAt, decision, kind, action, command, outcome } = entry;
  const named = (command ? namedBy(command.request) : []).find(({ is }) => is === 'booking');
  const { id, roomId, start, end } = first ?? named ?? {};
  const refusal = outcome.status === 'refused' ? outcome.refusal.reason : null;
  const request = [idOf(entry), time(askedAt), time(decision.at), kind, action, command?.actor, command?.site];
  const winner = clashesOf(entry)[0]?.winner.bookingId;
  return ['requests', [...request, outcome.status, refusal, id, roomId, time(start), time(end), winner]];
}
