import { Injectable } from '@nestjs/common';
import type {
  ApiKeyView,
  BookingView,
  DraftClosedView,
  EventView,
  FeedView,
  Hotel,
  RelocationView,
  RoomType,
  RoomView,
  SignedOutView,
  Touched,
  UserView,
} from '@roomlog/contracts';
import { isBookingRequest, isMailroomEvent } from '@roomlog/domain';
import type { Call } from '../access/access.js';
import { ApiKeys, isApiKey } from '../api-keys/api-keys.js';
import { BookingReplies } from '../bookings/booking-replies.js';
import { BuildingReplies, type BuildingAnswer } from '../building/building-replies.js';
import { DirectoryView } from '../directory/directory-view.js';
import { FeedViews } from '../feeds/feed-views.js';
import { GatheringReplies } from '../gatherings/gathering-replies.js';
import { RoomAddresses } from '../mailbox/room-addresses.js';
import { Conflicts } from '../policies/conflicts.js';
import { isRelocation, RelocationReplies } from '../relocations/relocation-replies.js';
import { viewOfRoom } from '../rooms/room-view.js';
import { MailroomReplies, type MailroomAnswer } from '../subscriptions/mailroom-replies.js';
import type { Answer } from './answers.js';
import { Explanations } from './explanations.js';

export type AnswerBody =
  | BookingView
  | DraftClosedView
  | EventView
  | RelocationView
  | ((Hotel | RoomView) & { touched?: Touched })
  | RoomType
  | UserView
  | ApiKeyView
  | FeedView
  | SignedOutView
  | MailroomAnswer
  | BuildingAnswer;

/** Words an answer, the same for the first caller, for a retry and for the status URL. */
@Injectable()
export class Replies {
  constructor(
    private readonly directory: DirectoryView,
    private readonly bookings: BookingReplies,
    private readonly gatherings: GatheringReplies,
    private readonly relocations: RelocationReplies,
    private readonly explanations: Explanations,
    private readonly conflicts: Conflicts,
    private readonly keys: ApiKeys,
    private readonly mailroom: MailroomReplies,
    private readonly feeds: FeedViews,
    private readonly addresses: RoomAddresses,
    private readonly building: BuildingReplies,
  ) {}

  async to({ command: { request, actor }, outcome, stored }: Answer, call: Call): Promise<AnswerBody> {
    if (outcome.status === 'refused') throw await this.explanations.problemOf(outcome.refusal, request, actor);
    if (isBookingRequest(request)) {
      if (isRelocation(request)) return this.relocations.to(outcome.events, call, stored);
      const whole = await this.gatherings.to(request, outcome.events, call, stored);
      return whole ?? this.bookings.to(request, outcome.events, call, stored);
    }
    const [event] = outcome.events;
    if (!event) throw new Error(`${request.type} was accepted without an event`);
    if (isMailroomEvent(event)) return this.mailroom.to(event, call, stored);
    if ('hotel' in event) return { ...event.hotel, touched: await this.conflicts.touchedBy(request, call.caller) };
    if ('room' in event)
      return {
        ...viewOfRoom(event.room, this.addresses),
        touched: await this.conflicts.touchedBy(request, call.caller),
      };
    if ('feed' in event) return this.feeds.viewOf(event.feed, call);
    if ('roomType' in event) return event.roomType;
    if ('user' in event && isApiKey(event.user))
      return event.user.retired ? this.keys.viewOf(event.user) : this.keys.viewOfNew(event.user, call.caller);
    if ('user' in event) return this.directory.viewOf(event.user);
    if (request.type === 'EndSession') return { status: 'signed-out' };
    const view = await this.building.to(event, call, stored);
    if (view) return view;
    throw new Error(`no reply is defined for ${request.type}`);
  }
}
