import type { Booking, Instant } from '@roomlog/contracts';
import { Calendar, type Entry, type PackedCalendar } from './calendar.js';
import { roomsOf, takesRoom } from './status.js';

/** A diary as plain data. */
export interface PackedDiary extends Pick<Diary, 'waitlist' | 'drafts'> {
  readonly calendar: PackedCalendar;
  readonly equipped: PackedCalendar;
}

/** Who has one room, and who waits for it, with the halls around it. The aggregator decides by it, and sites search it. */
export class Diary {
  readonly calendar: Calendar;
  /** Those of its own that take equipment, so that a survey of that passes over the rest. */
  readonly equipped: Calendar;
  readonly waitlist: Map<string, Booking>;
  /** By user. They are in the calendar too. */
  readonly drafts: Map<string, Booking>;

  constructor(packed?: PackedDiary) {
    this.calendar = new Calendar(packed?.calendar);
    this.equipped = new Calendar(packed?.equipped);
    this.waitlist = new Map(packed?.waitlist);
    this.drafts = new Map(packed?.drafts);
  }

  pack(): PackedDiary {
    const { calendar, equipped, waitlist, drafts } = this;
    return { calendar: calendar.pack(), equipped: equipped.pack(), waitlist, drafts };
  }

  putAwayPast(now: Instant): void {
    this.calendar.putAwayPast(now);
    this.equipped.putAwayPast(now);
  }
}

/** A partition has only its own. */
type Diaries = (roomId: string) => Diary | undefined;

/** @param entry what the calendars keep of the booking */
export function enter(diaryOf: Diaries, booking: Booking, entry: Entry = booking): void {
  for (const roomId of roomsOf(booking)) {
    const diary = diaryOf(roomId);
    if (takesRoom(booking)) diary?.calendar.add(entry);
    if (booking.status === 'waiting') diary?.waitlist.set(booking.id, booking);
  }
  if (booking.equipment && takesRoom(booking)) diaryOf(booking.roomId)?.equipped.add(entry);
  if (booking.status === 'draft') diaryOf(booking.roomId)?.drafts.set(booking.bookedBy, booking);
}

export function strikeOut(
  diaryOf: Diaries,
  old: Pick<Booking, 'id' | 'start' | 'roomId' | 'sections' | 'bookedBy'>,
): void {
  for (const roomId of roomsOf(old)) {
    const diary = diaryOf(roomId);
    diary?.calendar.remove(old.id, old.start);
    diary?.equipped.remove(old.id, old.start);
    diary?.waitlist.delete(old.id);
    if (diary?.drafts.get(old.bookedBy)?.id === old.id) diary.drafts.delete(old.bookedBy);
  }
}
