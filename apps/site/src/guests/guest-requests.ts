import { Injectable } from '@nestjs/common';
import { GUEST_ACTOR, type Booking, type GuestRequestView } from '@roomlog/contracts';
import { isOpen } from '@roomlog/domain';
import { BookingQueries } from '../bookings/booking-queries.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Problem } from '../http/problem.js';
import { Link } from '../link/link.js';
import { Positions } from '../replica/positions.js';
import { Replica } from '../replica/replica.js';
import { Answers, type Answer } from '../requests/answers.js';
import { Submitter, type Submission } from '../requests/submitter.js';
import { DEFAULT_PATIENCE, SiteSettings } from '../site-settings.js';
import { Sources } from '../sources/sources.js';
import { Addresses } from '../subscriptions/addresses.js';
import { guestProblemOf, requireInTouch, tooLateToCancel, unknownLink } from './guest-refusals.js';
import { GuestViews } from './guest-views.js';
import { ticketIn } from './letter-link.js';
import { unseal, type Wish } from './sealed-wish.js';
import { Showcase } from './showcase.js';

/** What a link leads to: a wish, or the booking that has been made of it. */
type Found = { readonly wish: Wish } | { readonly booking: Booking; readonly to: string };

/** What a guest can do with their link. */
@Injectable()
export class GuestRequests {
  constructor(
    private readonly settings: SiteSettings,
    private readonly directory: DirectoryView,
    private readonly link: Link,
    private readonly replica: Replica,
    private readonly positions: Positions,
    private readonly sources: Sources,
    private readonly addresses: Addresses,
    private readonly bookings: BookingQueries,
    private readonly answers: Answers,
    private readonly submitter: Submitter,
    private readonly showcase: Showcase,
    private readonly views: GuestViews,
  ) {}

  async show(token: string): Promise<GuestRequestView> {
    return this.#viewOf(await this.#find(token));
  }

  async confirm(token: string): Promise<GuestRequestView> {
    const found = await this.#find(token);
    if ('booking' in found) return this.#viewOf(found);
    const { wish } = found;
    if (Date.now() > wish.confirmBy)
      throw new Problem(410, 'link-lapsed', 'This link was not confirmed in time. Please ask anew.');
    this.showcase.room(wish.roomId);
    const submission = this.#submissionOf(wish);
    requireAccepted(
      (await this.answers.findRemembered(submission.id)) ?? (await this.#submit(submission)),
      this.directory,
    );
    return this.show(token);
  }

  async cancel(token: string): Promise<GuestRequestView> {
    const found = await this.#find(token);
    if ('wish' in found)
      throw new Problem(409, 'not-confirmed', 'This was never confirmed, so nothing needs cancelling.');
    const view = await this.#viewOf(found);
    if (!isOpen(found.booking)) return view;
    if (!view.cancellable) throw tooLateToCancel();
    const { id: bookingId, home: roomId = found.booking.roomId } = found.booking;
    const request = { type: 'CancelBooking', roomId, bookingId, standing: 'member' } as const;
    requireAccepted(await this.#submit({ id: this.submitter.newId(), actor: GUEST_ACTOR, request }), this.directory);
    return this.show(token);
  }

  #viewOf(found: Found): Promise<GuestRequestView> | GuestRequestView {
    return 'wish' in found ? this.views.ofWish(found.wish) : this.views.ofBooking(found.booking, found.to);
  }

  /** A guest has no position to send, and may have pressed the button at another site. */
  async #find(token: string): Promise<Found> {
    const ticket = ticketIn(token, this.directory);
    const wish = ticket ? undefined : await unseal(token, this.directory);
    const to = ticket?.to ?? (wish && this.addresses.guestAt(wish.email));
    if (!to) throw unknownLink();
    const find = async (): Promise<Booking | undefined> => {
      const id = wish ? (await this.sources.find([this.#keyOf(wish)]))[0]?.bookingId : ticket?.bookingId;
      return id ? (await this.bookings.withIds([id]))[0] : undefined;
    };
    const isCurrent = await this.positions.catchUp('everywhere');
    let booking = await find();
    if (!booking && !isCurrent) {
      // From the link alone, it could show what has been erased since.
      requireInTouch(this.link);
      booking = await this.positions.lookAgain(find, wish && this.replica.partitionOf(wish.roomId));
    }
    if (booking) return { booking, to };
    if (!wish) throw unknownLink();
    return { wish };
  }

  #keyOf({ nonce }: Wish): string {
    return this.sources.keyOf('guest', nonce);
  }

  /** Every site gives it the same id, which the room's partition remembers for longer than the link can be confirmed. */
  #submissionOf(wish: Wish): Submission {
    const { roomId, start, end, layout, attendees, purpose: title, name, email, phone } = wish;
    const key = this.#keyOf(wish);
    const sitting = { roomId, start, end, layout, attendees };
    return {
      id: `guest-${key}`,
      remember: true,
      actor: GUEST_ACTOR,
      request: { type: 'BookRoom', ...sitting, standing: 'member', private: true, via: 'guest', source: { key } },
      personal: { title, customer: { name, email, phone } },
    };
  }

  async #submit(submission: Submission): Promise<Answer> {
    requireInTouch(this.link);
    const answer = await this.submitter.submit(submission, this.settings.patience ?? DEFAULT_PATIENCE);
    if (answer) return answer;
    throw new Problem(503, 'undecided', 'The hotel has not answered yet. It is safe to try again.', {}, 5);
  }
}

function requireAccepted({ outcome, command: { request } }: Answer, { ruleBook }: DirectoryView): void {
  if (outcome.status === 'accepted') return;
  throw guestProblemOf(outcome.refusal, 'roomId' in request ? ruleBook.rulesIn(request.roomId) : undefined);
}
