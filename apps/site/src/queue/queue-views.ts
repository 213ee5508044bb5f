import { Injectable } from '@nestjs/common';
import type { BookingView, Customer, ProblemView, QueueEntry } from '@roomlog/contracts';
import type { Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { masked, seesIdNumbers, sightOf } from '../access/privacy.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { BookingViews } from '../bookings/booking-views.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Problem, Queued, Undecided, type OtherAnswer } from '../http/problem.js';
import { Link } from '../link/link.js';
import { Answers } from '../requests/answers.js';
import { problemOf } from '../requests/refusals.js';
import { Replies } from '../requests/replies.js';
import { formatPeriod, formatTime } from '../time/hotel-time.js';
import { problemOfReturn, type Entry } from './entry.js';
import { Prospects } from './prospects.js';

export type Listed = Entry & Required<Pick<Entry, 'about'>>;
type Fate = Pick<QueueEntry, 'status'> & Partial<QueueEntry>;

const seesAll = (caller: Caller, { actor, about }: Entry): boolean =>
  about?.hotelIds.every((hotelId) => sightOf(caller, { hotelId, bookedBy: actor, private: true }) === 'all') ?? false;

/** Whoever has lost their role still learns what became of their requests, though no more than that. */
export function isListedFor(caller: Caller, entry: Entry): entry is Listed {
  return entry.about !== undefined && !entry.dismissed && (entry.actor === caller.id || seesAll(caller, entry));
}

function kindOf({ request }: Entry): QueueEntry['kind'] {
  if (request.type === 'BookRoom') return request.anyOf ? 'any-room' : 'booking';
  return request.type === 'BookEvent' ? 'event' : 'check-in';
}

/** Words the queue's entries, through the privacy filter. */
@Injectable()
export class QueueViews {
  constructor(
    private readonly link: Link,
    private readonly directory: DirectoryView,
    private readonly answers: Answers,
    private readonly replies: Replies,
    private readonly bookings: BookingQueries,
    private readonly views: BookingViews,
    private readonly prospects: Prospects,
  ) {}

  /** For the request itself, a retry and the status URL, while the replica has no answer to it. */
  async answerFor(entry: Entry, caller: Caller): Promise<OtherAnswer> {
    const { id, end, sent } = entry;
    if (!end) return new Queued(id, await this.#warningFor(entry, caller));
    if (end.how !== 'answered') return problemOfReturn(end.how, sent);
    return this.#isOfThisLog(entry) ? new Undecided(id) : problemOfReturn('log-replaced', true);
  }

  async viewOf(entry: Listed, call: Call): Promise<QueueEntry> {
    const { id, request, about } = entry;
    const [hotelId] = about.hotelIds;
    const zone = this.directory.zoneOf(hotelId);
    const fate = await this.#fateOf(entry, call);
    const shown = fate.booking ?? fate.event?.parts[0] ?? (await this.#checkedIn(entry, call.caller));
    return {
      id,
      kind: kindOf(entry),
      queuedAt: formatTime(entry.queuedAt, zone),
      queuedBy: this.directory.nameOf(entry.actor),
      hotelId,
      roomId: about.roomId,
      ...formatPeriod(about, zone),
      bookingId: request.type === 'CheckIn' ? request.bookingId : undefined,
      title: fate.event?.title ?? shown?.title ?? null,
      customer: shown?.customer ?? null,
      ...this.#textsOf(entry, call.caller),
      ...fate,
    };
  }

  async #fateOf(entry: Entry, call: Call): Promise<Fate> {
    const { id, end, sent } = entry;
    if (!end) return { status: 'queued', withdrawable: !sent, warning: await this.#warningFor(entry, call.caller) };
    const answer = end.how === 'answered' && (await this.answers.find(id));
    if (!answer) {
      const { status, body } = await this.answerFor(entry, call.caller);
      return status === 202
        ? { status: 'queued', withdrawable: false }
        : { status: 'returned', problem: body as ProblemView };
    }
    const { outcome } = answer;
    if (!seesAll(call.caller, entry)) {
      if (outcome.status === 'accepted') return { status: 'confirmed' };
      return { status: 'lost', problem: problemOf(outcome.refusal).body as ProblemView };
    }
    try {
      const body = await this.replies.to(answer, call);
      return { status: 'confirmed', ...('parts' in body ? { event: body } : { booking: body as BookingView }) };
    } catch (error) {
      if (outcome.status === 'accepted' || !(error instanceof Problem)) throw error;
      return { status: 'lost', problem: error.body as ProblemView };
    }
  }

  /** One that is on its way could be found to clash with itself. */
  async #warningFor(entry: Entry, caller: Caller): Promise<ProblemView | undefined> {
    if ((entry.sent && !this.link.isCutOff) || !this.#isOfThisLog(entry) || !seesAll(caller, entry)) return undefined;
    return this.prospects.warningFor(entry);
  }

  async #checkedIn(entry: Entry, caller: Caller): Promise<BookingView | undefined> {
    if (entry.request.type !== 'CheckIn' || !this.#isOfThisLog(entry)) return undefined;
    const [booking] = await this.bookings.withIds([entry.request.bookingId]);
    return booking && this.views.viewOf(booking, await this.views.valuesOf([booking]), caller);
  }

  #textsOf(entry: Listed, caller: Caller): Partial<QueueEntry> {
    if (!entry.texts || !seesAll(caller, entry)) return {};
    const { personal: { title = null, customer = null } = {}, typed } = entry.texts;
    if (!customer || seesIdNumbers(caller, entry.about.hotelIds[0])) return { title, customer, typed };
    // A masked number could not be sent again.
    const unnumbered: Customer = { ...customer, idNumber: undefined };
    return { title, customer: masked(customer), typed: { ...typed, customer: unnumbered } };
  }

  #isOfThisLog({ logId }: Entry): boolean {
    return logId === this.directory.state.log?.id;
  }
}
