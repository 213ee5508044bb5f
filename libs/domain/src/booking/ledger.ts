import type { Booking, Gathering, Instant, Period, Series } from '@roomlog/contracts';
import type { RoomRules } from '../rooms/room-rules.js';
import type { Entry } from './calendar.js';
import type { Diary } from './diary.js';

export interface KnownRoom {
  readonly rules: RoomRules;
  /** A meeting that began before check-in was asked for is no no-show. */
  readonly checkInSince?: Instant;
}

/** Across a hotel's rooms: one member's bookings or, without a member, those that take equipment. */
export interface Survey {
  readonly hotelId: string;
  readonly member?: string;
  /** The member's desks, in place of their rooms. */
  readonly desks?: true;
}

/**
 * All that the rules read. They do not know where it lies: what they read is what has to be reserved. So one set of rules
 * serves a plain room, a commit across partitions, and a site's preview.
 */
export interface Ledger {
  room(id: string): KnownRoom | undefined;
  /** Complete in and near the period. Without one, the room is only to be written to, or is the partition's own. */
  diary(roomId: string, around?: Period): Diary;
  /** @param seenIn its room, for a booking whose home is elsewhere */
  booking(id: string, seenIn?: string): Booking | undefined;
  series(id: string): Series | undefined;
  gathering(id: string): Gathering | undefined;
  survey(survey: Survey, during: Period): Entry[];
}

export function countsFor({ member }: Survey, entry: Entry): boolean {
  // A form that was left open in one room must not use up a limit in another.
  if (entry.status === 'draft') return false;
  return member === undefined ? entry.equipment !== undefined : (entry.bookedFor ?? entry.bookedBy) === member;
}

export interface Surveyed extends KnownRoom {
  readonly diary: Diary;
}

/** A hall's booking is in its sections' calendars too, and counts once. One's own desk counts as taken throughout. */
export function surveyOf(rooms: Iterable<Surveyed>, survey: Survey, during: Period): Entry[] {
  const { member, desks } = survey;
  const found: Entry[] = [];
  for (const { rules, diary } of rooms) {
    const { roomId: id, settings } = rules;
    if (member !== undefined && settings.desk !== desks) continue;
    if (desks && settings.assignedTo === member && !settings.retired)
      found.push({ id, start: during.start, end: during.end });
    for (const entry of (member === undefined ? diary.equipped : diary.calendar).within(during))
      if ((entry.roomId ?? id) === id && countsFor(survey, entry)) found.push(entry);
  }
  return found;
}
