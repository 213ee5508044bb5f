import type { Slot } from './conference.js';
import type { Programme, Seating, Spot, Talk, Venue } from './programme.js';

/** Where each session is, with a journal so that a search can take its moves back. */
export class Plan {
  readonly venues: readonly Venue[];
  readonly talks: readonly Talk[];
  /** Looks at a room or a diary so far. Searches stop by this and not by the clock, so that results can be repeated. */
  steps = 0;
  lifts = 0;
  #placed = 0;
  #rooms = 0;
  #seats = 0;
  #ranks = 0;
  readonly #journal: { readonly talk: Talk; readonly was: Spot | undefined }[] = [];

  constructor(
    { venues, talks }: Programme,
    readonly savesRooms = true,
  ) {
    this.venues = venues;
    this.talks = talks;
  }

  /** The spot must be free. Without one, the session is lifted out of the plan. */
  move(talk: Talk, spot: Spot | undefined): void {
    this.#journal.push({ talk, was: talk.spot });
    this.#set(talk, spot);
  }

  mark(): number {
    return this.#journal.length;
  }

  backTo(mark: number): void {
    for (const { talk, was } of this.#journal.splice(mark).toReversed()) this.#set(talk, was);
  }

  /** The goals in their order. Less is better. */
  score(): number[] {
    return [-this.#placed, this.savesRooms ? this.#rooms : 0, this.#seats, this.#ranks];
  }

  beats(score: readonly number[]): boolean {
    const differences = this.score().map((value, goal) => value - (score[goal] ?? 0));
    return (differences.find((difference) => difference !== 0) ?? 0) < 0;
  }

  inUse(): Venue[] {
    return this.venues.filter(({ talks }) => talks.size > 0);
  }

  /** Unplaced, though some room suits them. */
  waiting(): Talk[] {
    return this.talks.filter(({ spot, choices }) => !spot && choices > 0);
  }

  /** Whether its speakers, audience and equipment are to be had. */
  timeSuits(talk: Talk, slot: Slot): boolean {
    this.steps += 1 + talk.groups.length + talk.needs.length;
    for (const { diary } of talk.groups) if (!diary.isFree(slot.start, slot.end)) return false;
    for (const { shelf, count } of talk.needs) if (!shelf.has(slot, count)) return false;
    return true;
  }

  roomIsFree({ venue, setup, teardown }: Seating, { start, end }: Slot): boolean {
    this.steps += venue.diaries.length;
    for (const diary of venue.diaries) if (!diary.isFree(start - setup, end + teardown)) return false;
    return true;
  }

  collectFromRoom({ venue, setup, teardown }: Seating, { start, end }: Slot, into: Talk[]): void {
    this.steps += venue.diaries.length;
    for (const diary of venue.diaries) diary.collect(start - setup, end + teardown, into);
  }

  collectFromGroups(talk: Talk, { start, end }: Slot, into: Talk[]): void {
    this.steps += 1 + talk.groups.length;
    for (const { diary } of talk.groups) diary.collect(start, end, into);
  }

  /** Who must leave the slot, whatever the room. Undefined if existing bookings leave too little equipment. */
  displacedByTime(talk: Talk, slot: Slot): Talk[] | undefined {
    const displaced: Talk[] = [];
    this.collectFromGroups(talk, slot, displaced);
    this.steps += 5 * talk.needs.length;
    return talk.needs.every(({ shelf, count }) => shelf.collect(slot, count, displaced)) ? displaced : undefined;
  }

  #set(talk: Talk, spot: Spot | undefined): void {
    // A move costs about as much as this many looks.
    this.steps += 10 * (1 + talk.groups.length + talk.needs.length);
    if (talk.spot) this.#lift(talk, talk.spot);
    if (spot) this.#place(talk, spot);
    talk.spot = spot;
  }

  #count(talk: Talk, { opening, seating }: Spot, sign: 1 | -1): void {
    this.#placed += sign;
    if (seating.venue.talks.size === 0) this.#rooms += sign;
    this.#seats += sign * seating.seats;
    this.#ranks += sign * talk.openings.indexOf(opening);
  }

  #place(talk: Talk, spot: Spot): void {
    const { slot } = spot.opening;
    const { venue, setup, teardown } = spot.seating;
    this.#count(talk, spot, 1);
    venue.talks.add(talk);
    for (const diary of venue.diaries) diary.add(slot.start - setup, slot.end + teardown, talk);
    for (const { diary } of talk.groups) diary.add(slot.start, slot.end, talk);
    for (const { shelf, count } of talk.needs) shelf.take(slot, count, talk);
  }

  #lift(talk: Talk, spot: Spot): void {
    const { slot } = spot.opening;
    const { venue, setup } = spot.seating;
    this.lifts++;
    venue.talks.delete(talk);
    this.#count(talk, spot, -1);
    for (const diary of venue.diaries) diary.remove(slot.start - setup);
    for (const { diary } of talk.groups) diary.remove(slot.start);
    for (const { shelf, count } of talk.needs) shelf.giveBack(slot, count, talk);
  }
}
