import type {
  AuditKind,
  Booking,
  BookingRequest,
  Command,
  Decision,
  Event,
  Instant,
  Outcome,
  Request,
} from '@roomlog/contracts';
import { BACKGROUND_KINDS } from '@roomlog/contracts';
import { isBookingEvent, unpack } from '@roomlog/domain';

/** A request with its final outcome, or something that happened by itself. Every decision gives one. */
export interface Entry {
  readonly partition: number;
  readonly decision: Decision;
  /** When the request reached the log. */
  readonly askedAt: Instant;
  readonly kind: AuditKind;
  readonly action: string;
  readonly command: Command | undefined;
  readonly value: string | undefined;
  readonly outcome: Outcome;
  /** With each occurrence spelled out. */
  readonly events: readonly Event[];
}

export const idOf = ({ partition, decision }: Pick<Entry, 'partition' | 'decision'>): string =>
  `${partition}/${decision.n}`;

/** The earlier decision that left this one's request pending. */
export const askedIn = (decision: Decision): number | undefined => decision.settles?.[0]?.of;

export const isBackground = ({ kind }: Entry): boolean => BACKGROUND_KINDS.some((each) => each === kind);

export const isDraft = ({ status }: Booking): boolean => status === 'draft' || status === 'abandoned';

/** @param askedAt the time of the decision that `askedIn` names */
export function entryOf(partition: number, decision: Decision, askedAt = decision.at): Entry {
  const { command, value, outcome } = decision.settles?.[0] ?? decision;
  const events = outcome.status === 'accepted' ? unpack(outcome.events) : [];
  const isFinal = outcome.status === 'accepted' || outcome.status === 'refused';
  const kind = isFinal ? kindOf(decision, command?.request, events) : 'plumbing';
  const action = command?.request.type ?? events[0]?.type ?? housekeepingIn(decision);
  return { partition, decision, askedAt, kind, action, command, value, outcome, events };
}

/** Makes entries of decisions that come in their partitions' order. */
export function entryMaker(): (partition: number, decision: Decision) => Entry {
  const pending = new Map<string, Instant>();
  return (partition, decision) => {
    if (decision.command && decision.outcome.status === 'pending')
      pending.set(idOf({ partition, decision }), decision.at);
    const asked = askedIn(decision);
    if (asked === undefined) return entryOf(partition, decision);
    const entry = entryOf(partition, decision, pending.get(`${partition}/${asked}`));
    pending.delete(`${partition}/${asked}`);
    return entry;
  };
}

function housekeepingIn({ message, gapFrom, outcome }: Decision): string {
  if (message) return message.body.type;
  if (gapFrom !== undefined) return 'CommandsExpired';
  return outcome.status === 'refused' ? 'UnusableCommand' : 'Housekeeping';
}

function kindOf(decision: Decision, request: Request | undefined, events: readonly Event[]): AuditKind {
  // The end of a draft can give its slot to someone who waits.
  if (events.some((event) => isBookingEvent(event) && !isDraft(event.booking))) return 'bookings';
  if (request) return kindOfRequest(request);
  if (events.some(isBookingEvent)) return 'drafts';
  const isLost = decision.outcome.status === 'refused' && !decision.message;
  return isLost || events[0]?.type === 'LogRestored' ? 'log' : 'plumbing';
}

type OtherRequest = Exclude<Request['type'], BookingRequest['type']>;

const KINDS: Record<OtherRequest, AuditKind> & Partial<Record<Request['type'], AuditKind>> = {
  OpenDraft: 'drafts',
  CloseDraft: 'drafts',
  Tick: 'plumbing',
  OfferKeys: 'log',
  EraseValues: 'erasures',
  CreateFirstAdmin: 'users',
  CreateUser: 'users',
  ChangeUser: 'users',
  RetireUser: 'users',
  CreateApiKey: 'users',
  ChoosePassword: 'users',
  EndSession: 'users',
  CreateHotel: 'rooms',
  ChangeHotel: 'rooms',
  RetireHotel: 'rooms',
  CreateRoomType: 'rooms',
  ChangeRoomType: 'rooms',
  RetireRoomType: 'rooms',
  CreateRoom: 'rooms',
  ChangeRoom: 'rooms',
  RetireRoom: 'rooms',
  AddRoomPhoto: 'rooms',
  RemoveRoomPhoto: 'rooms',
  CreateFloor: 'rooms',
  ChangeFloor: 'rooms',
  SetFloorPlan: 'rooms',
  RemoveFloor: 'rooms',
  AddScreen: 'rooms',
  PairScreen: 'rooms',
  RevokeScreen: 'rooms',
  NoteSheetPrinted: 'bookings',
  ListVisitor: 'visits',
  ChangeVisit: 'visits',
  CancelVisit: 'visits',
  SignVisitorIn: 'visits',
  SignVisitorOut: 'visits',
  ReportFault: 'faults',
  AssignFault: 'faults',
  RateFault: 'faults',
  FixFault: 'faults',
  ReopenFault: 'faults',
  SetFaultPhoto: 'faults',
  RemoveFaultPhoto: 'faults',
  CreateFeed: 'subscriptions',
  RevokeFeed: 'subscriptions',
  Subscribe: 'subscriptions',
  ChangeSubscription: 'subscriptions',
  SwitchChannel: 'subscriptions',
  RenewWebhookSecret: 'subscriptions',
  Unsubscribe: 'subscriptions',
  SwitchLetters: 'subscriptions',
  SendAgain: 'subscriptions',
  ReadInbox: 'mailroom',
  PostNotifications: 'mailroom',
  ReportAttempts: 'mailroom',
  AnnounceMail: 'mailroom',
  StandIn: 'mailroom',
};

const kindOfRequest = ({ type }: Request): AuditKind => KINDS[type] ?? 'bookings';
