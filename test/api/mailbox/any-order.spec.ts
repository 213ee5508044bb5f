import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { noDovecot } from '../../system/dovecot.js';
import { invitation, type Mail, type Version } from './calendars.js';
import { PostRoom, slot, time } from './post-room.js';

const RUNS = Number(process.env.ROOMLOG_RUNS ?? 8);
const ROOMS = ['alder', 'birch'];
const DATES = 4;

const edit = fc.record({
  kind: fc.constantFrom(
    'move all',
    'rename',
    'move one',
    'move one',
    'cancel one',
    'move on',
    'cancel on',
    'cancel all',
  ),
  date: fc.nat(DATES - 1),
  hour: fc.integer({ min: 8, max: 18 }),
  rooms: fc.subarray(ROOMS, { minLength: 1 }),
});
type Edit = typeof edit extends fc.Arbitrary<infer Value> ? Value : never;

interface Entry {
  readonly hour: number;
  readonly rooms: readonly string[];
  readonly changed?: 'alone' | 'onward';
}

/** An organiser's calendar with one daily series, which mails each edit to the rooms. */
class Calendar {
  readonly mails: string[] = [];
  #usual: Entry = { hour: 9, rooms: ['alder'] };
  #entries: (Entry | undefined)[] = [];
  #sequence = 0;
  #seriesSequence = 0;

  constructor(
    private readonly mail: Mail,
    private readonly firstDay: number,
  ) {
    this.#plan(this.#usual);
  }

  get shows(): string[] {
    return this.#entries.flatMap(
      (entry, date) => entry?.rooms.map((room) => `${room} ${this.#time(date, entry)}`) ?? [],
    );
  }

  apply({ kind, date, hour, rooms }: Edit): void {
    const entry = this.#entries[date];
    const named = { date: this.#time(date, this.#usual), onward: kind.endsWith(' on') };
    const reaches = (index: number): boolean => index === date || (named.onward && index > date);
    if (kind === 'move all') return this.#plan({ hour, rooms });
    if (!entry) return;
    if (kind === 'rename') return this.#sendSeries(`Edit ${this.mails.length}`);
    this.#sequence += 1;
    if (kind.startsWith('cancel')) {
      const all = kind === 'cancel all';
      this.#send('CANCEL', { ...slot(this.firstDay + date, entry.hour), rooms: ROOMS, ...(!all && named) });
      this.#entries = this.#entries.map((each, index) => (all || reaches(index) ? undefined : each));
      return;
    }
    // RFC 5545 leaves open what becomes of a range that meets other exceptions.
    const meetsOthers = this.#entries.some((each, index) => index > date && (!each || each.changed));
    if (entry.changed === 'onward' ? this.#entries[date - 1]?.changed !== 'onward' : named.onward && meetsOthers)
      return;
    if (named.onward && entry.changed) return;
    this.#send('REQUEST', { ...slot(this.firstDay + date, hour), rooms, ...named });
    const changed = named.onward ? 'onward' : 'alone';
    this.#entries = this.#entries.map((each, index) => (reaches(index) ? { hour, rooms, changed } : each));
  }

  /** A new time for the series does away with its exceptions. */
  #plan(usual: Entry): void {
    this.#usual = usual;
    this.#entries = Array.from({ length: DATES }, () => usual);
    this.#seriesSequence = ++this.#sequence;
    this.#sendSeries('Planning');
  }

  #sendSeries(title: string): void {
    const { hour, rooms } = this.#usual;
    const exdates = this.#entries.flatMap((entry, date) => (entry ? [] : this.#time(date, this.#usual)));
    const series = { rrule: `FREQ=DAILY;COUNT=${DATES}`, exdates, sequence: this.#seriesSequence };
    this.#send('REQUEST', { ...slot(this.firstDay, hour), rooms, title, ...series });
  }

  #send(method: string, version: Version): void {
    this.mails.push(
      invitation({ ...this.mail, method }, { sequence: this.#sequence, stamp: this.mails.length, ...version }),
    );
  }

  #time(date: number, { hour }: Entry): string {
    return time(this.firstDay + date, hour);
  }
}

const story = fc.record({
  product: fc.constantFrom('outlook', 'google', 'apple'),
  edits: fc.array(edit, { minLength: 2, maxLength: 6 }),
  /** Where each mail arrives, and where a copy of it does. */
  places: fc.array(fc.noBias(fc.array(fc.nat(99), { minLength: 1, maxLength: 2 })), { minLength: 7, maxLength: 7 }),
});

describe.skipIf(noDovecot)('mails in any order, and repeated', () => {
  const hotel = new PostRoom(ROOMS);

  test('leave the rooms booked as the organiser sees them', { timeout: 60_000 + 10_000 * RUNS }, async () => {
    const { id, from } = await hotel.organiser();
    const calendars = fc.sample(story, { seed: 5546, numRuns: RUNS }).map(({ product, edits, places }, run) => {
      const calendar = new Calendar({ product, from, uid: `run-${run}` }, 7 + run * DATES);
      for (const each of edits) calendar.apply(each);
      const arrivals = calendar.mails.flatMap((mail, index) => places[index]?.map((place) => ({ mail, place })) ?? []);
      return { calendar, mails: arrivals.toSorted((a, b) => a.place - b.place).map(({ mail }) => mail) };
    });

    for (let run = 0; run < RUNS; run += 4)
      await hotel.dovecot.settle(...calendars.slice(run, run + 4).flatMap(({ mails }) => mails));

    const booked = (await hotel.bookingsOf(id)).map(({ roomId, start }) => `${roomId} ${start.slice(0, 16)}`);
    expect(booked.toSorted()).toEqual(calendars.flatMap(({ calendar }) => calendar.shows).toSorted());
    expect(booked.length).toBeGreaterThan(RUNS);
    expect(hotel.smtp.to(from).flatMap(({ subject, text }) => (subject?.startsWith('Declined') ? text : []))).toEqual(
      [],
    );
    expect(hotel.dovecot.mails.flagged).toBe(0);
  });
});
