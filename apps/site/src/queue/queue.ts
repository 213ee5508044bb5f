import { Injectable, Logger } from '@nestjs/common';
import { MAX_QUEUED, MAX_QUEUED_OF_A_MEMBER, type RequestOf } from '@roomlog/contracts';
import { DiskFullError } from '@roomlog/sqlite';
import { LRUCache } from 'lru-cache';
import type { Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Problem, type OtherAnswer } from '../http/problem.js';
import { Link } from '../link/link.js';
import { problemOf } from '../requests/refusals.js';
import { isAlike, keyReused } from '../requests/retries.js';
import { Submitter, type Submission } from '../requests/submitter.js';
import { DEFAULT_PATIENCE, SiteSettings } from '../site-settings.js';
import { isDoorStep, isQueueable, type DoorStep, type Entry, type Queueable } from './entry.js';
import { Prospects } from './prospects.js';
import { QueueFile } from './queue-file.js';
import { QueueViews } from './queue-views.js';

/** A site holds its queue in memory too, and a long series is large. */
const MAX_CHARACTERS = 50_000_000;

/** Takes the requests that cannot go to the log now. */
@Injectable()
export class Queue {
  /** Those that were sent and went unanswered before the cut was known. A retry may queue them yet. */
  readonly #undecided = new LRUCache<string, true>({ max: MAX_QUEUED });

  constructor(
    private readonly settings: SiteSettings,
    private readonly link: Link,
    private readonly file: QueueFile,
    private readonly directory: DirectoryView,
    private readonly bookings: BookingQueries,
    private readonly submitter: Submitter,
    private readonly prospects: Prospects,
    private readonly views: QueueViews,
  ) {}

  /** False for nearly every request, which then goes straight on. */
  concerns({ id }: Submission): boolean {
    return this.link.isCutOff || !this.file.isEmpty || this.file.get(id) !== undefined;
  }

  /** What to answer in place of submitting it, if anything. */
  async intercept(submission: Submission, call: Call): Promise<OtherAnswer | undefined> {
    const { file, link } = this;
    const { id, request } = submission;
    if (!file.get(id) && (isQueueable(request) || isDoorStep(request))) {
      // If all that came meanwhile were queued too, a busy site's queue would never empty.
      const wait = (this.settings.patience ?? DEFAULT_PATIENCE) / 2;
      await file.changes.until(() => file.isEmpty || link.isCutOff, wait);
      if (link.isCutOff || !file.isEmpty) return this.#take({ ...submission, request }, call, this.#undecided.has(id));
    }
    const earlier = file.get(id);
    return earlier && this.#answerTo(submission, earlier, call.caller);
  }

  /**
   * For one that was on its way when the link went. It can be sent again only if the log would know the two for one, or if
   * doing it twice does no harm.
   */
  async adopt(submission: Submission, call: Call): Promise<OtherAnswer | undefined> {
    const { request, remember } = submission;
    if (remember) this.#undecided.set(submission.id, true);
    if (!this.link.isCutOff || !(isQueueable(request) || isDoorStep(request))) return undefined;
    if (!remember && request.type !== 'CheckIn' && !isDoorStep(request)) return undefined;
    const id = remember ? submission.id : this.submitter.newId();
    // A refusal would say that nothing was changed, which nobody knows.
    return this.#take({ ...submission, id, request }, call, true).catch(() => undefined);
  }

  /**
   * For the status URL, unless the replica's answer will do. That can be to another request under the same key, which only
   * the courier finds out.
   */
  async statusOf(id: string, caller: Caller, isAnswered: boolean): Promise<OtherAnswer | undefined> {
    const entry = this.file.get(id);
    if (entry?.actor !== caller.id) return undefined;
    return isAnswered && entry.end && entry.end.how !== 'key-reused' ? undefined : this.views.answerFor(entry, caller);
  }

  /** The session ends here at once, and everywhere once the log has it. */
  async signOut(request: RequestOf<'EndSession'>, { id: actor }: Caller): Promise<void> {
    await this.#add({ ...this.#stamp(this.submitter.newId(), actor), request });
  }

  async #take(
    submission: Submission & { request: Queueable | DoorStep },
    call: Call,
    sent: boolean,
  ): Promise<OtherAnswer> {
    const { id, actor, request, personal } = submission;
    const contents = isDoorStep(request)
      ? { request: { ...request, at: Date.now() }, texts: personal && { personal } }
      : await this.#ofBooking(request, submission, call);
    // One that the log could never take is refused now.
    this.submitter.recordOf({ ...submission, request: contents.request, remember: true });
    const entry = { ...this.#stamp(id, actor), ...contents, sent };
    const kept = await this.#add(entry, () => this.#requireRoom(entry, call.caller));
    if (sent && !kept.sent) await this.file.change(id, () => ({ sent }));
    return this.#answerTo(submission, kept, call.caller);
  }

  async #ofBooking(
    asked: Queueable,
    { actor, personal }: Submission,
    call: Call,
  ): Promise<Pick<Entry, 'request' | 'about' | 'claims' | 'texts'>> {
    const { request, about } = await this.#placed(asked);
    const claims = await this.prospects.claimsOf(request, actor);
    const texts = request.type === 'CheckIn' ? undefined : { personal, typed: call.body as Record<string, unknown> };
    return { request, about, claims, texts };
  }

  #stamp(id: string, actor: string): Pick<Entry, 'id' | 'actor' | 'logId' | 'queuedAt'> {
    return { id, actor, logId: this.directory.state.log?.id ?? '', queuedAt: Date.now() };
  }

  async #placed(request: Queueable): Promise<Pick<Entry, 'about'> & { request: Queueable }> {
    if (request.type === 'CheckIn') {
      const { booking, whole } = await this.bookings.get(request.bookingId);
      if (whole) throw problemOf({ reason: 'names-a-series' });
      const { roomId, hotelId, start, end } = booking;
      const arrivedAt = Date.now();
      // It counts as of now, even if the meeting is over when the log hears of it.
      const timed = { ...request, arrivedAt, mayBackdate: arrivedAt < end || undefined };
      return { request: timed, about: { roomId, start, end, hotelIds: [hotelId] } };
    }
    const parts = request.type === 'BookEvent' ? request.parts : [request];
    const [hotelId = '', ...others] = new Set(
      parts.map((part) => this.directory.state.rooms.get(part.roomId)?.hotelId ?? ''),
    );
    const { roomId, start, end } = parts[0] as (typeof parts)[number];
    return { request, about: { roomId, start, end, hotelIds: [hotelId, ...others] } };
  }

  #add(entry: Entry, requireRoom?: () => void): Promise<Entry> {
    return this.file.add(entry, requireRoom).catch((error: unknown) => {
      if (error instanceof Problem || error instanceof DiskFullError) throw error;
      new Logger('Queue').error(`Could not write the queue: ${String(error)}`);
      throw full('This site cannot write its queue to its disk');
    });
  }

  #requireRoom({ about }: Entry, caller: Caller): void {
    // Bookings and visitors are counted apart, so that neither can crowd the other out.
    const requests = [...this.file.waiting()].filter((other) => (about ? other.about : isDoorStep(other.request)));
    if (requests.length >= MAX_QUEUED || this.file.characters >= MAX_CHARACTERS)
      throw full("This site's queue is full");
    const own = requests.filter(({ actor }) => actor === caller.id).length;
    if (about && own >= MAX_QUEUED_OF_A_MEMBER && caller.hotelsWhere('serve').length === 0)
      throw full(`A member can have ${MAX_QUEUED_OF_A_MEMBER} requests in the queue`);
  }

  async #answerTo({ request, personal = {} }: Submission, entry: Entry, caller: Caller): Promise<OtherAnswer> {
    const isRetry = isAlike(request, entry.request) && isAlike(personal, entry.texts?.personal ?? personal);
    return isRetry ? this.views.answerFor(entry, caller) : keyReused();
  }
}

function full(why: string): Problem {
  return new Problem(503, 'queue-full', `${why}. Nothing was queued: try later, or at another site.`, {}, 30);
}
