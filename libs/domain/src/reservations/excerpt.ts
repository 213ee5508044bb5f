import type { Excerpt, Period, Question } from '@roomlog/contracts';
import type { Bookings } from '../booking/bookings.js';
import type { Entry } from '../booking/calendar.js';
import { surveyOf } from '../booking/ledger.js';
import { roomsAt } from '../rooms/rooms.js';
import { pack } from '../series/packing.js';
import { waitingNear } from '../waitlist/waitlist.js';
import { surveyIn } from './keys.js';
import { fitsIntoMessage } from './sizes.js';

/** What a coordinator asked to read of this partition, or nothing if that is too much to send. */
export function excerptOf(state: Bookings, question: Question): Excerpt | undefined {
  const excerpt = read(state, question);
  return fitsIntoMessage(excerpt) ? excerpt : undefined;
}

/** So that no entry is read once for each of many periods. */
function merged(pairs: Question['periods']): Period[] {
  const periods: Period[] = [];
  for (const [start, end] of pairs.toSorted((a, b) => a[0] - b[0])) {
    const last = periods.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else periods.push({ start, end });
  }
  return periods;
}

/** A long one can reach into several periods. */
function distinct<Each extends Entry>(entries: readonly Each[]): Iterable<Each> {
  return new Map(entries.map((entry) => [`${entry.id} ${entry.start}`, entry])).values();
}

function read(state: Bookings, { key, periods: pairs, bookingIds, lean }: Question): Excerpt {
  const periods = merged(pairs);
  const survey = surveyIn(key);
  if (survey) {
    const rooms = roomsAt(state, survey.hotelId);
    const entries = distinct(periods.flatMap((period) => surveyOf(rooms, survey, period)));
    return {
      entries: Array.from(entries, ({ id, start, end, equipment }) => ({ id, start, end, equipment })),
      bookings: [],
    };
  }

  const room = state.rooms.get(key);
  const bookings = bookingIds.flatMap((id) => state.bookings.get(id) ?? []);
  const entries: Entry[] = [];
  for (const period of periods) {
    if (!room) break;
    for (const entry of room.diary.calendar.within(room.rules.near(period))) entries.push(entry);
    if (!lean) bookings.push(...waitingNear(room.diary, room.rules, period));
  }
  return {
    room: room && { settings: room.rules.settings, checkInSince: room.checkInSince },
    entries: Array.from(distinct(entries), ({ id, start, end, roomId, layout }) => ({
      id,
      start,
      end,
      roomId: roomId === key ? undefined : roomId,
      layout,
    })),
    bookings: pack(Array.from(distinct(bookings), (booking) => ({ type: 'BookingChanged', booking }))),
  };
}
