import { Injectable } from '@nestjs/common';
import type { Booking, BookingEvent, Event, Period } from '@roomlog/contracts';
import {
  Diary,
  enter,
  isBookingEvent,
  strikeOut,
  surveyOf,
  type Entry,
  type House,
  type Survey,
} from '@roomlog/domain';
import { fromRow, UNUSUAL, type BookingRow } from '../bookings/entities.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Replica, type Folded, type Projection } from '../replica/replica.js';
import { Store } from '../replica/store.js';
import { DiaryKeeper } from './diary-keeper.js';
import { DiarySnapshot, type SavedDiaries } from './diary-snapshot.js';
import { decisionsUpTo, stepsSince } from './steps-since.js';

/** A site keeps a million of these, so it leaves out what it can. */
function entryOf({
  id,
  start,
  end,
  roomId,
  bookedBy,
  bookedFor,
  layout,
  attendees,
  equipment,
  sections,
}: Booking): Entry {
  if (!(bookedFor ?? layout ?? attendees ?? equipment ?? sections)) return { id, start, end, bookedBy };
  return { id, start, end, bookedBy, roomId, bookedFor, layout, attendees, equipment };
}

function strikeOutEarlier(diaryOf: (roomId: string) => Diary, { booking, was }: BookingEvent): void {
  if (booking.version > 1)
    strikeOut(diaryOf, was?.roomId ? { ...booking, sections: undefined, ...was } : { ...booking, ...was });
}

/** Writes the steps of bookings into diaries. */
export function keepUp(diaryOf: (roomId: string) => Diary, events: readonly Event[]): void {
  for (const event of events) {
    if (!isBookingEvent(event)) continue;
    strikeOutEarlier(diaryOf, event);
    enter(diaryOf, event.booking, entryOf(event.booking));
  }
}

type Stored = Booking | [id: string, start: number, end: number, bookedBy: string];

const PLAIN = `'id', id, 'start', start, 'end', "end", 'bookedBy', bookedBy`;

/** Every room's diary, in memory and in the structure that the aggregator decides by. */
@Injectable()
export class Diaries implements Projection {
  readonly #diaries = new Map<string, Diary>();
  /** The stored bookings of rooms that nobody has asked about yet, so that a start need not wait for them. */
  readonly #unread = new Map<string, string>();
  readonly #keeper: DiaryKeeper;
  #isLoaded = false;
  #saving = Promise.resolve();

  constructor(
    private readonly replica: Replica,
    private readonly store: Store,
    private readonly directory: DirectoryView,
    private readonly snapshot: DiarySnapshot,
  ) {
    this.#keeper = new DiaryKeeper(replica, this);
    replica.project(this);
  }

  async load(): Promise<void> {
    const { checkpoints } = this.replica;
    const saved = await this.snapshot.load();
    const steps = saved && (await stepsSince(this.store, saved.heads, checkpoints));
    if (steps) {
      for (const [roomId, packed] of saved.diaries) this.#diaries.set(roomId, new Diary(packed));
      for (const [roomId, bookings] of saved.unread) this.#unread.set(roomId, bookings);
      this.#catchUp(steps);
    } else await this.#readRows();
    this.#isLoaded = true;
    const packed = steps && saved.unread.size === 0 ? saved.heads : [];
    this.#keeper.noteUnsaved(decisionsUpTo(checkpoints) - decisionsUpTo(packed));
  }

  /** Spares the next start from reading every booking. */
  save(): Promise<void> {
    return (this.#saving = this.#saving.then(async () => {
      if (!this.#isLoaded) return;
      const heads = this.replica.checkpoints.map(({ number, hash }) => ({ number, hash }));
      const diaries: SavedDiaries['diaries'] = Array.from(this.#diaries, ([roomId, diary]) => [roomId, diary.pack()]);
      await this.snapshot.save({ heads, diaries, unread: this.#unread });
    }));
  }

  /** The steps are in no order between partitions, so every old place is cleared before any new one is taken. */
  #catchUp(steps: readonly BookingEvent[]): void {
    const newest = new Map<string, Booking>();
    for (const step of steps) {
      const { booking } = step;
      strikeOutEarlier(this.of, step);
      if (booking.version > (newest.get(booking.id)?.version ?? 0)) newest.set(booking.id, booking);
    }
    for (const booking of newest.values()) this.#enter(booking);
  }

  async #readRows(): Promise<void> {
    // One JSON text for each room crosses from SQLite far faster than its rows would. A patch drops what is null. The
    // plus has the table read in its own order, which is several times as fast as by the index of rooms.
    const rooms = await this.store.read<{ roomId: string; bookings: string; isHall: number | null }>(
      `SELECT roomId, max(instr(more, '"sections":')) AS isHall,
         json_group_array(json(CASE WHEN more IS NULL AND bookedFor IS NULL THEN json_array(id, start, "end", bookedBy)
           ELSE json_patch(coalesce(more, '{}'), json_object(${PLAIN}, 'bookedFor', bookedFor)) END)) AS bookings
       FROM booking WHERE status = 'confirmed' GROUP BY +roomId`,
    );
    for (const { roomId, bookings } of rooms) this.#unread.set(roomId, bookings);
    // A hall's bookings belong in its sections' diaries too.
    for (const { roomId, isHall } of rooms) if (isHall) this.of(roomId);
    const others = await this.store.read<BookingRow>(
      `SELECT * FROM booking WHERE ${UNUSUAL} AND status IN ('held', 'no-show', 'draft', 'waiting')`,
    );
    for (const booking of others.map(fromRow)) this.#enter(booking);
  }

  fold({ events }: Folded): void {
    keepUp(this.of, events);
    this.#keeper.noteFold();
  }

  readonly roomIds = (): string[] => [...this.#diaries.keys(), ...this.#unread.keys()];

  readonly of = (roomId: string): Diary => {
    let diary = this.#diaries.get(roomId);
    if (diary) return diary;
    this.#diaries.set(roomId, (diary = new Diary()));
    for (const stored of JSON.parse(this.#unread.get(roomId) ?? '[]') as Stored[]) {
      if (!Array.isArray(stored)) this.#enter(Object.assign(stored, { roomId, status: 'confirmed' }));
      else diary.calendar.add({ id: stored[0], start: stored[1], end: stored[2], bookedBy: stored[3] });
    }
    this.#unread.delete(roomId);
    return diary;
  };

  survey(survey: Survey, during: Period): Entry[] {
    return surveyOf(
      this.directory
        .rooms(survey.hotelId)
        .map((room) => ({ rules: this.directory.rulesOf(room), diary: this.of(room.id) })),
      survey,
      during,
    );
  }

  /** For the domain's check. Many rooms are usually asked about the same time, so it remembers its surveys: keep it briefly. */
  house(ruleBook = this.directory.ruleBook): House {
    const surveys = new Map<string, Entry[]>();
    return {
      rulesIn: (roomId) => ruleBook.rulesIn(roomId),
      occupancyOf: (roomId) => this.of(roomId).calendar,
      survey: (survey, during) => {
        const key = `${survey.hotelId} ${survey.member} ${survey.desks} ${during.start} ${during.end}`;
        const found = surveys.get(key) ?? this.survey(survey, during);
        surveys.set(key, found);
        return found;
      },
    };
  }

  #enter(booking: Booking): void {
    enter(this.of, booking, entryOf(booking));
  }
}
