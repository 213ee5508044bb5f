import { Injectable } from '@nestjs/common';
import type { Booking, Event, Period } from '@roomlog/contracts';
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
import { DiarySnapshot, type SavedDiaries } from './diary-snapshot.js';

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

/** Writes the steps of bookings into diaries. */
export function keepUp(diaryOf: (roomId: string) => Diary, events: readonly Event[]): void {
  for (const event of events) {
    if (!isBookingEvent(event)) continue;
    const { booking, was } = event;
    if (booking.version > 1)
      strikeOut(diaryOf, was?.roomId ? { ...booking, sections: undefined, ...was } : { ...booking, ...was });
    enter(diaryOf, booking, entryOf(booking));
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
  #isLoaded = false;

  constructor(
    private readonly replica: Replica,
    private readonly store: Store,
    private readonly directory: DirectoryView,
    private readonly snapshot: DiarySnapshot,
  ) {
    replica.project(this);
  }

  async load(): Promise<void> {
    const saved = await this.snapshot.load();
    if (saved?.heads === this.#heads()) {
      for (const [roomId, packed] of saved.diaries) this.#diaries.set(roomId, new Diary(packed));
      for (const [roomId, bookings] of saved.unread) this.#unread.set(roomId, bookings);
    } else await this.#readRows();
    this.#isLoaded = true;
  }

  /** Spares the next start from reading every booking, if nothing more is folded before it. */
  async save(): Promise<void> {
    if (!this.#isLoaded) return;
    const diaries: SavedDiaries['diaries'] = Array.from(this.#diaries, ([roomId, diary]) => [roomId, diary.pack()]);
    await this.snapshot.save({ heads: this.#heads(), diaries, unread: this.#unread });
  }

  #heads(): string {
    return this.replica.checkpoints.map(({ hash }) => hash).join();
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
  }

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
