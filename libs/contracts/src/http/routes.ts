import type { Customer } from '../booking.js';
import type {
  Hotel,
  HotelChanges,
  NewHotel,
  NewRoom,
  NewRoomType,
  RoomChanges,
  RoomType,
  RoomTypeChanges,
} from '../directory.js';
import type { PolicyInForce } from '../policy.js';
import type {
  AddedUserView,
  ApiKeyView,
  InvitationView,
  Inviting,
  NewApiKey,
  PasswordChoice,
  PasswordLink,
  PasswordLinkView,
  PasswordReset,
  PasswordResetsView,
  ResetAskedView,
} from './accounts.js';
import type { AuditEntry, AuditPeopleQuery, AuditQuery } from './audit.js';
import type { BookingNotice, BookingView, Contest, DraftClosedView, Person, Preview } from './booking-views.js';
import type {
  Approval,
  BookingChanges,
  BookingsQuery,
  BookingToPreview,
  ChangesQuery,
  ColleaguesQuery,
  CustomersQuery,
  Declining,
  Extension,
  NewBooking,
  NewDraft,
  StepOptions,
  WindowChanges,
} from './bookings.js';
import type { CompanyDeparture, CompanyReturn } from './company-sign-in.js';
import type {
  AvailabilityQuery,
  Credentials,
  DirectoryQuery,
  NewUser,
  PasswordChange,
  RoomsQuery,
  RoomView,
  SessionView,
  SignedOutView,
  SitesView,
  UserChanges,
  UserView,
} from './directory.js';
import type {
  AnyRoomBooking,
  Clearing,
  EquipmentQuery,
  FreeEquipment,
  Relocation,
  RelocationPlan,
  RelocationView,
  Swap,
} from './across-rooms.js';
import type { Allocation, Conference } from './allocations.js';
import type { EventChanges, EventOptions, EventPreview, EventToPreview, EventView, NewEvent } from './gatherings.js';
import type {
  FreeTimes,
  FreeTimesQuery,
  GuestLink,
  GuestRequestView,
  GuestWish,
  LinkSentView,
  PublicHotel,
} from './guests.js';
import type { FeedsQuery, FeedView, NewFeed } from './feeds.js';
import type { List, Page, PageQuery } from './fields.js';
import type { ImportQuery, ImportReport } from './imports.js';
import type { DataSubject, Dossier, ErasureView, PeopleFound, PeopleQuery } from './personal-data.js';
import type { ClosedTime, ClosedTimesQuery, Conflict, HotelPageQuery, Touched } from './policies.js';
import type { LeftQueueView, QueueEntry, QueueQuery } from './queue.js';
import type { SlotCheck, SlotQuery } from './slot-check.js';
import type {
  DeliveriesQuery,
  DeliveryView,
  InboxItem,
  InboxQuery,
  InboxReading,
  MailChanges,
  MailView,
  NewSubscription,
  Resending,
  ResentView,
  SubscriptionsQuery,
  SubscriptionView,
  UnreadView,
} from './subscriptions.js';
import type { FloorRoutes } from './floors.js';
import type { DeskRoutes } from './desks.js';
import type { ScreenRoutes } from './screens.js';
import type { StatusRoutes } from './status.js';
import type { VisitRoutes } from './visits.js';
import type { FaultRoutes } from './faults.js';
import type { DaySheetRoutes } from './day-sheet.js';
import type { AnalyticsRoutes } from './analytics.js';
import type { RollCallRoutes } from './roll-call.js';

/** What each route takes and gives, for a typed client. */
export interface Routes
  extends
    FloorRoutes,
    DeskRoutes,
    ScreenRoutes,
    StatusRoutes,
    VisitRoutes,
    FaultRoutes,
    DaySheetRoutes,
    AnalyticsRoutes,
    RollCallRoutes {
  'POST /sessions': { body: Credentials; answer: Omit<SessionView, 'token'> };
  'POST /company-sign-in': { answer: CompanyDeparture };
  'POST /company-sign-in/return': { body: CompanyReturn; answer: Omit<SessionView, 'token'> };
  'GET /sessions/current': { answer: UserView };
  'DELETE /sessions/current': { answer: SignedOutView };
  'PUT /sessions/current/password': { body: PasswordChange; answer: Omit<SessionView, 'token'> };
  'GET /sites': { answer: SitesView };

  'GET /availability': List<AvailabilityQuery, RoomView>;
  'GET /availability/slot': { query: SlotQuery; answer: SlotCheck };
  'GET /availability/closed': { query: ClosedTimesQuery; answer: Page<ClosedTime> };
  'POST /bookings/preview': { body: BookingToPreview; answer: Preview };
  'POST /bookings': { body: NewBooking; answer: BookingView };
  'GET /bookings': List<BookingsQuery, BookingView>;
  'GET /bookings/changes': List<ChangesQuery, WindowChanges>;
  'GET /bookings/{id}': { answer: BookingView };
  'PATCH /bookings/{id}': { body: BookingChanges; answer: BookingView };
  'DELETE /bookings/{id}': { answer: BookingView };
  'POST /bookings/{id}/preview': { body: BookingChanges; answer: Preview };
  'POST /bookings/{id}/cancel': { body: StepOptions; answer: BookingView };
  'POST /bookings/{id}/restore': { body: StepOptions; answer: BookingView };
  'POST /bookings/{id}/confirm': { body: StepOptions; answer: BookingView };
  'POST /bookings/{id}/approve': { body: Approval; answer: BookingView };
  'POST /bookings/{id}/decline': { body: Declining; answer: BookingView };
  'POST /bookings/{id}/check-in': { answer: BookingView };
  'POST /bookings/{id}/extend': { body: Extension; answer: BookingView };
  'POST /bookings/{id}/end': { answer: BookingView };
  'GET /bookings/{id}/history': List<PageQuery, BookingNotice>;
  'GET /customers': { query: CustomersQuery; answer: Page<Customer> };
  'GET /colleagues': { query: Partial<ColleaguesQuery>; answer: Page<Person> };
  'GET /approvals': List<HotelPageQuery, Contest>;
  'GET /conflicts': List<HotelPageQuery, Conflict>;

  'GET /availability/equipment': { query: EquipmentQuery; answer: Page<FreeEquipment> };
  'POST /bookings/any': { body: AnyRoomBooking; answer: BookingView };
  'POST /bookings/{id}/swap': { body: Swap; answer: BookingView };
  'POST /relocations/preview': { body: Clearing; answer: RelocationPlan };
  'POST /relocations': { body: Relocation; answer: RelocationView };
  'POST /allocations': { body: Conference; answer: Allocation };
  'POST /events/preview': { body: EventToPreview; answer: EventPreview };
  'POST /events': { body: NewEvent; answer: EventView };
  'GET /events/{id}': { answer: EventView };
  'PATCH /events/{id}': { body: EventChanges; answer: EventView };
  'DELETE /events/{id}': { answer: EventView };
  'POST /events/{id}/cancel': { body: EventOptions; answer: EventView };
  'POST /events/{id}/confirm': { body: EventOptions; answer: EventView };
  'POST /events/{id}/restore': { body: EventOptions; answer: EventView };

  'POST /imports': { query: ImportQuery; body: Blob; answer: ImportReport };

  'GET /queue': List<QueueQuery, QueueEntry>;
  'POST /queue/{id}/withdraw': { answer: LeftQueueView };
  'DELETE /queue/{id}': { answer: LeftQueueView };

  'GET /feeds': List<FeedsQuery, FeedView>;
  'POST /feeds': { body: NewFeed; answer: FeedView };
  'DELETE /feeds/{id}': { answer: FeedView };

  'GET /subscriptions': List<SubscriptionsQuery, SubscriptionView>;
  'POST /subscriptions': { body: NewSubscription; answer: SubscriptionView };
  'GET /subscriptions/{id}': { answer: SubscriptionView };
  'PUT /subscriptions/{id}': { body: NewSubscription; answer: SubscriptionView };
  'DELETE /subscriptions/{id}': { answer: SubscriptionView };
  'POST /subscriptions/{id}/secret': { answer: SubscriptionView };
  'GET /inbox': List<InboxQuery, InboxItem>;
  'GET /inbox/unread': { answer: UnreadView };
  'POST /inbox/read': { body: InboxReading; answer: UnreadView };
  'GET /deliveries': List<DeliveriesQuery, DeliveryView>;
  'POST /deliveries/retry': { body: Resending; answer: ResentView };
  'GET /sessions/current/mail': { answer: MailView };
  'PATCH /sessions/current/mail': { body: MailChanges; answer: MailView };

  'GET /hotels': List<DirectoryQuery, Hotel>;
  'POST /hotels': { body: NewHotel; answer: Hotel };
  'GET /hotels/{id}': { answer: Hotel };
  'PATCH /hotels/{id}': { body: HotelChanges; answer: Hotel & { touched?: Touched } };
  'POST /hotels/{id}/preview': { body: HotelChanges; answer: Touched };
  'DELETE /hotels/{id}': { answer: Hotel };

  'GET /public/hotels/{id}': { answer: PublicHotel };
  'GET /public/hotels/{id}/free-times': { query: FreeTimesQuery; answer: Page<FreeTimes> };
  'POST /public/requests': { body: GuestWish; answer: LinkSentView };
  'POST /public/requests/state': { body: GuestLink; answer: GuestRequestView };
  'POST /public/requests/confirm': { body: GuestLink; answer: GuestRequestView };
  'POST /public/requests/cancel': { body: GuestLink; answer: GuestRequestView };

  'GET /room-types': List<DirectoryQuery, RoomType>;
  'POST /room-types': { body: NewRoomType; answer: RoomType };
  'PATCH /room-types/{id}': { body: RoomTypeChanges; answer: RoomType };
  'DELETE /room-types/{id}': { answer: RoomType };

  'GET /rooms': List<RoomsQuery, RoomView>;
  'POST /rooms': { body: NewRoom; answer: RoomView };
  'GET /rooms/{id}': { answer: RoomView };
  'PATCH /rooms/{id}': { body: RoomChanges; answer: RoomView & { touched?: Touched } };
  'POST /rooms/{id}/preview': { body: RoomChanges; answer: Touched };
  'GET /rooms/{id}/policy': { answer: PolicyInForce };
  'PUT /rooms/{id}/draft': { body: NewDraft; answer: BookingView };
  'DELETE /rooms/{id}/draft': { answer: DraftClosedView };
  'DELETE /rooms/{id}': { answer: RoomView };
  'POST /rooms/{id}/photos': { body: Blob; answer: RoomView };
  'DELETE /rooms/{id}/photos/{photoId}': { answer: RoomView };
  'POST /sample': { answer: { status: 'loaded' } };

  'GET /audit': List<AuditQuery, AuditEntry>;
  'GET /audit/people': List<AuditPeopleQuery, Person>;

  'POST /personal-data/search': { body: PeopleQuery; answer: PeopleFound };
  'POST /personal-data/export': { body: DataSubject; answer: Dossier };
  'POST /personal-data/erase': { body: DataSubject; answer: ErasureView };

  'GET /users': List<DirectoryQuery, UserView>;
  'POST /users': { body: NewUser; answer: AddedUserView };
  'GET /users/{id}': { answer: UserView };
  'PATCH /users/{id}': { body: UserChanges; answer: UserView };
  'DELETE /users/{id}': { answer: UserView };
  'POST /users/{id}/invitation': { body: Inviting; answer: InvitationView };
  'GET /password-resets': { answer: PasswordResetsView };
  'POST /password-resets': { body: PasswordReset; answer: ResetAskedView };
  'POST /password-links/preview': { body: PasswordLink; answer: PasswordLinkView };
  'POST /password-links/use': { body: PasswordChoice; answer: Omit<SessionView, 'token'> };

  'GET /api-keys': List<DirectoryQuery, ApiKeyView>;
  'POST /api-keys': { body: NewApiKey; answer: ApiKeyView };
  'DELETE /api-keys/{id}': { answer: ApiKeyView };
}
