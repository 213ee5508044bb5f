import type { Booking, Gathering, Period, Question, RoomSettings, Series } from '@roomlog/contracts';
import { isBookingEvent, type Bookings } from '../booking/bookings.js';
import type { Entry } from '../booking/calendar.js';
import { Diary } from '../booking/diary.js';
import { surveyOf, type KnownRoom, type Ledger, type Survey } from '../booking/ledger.js';
import type { Layout } from '../partition/layout.js';
import { RoomRules } from '../rooms/room-rules.js';
import { roomsAt, rulesFor } from '../rooms/rooms.js';
import { unpack } from '../series/packing.js';
import { partitionOfKey, surveyKeys } from './keys.js';
import type { Job } from './reservations.js';

/** What is asked of another partition's key. */
interface Asked {
  readonly periods: Map<string, [number, number]>;
  readonly bookingIds: Set<string>;
  /** Whether the rules have read more than was answered. */
  open: boolean;
}

const ANY_SEATS = { capacity: Infinity };
const ANY_LAYOUT: RoomSettings['layouts'] = {
  theatre: ANY_SEATS,
  classroom: ANY_SEATS,
  boardroom: ANY_SEATS,
  banquet: ANY_SEATS,
};

/**
 * One run of the rules, on this partition's state and on what others have answered so far. Whatever is not known yet reads as
 * free, and is noted. So a run that has left no question open is the decision, and any other says what to reserve.
 */
export class Reading implements Ledger {
  /** Every key that was read, with repeats. */
  readonly keys: string[] = [];
  #asked: Map<string, Asked> | undefined;
  #elsewhere: Map<string, (KnownRoom & { diary: Diary }) | undefined> | undefined;
  #answeredBookings: Map<string, Booking> | undefined;

  /** @param hotelId where a room that is not known yet is taken to be */
  constructor(
    private readonly state: Bookings & { readonly partition: number },
    private readonly layout: Layout,
    private readonly held: Job['held'],
    private readonly hotelId: string,
  ) {}

  isHere(key: string): boolean {
    if (this.#asked?.has(key)) return false;
    return this.state.rooms.has(key) || partitionOfKey(key, this.layout) === this.state.partition;
  }

  isOpen(key: string): boolean {
    return this.#asked?.get(key)?.open ?? false;
  }

  /** With what was asked before, so that asking again always gets further. */
  questionFor(key: string, lean?: true): Question {
    const { periods, bookingIds } = this.#askedOf(key);
    return { key, periods: [...periods.values()], bookingIds: [...bookingIds], lean };
  }

  room(id: string): (KnownRoom & { diary: Diary }) | undefined {
    return this.#note(id) ? this.#roomElsewhere(id) : this.state.rooms.get(id);
  }

  diary(roomId: string, around?: Period): Diary {
    if (around) this.#note(roomId, around);
    return this.room(roomId)?.diary ?? new Diary();
  }

  /** Every copy names a room, and the newest is with the room that it names. */
  booking(id: string, seenIn?: string): Booking | undefined {
    const [own, answered] = [
      this.state.bookings.get(id),
      this.held.size > 0 ? this.#bookingsAnswered().get(id) : undefined,
    ];
    const newest = own && (!answered || own.version >= answered.version) ? own : answered;
    const roomId = newest?.roomId ?? seenIn;
    const asked = roomId === undefined ? undefined : this.#note(roomId);
    if (asked && !asked.bookingIds.has(id)) {
      asked.bookingIds.add(id);
      asked.open = true;
    }
    return newest;
  }

  series(id: string): Series | undefined {
    return this.state.series.get(id);
  }

  gathering(id: string): Gathering | undefined {
    return this.state.gatherings.get(id);
  }

  survey(survey: Survey, during: Period): Entry[] {
    return surveyKeys(survey, this.layout).flatMap((key) =>
      this.#note(key, during)
        ? (this.held.get(key)?.excerpt?.entries.filter(({ start, end }) => start < during.end && end > during.start) ??
          [])
        : surveyOf(roomsAt(this.state, survey.hotelId), survey, during),
    );
  }

  /** Gives nothing for a key of this partition. */
  #note(key: string, period?: Period): Asked | undefined {
    if (this.keys.at(-1) !== key) this.keys.push(key);
    if (this.isHere(key)) return undefined;
    const asked = this.#askedOf(key);
    const { size } = asked.periods;
    if (period) asked.periods.set(`${period.start},${period.end}`, [period.start, period.end]);
    asked.open ||= asked.periods.size > size;
    return asked;
  }

  #askedOf(key: string): Asked {
    let asked = (this.#asked ??= new Map()).get(key) as Asked | undefined;
    if (asked) return asked;
    const before = this.held.get(key)?.question;
    asked = {
      periods: new Map(before?.periods.map((pair) => [pair.join(), pair])),
      bookingIds: new Set(before?.bookingIds),
      open: !before,
    };
    this.#asked.set(key, asked);
    return asked;
  }

  #roomElsewhere(id: string): (KnownRoom & { diary: Diary }) | undefined {
    this.#elsewhere ??= new Map();
    if (this.#elsewhere.has(id)) return this.#elsewhere.get(id);
    const excerpt = this.held.get(id)?.excerpt;
    const diary = new Diary();
    for (const entry of excerpt?.entries ?? []) diary.calendar.add(entry);
    for (const { booking } of unpack(excerpt?.bookings ?? []).filter(isBookingEvent)) {
      if (booking.status === 'waiting' && (booking.roomId === id || booking.sections?.includes(id)))
        diary.waitlist.set(booking.id, booking);
    }
    const room = excerpt
      ? excerpt.room && {
          rules: rulesFor(this.state, id, excerpt.room.settings),
          checkInSince: excerpt.room.checkInSince,
          diary,
        }
      : { rules: this.state.halls.get(id)?.rules ?? this.#anyRoom(id), diary };
    this.#elsewhere.set(id, room);
    return room;
  }

  #anyRoom(id: string): RoomRules {
    const { hotelId } = this;
    const { timeZone = 'UTC', equipment } = this.state.hotels.get(hotelId) ?? {};
    return new RoomRules(id, { hotelId, ...ANY_SEATS, retired: false, layouts: ANY_LAYOUT }, { timeZone, equipment });
  }

  #bookingsAnswered(): Map<string, Booking> {
    if (this.#answeredBookings) return this.#answeredBookings;
    const bookings = new Map<string, Booking>();
    for (const answered of this.held.values()) {
      for (const { booking } of unpack(answered?.excerpt?.bookings ?? []).filter(isBookingEvent)) {
        if (booking.version > (bookings.get(booking.id)?.version ?? 0)) bookings.set(booking.id, booking);
      }
    }
    return (this.#answeredBookings = bookings);
  }
}
