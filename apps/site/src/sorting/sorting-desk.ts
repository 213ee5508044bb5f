import { Injectable } from '@nestjs/common';
import {
  SIGHTS,
  type BookingEvent,
  type Bookmark,
  type Channel,
  type Instant,
  type RequestOf,
  type Sight,
} from '@roomlog/contracts';
import { isBookingEvent } from '@roomlog/domain';
import { isAtLeast, sightOf } from '../access/privacy.js';
import { RoomSearch } from '../availability/room-search.js';
import { Notices, type News } from '../bookings/notices.js';
import { DirectoryView } from '../directory/directory-view.js';
import type { Values } from '../replica/personal-values.js';
import type { Folded } from '../replica/replica.js';
import { Addresses } from '../subscriptions/addresses.js';
import type { Subscribed } from '../subscriptions/subscriptions.js';
import { Audience, type Listener, type Subscriber } from './audience.js';
import { Duties } from './duties.js';
import { Mailbag, type Step } from './mailbag.js';
import { OwnBookings } from './own-bookings.js';
import { Patterns, type Match } from './patterns.js';
import { Reminders } from './reminders.js';
import { Vacancies } from './vacancies.js';
import { Visitors } from './visitors.js';

/** What a sorting desk works with. */
@Injectable()
export class Shelves {
  constructor(
    readonly directory: DirectoryView,
    readonly notices: Notices,
    readonly addresses: Addresses,
    readonly own: OwnBookings,
    readonly reminders: Reminders,
    readonly search: RoomSearch,
    readonly visitors: Visitors,
    readonly duties: Duties,
  ) {}
}

const NO_VALUES: Values = new Map();

const isDraft = ({ booking: { status } }: BookingEvent): boolean => status === 'draft' || status === 'abandoned';

/** A file can have a million rows, so no person is told of each. A webhook is, as a program may mirror the bookings. */
const isImport = ({ booking }: BookingEvent): boolean => booking.via === 'import' && booking.version === 1;

const asWebhook = (listener: Listener): Listener[] =>
  !listener.role && listener.channels.includes('webhook') ? [{ ...listener, channels: ['webhook'] }] : [];

function stepOf(
  partition: number,
  index: number,
  { decision: { n: decision, at }, event: { type, booking } }: News,
): Step {
  return { partition, decision, index, at, type, bookingId: booking.id, hotelId: booking.hotelId };
}

/** Works out who is to hear of each decision, and of what the clock brings, and puts that in its mailbag. */
export class SortingDesk {
  readonly mailbag = new Mailbag();
  readonly patterns: Patterns;
  /** The vacancy searches that are over. */
  readonly done: NonNullable<RequestOf<'PostNotifications'>['done']> = [];
  reminded: Instant;
  readonly #audience = new Audience();
  readonly #vacancies: Vacancies;
  #nextReminder = 0;

  constructor(
    private readonly shelves: Shelves,
    { clock, reminded }: Bookmark,
  ) {
    this.patterns = new Patterns(clock);
    this.reminded = reminded;
    this.#vacancies = new Vacancies(shelves.directory, shelves.search);
  }

  get nextDue(): Instant {
    return Math.min(this.patterns.nextDue, this.#vacancies.nextDue, this.#nextReminder);
  }

  get goesByTime(): boolean {
    return this.shelves.addresses.canMail || !this.#vacancies.isEmpty || this.patterns.nextDue < Infinity;
  }

  enrol(subscribed: Subscribed): void {
    this.#audience.set(subscribed);
    this.patterns.set(subscribed);
    this.#vacancies.set(subscribed);
  }

  async valuesOf(decisions: readonly Folded[]): Promise<Values> {
    if (!this.#audience.readsTexts && !this.shelves.addresses.canMail) return NO_VALUES;
    const news = decisions.flatMap(({ decision, events, stored }) =>
      events.filter(isBookingEvent).map((event) => ({ event, decision, stored })),
    );
    return this.shelves.notices.valuesOf(news);
  }

  /** Before any of them is sorted, so that no bookmark can pass a decision whose visitors are yet to be told. */
  async tellVisitors(decisions: readonly Folded[]): Promise<void> {
    for (const letter of await this.shelves.visitors.lettersAbout(decisions)) this.mailbag.add(letter);
  }

  sort(folded: Folded, values: Values): void {
    const { partition, decision, events } = folded;
    const { own, notices, reminders, addresses, duties } = this.shelves;
    for (const [index, event] of events.entries()) {
      if (!isBookingEvent(event)) {
        if ('room' in event || 'hotel' in event || 'user' in event) this.#vacancies.doubtAll();
        if ('hotel' in event || 'visit' in event || event.type === 'MailAnnounced') this.#nextReminder = 0;
        for (const notification of duties.following(event, index, folded)) this.mailbag.add(notification);
        continue;
      }
      const news = { event, decision };
      this.#vacancies.note(event, () => notices.happeningOf(news, values));
      if (isDraft(event)) continue;
      const step = stepOf(partition, index, news);
      if (!isImport(event))
        for (const addressee of own.toBeTold(news, values)) this.mailbag.addStep('step', step, addressee);
      for (const listener of this.#listenersTo(news, step, values)) {
        if (listener.role) this.#tellMatches(this.patterns.see(listener, step, event.booking));
        else this.#tell('step', listener, step, listener.needs);
      }
      const due = addresses.canMail ? reminders.dueOf(event.booking) : Infinity;
      if (due > decision.at) this.#nextReminder = Math.min(this.#nextReminder, due);
    }
  }

  /** Shows the patterns a decision that was sorted before. Nobody is told of it again. */
  recall({ partition, decision, events }: Folded, values: Values): void {
    for (const [index, event] of events.entries()) {
      if (!isBookingEvent(event) || isDraft(event)) continue;
      const news = { event, decision };
      const step = stepOf(partition, index, news);
      for (const listener of this.#listenersTo(news, step, values)) this.patterns.see(listener, step, event.booking);
    }
  }

  /** Those who need to see least come first: of a user's matches, the first is the one that counts. */
  #listenersTo(news: News, step: Step, values: Values): Listener[] {
    const { directory, notices } = this.shelves;
    if (this.#audience.isEmpty) return [];
    const matching = this.#audience.of(notices.happeningOf(news, values));
    const listeners = (isImport(news.event) ? matching.flatMap(asWebhook) : matching).filter(
      ({ userId, after, needs }) => {
        const viewer = step.decision > (after[step.partition] ?? 0) && directory.viewer(userId);
        return viewer && isAtLeast(sightOf(viewer, news.event.booking), needs);
      },
    );
    return listeners.length < 2
      ? listeners
      : listeners.toSorted((a, b) => SIGHTS.indexOf(a.needs) - SIGHTS.indexOf(b.needs));
  }

  /** @param clock of the log, for patterns. Reminders and searches go by `now`. */
  async attendToTime(clock: Instant, now: Instant): Promise<void> {
    const { reminders, addresses } = this.shelves;
    this.#tellMatches(this.patterns.advance(clock));
    for (const { search, room } of this.#vacancies.run(now)) {
      const { id, userId: to, version } = search;
      this.done.push({ id, version });
      if (!room) continue;
      const found = {
        to,
        subscriptionId: id,
        kind: 'vacancy',
        at: now,
        hotelId: room.hotelId,
        about: room.id,
      } as const;
      for (const channel of this.#channelsOf(search)) this.mailbag.add({ ...found, channel });
    }
    if (now < this.#nextReminder) return;
    if (addresses.canMail) for (const due of await reminders.dueBetween(this.reminded, now)) this.mailbag.add(due);
    this.#nextReminder = addresses.canMail ? await reminders.nextAfter(now) : Infinity;
    this.reminded = now;
  }

  #tellMatches(matches: readonly Match[]): void {
    for (const { subscriber, step, needs } of matches) this.#tell('pattern', subscriber, step, needs);
  }

  #tell(kind: 'step' | 'pattern', subscriber: Subscriber, step: Step, needs: Sight): void {
    const { id: subscriptionId, userId: to } = subscriber;
    for (const channel of this.#channelsOf(subscriber))
      this.mailbag.addStep(kind, step, { to, channel, subscriptionId, needs });
  }

  #channelsOf({ userId, channels }: Subscriber): readonly Channel[] {
    if (!channels.includes('mail')) return channels;
    const { available, email } = this.shelves.addresses.viewOf(userId);
    return available && email ? channels : channels.filter((channel) => channel !== 'mail');
  }
}
