import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AccessGuard } from './access/access.guard.js';
import { StreamQuota } from './access/stream-quota.js';
import { AllocationsController } from './allocations/allocations.controller.js';
import { Allocator } from './allocations/allocator.js';
import { ApiKeysController } from './api-keys/api-keys.controller.js';
import { ApiKeys } from './api-keys/api-keys.js';
import { ApprovalsController } from './approvals/approvals.controller.js';
import { NoShows } from './attendance/no-shows.js';
import { AuditIndex } from './audit/audit-index.js';
import { AuditTrail } from './audit/audit-trail.js';
import { AuditController } from './audit/audit.controller.js';
import { Lenses } from './audit/lenses.js';
import { Stories } from './audit/stories.js';
import { AvailabilityController } from './availability/availability.controller.js';
import { Availability } from './availability/availability.js';
import { BestFit } from './availability/best-fit.js';
import { ClosedController } from './availability/closed.controller.js';
import { Diaries } from './availability/diaries.js';
import { DiarySnapshot } from './availability/diary-snapshot.js';
import { EquipmentController } from './availability/equipment.controller.js';
import { HotelDays } from './availability/hotel-days.js';
import { Rehearsal } from './availability/rehearsal.js';
import { RoomSearch } from './availability/room-search.js';
import { SlotController } from './availability/slot.controller.js';
import { AnyRoomController } from './bookings/any-room.controller.js';
import { BookingList } from './bookings/booking-list.js';
import { BookingQueries } from './bookings/booking-queries.js';
import { BookingReplies } from './bookings/booking-replies.js';
import { BookingViews } from './bookings/booking-views.js';
import { BookingsController } from './bookings/bookings.controller.js';
import { BookingsProjection } from './bookings/bookings.projection.js';
import { DraftsController } from './bookings/drafts.controller.js';
import { HistoryController } from './bookings/history.controller.js';
import { ListedBookings } from './bookings/listed-bookings.js';
import { Notices } from './bookings/notices.js';
import { Orders } from './bookings/orders.js';
import { Lives } from './bookings/past/lives.js';
import { TimeTravel } from './bookings/past/time-travel.js';
import { PreviewController } from './bookings/preview.controller.js';
import { StepsController } from './bookings/steps.controller.js';
import { BUILDING } from './building/parts.js';
import { DirectoryView } from './directory/directory-view.js';
import { Lookup } from './directory/lookup.js';
import { Custom } from './erasure/custom.js';
import { Dossiers } from './erasure/dossiers.js';
import { People } from './erasure/people.js';
import { PersonalDataController } from './erasure/personal-data.controller.js';
import { Records } from './erasure/records.js';
import { Shredder } from './erasure/shredder.js';
import { Tracer } from './erasure/traces.js';
import { Upkeep } from './erasure/upkeep.js';
import { BookingExportsController } from './exports/booking-exports.controller.js';
import { DirectoryExportsController } from './exports/directory-exports.controller.js';
import { FEEDS } from './feeds/feeds.js';
import { FirstRun } from './first-run/first-run.js';
import { GatheringOrders } from './gatherings/gathering-orders.js';
import { GatheringReplies } from './gatherings/gathering-replies.js';
import { GatheringsController } from './gatherings/gatherings.controller.js';
import { GUESTS } from './guests/parts.js';
import { HealthController } from './health/health.controller.js';
import { Readiness } from './health/readiness.js';
import { Status } from './health/status.js';
import { HotelsController } from './hotels/hotels.controller.js';
import { IMPORTS } from './imports/parts.js';
import { INVITATIONS } from './mailbox/parts.js';
import { MAILROOM } from './mailroom.js';
import { Invitations } from './password-links/invitations.js';
import { PasswordLinksController } from './password-links/password-links.controller.js';
import { PasswordLinks } from './password-links/password-links.js';
import { PasswordResets } from './password-links/password-resets.js';
import { Pictures } from './pictures/pictures.js';
import { Conflicts } from './policies/conflicts.js';
import { PoliciesController } from './policies/policies.controller.js';
import { COMPANY_SIGN_IN } from './company-sign-in/parts.js';
import { CUT_OFF } from './queue/parts.js';
import { RelocationPlanner } from './relocations/relocation-planner.js';
import { RelocationReplies } from './relocations/relocation-replies.js';
import { RelocationsController } from './relocations/relocations.controller.js';
import { LastErasure } from './replica/last-erasure.js';
import { PastDecisions } from './replica/past-decisions.js';
import { PersonalValues } from './replica/personal-values.js';
import { Positions } from './replica/positions.js';
import { Replica } from './replica/replica.js';
import { Answers } from './requests/answers.js';
import { Sources } from './sources/sources.js';
import { CommandOutbox } from './requests/command-outbox.js';
import { Desk } from './requests/desk.js';
import { Explanations } from './requests/explanations.js';
import { Replies } from './requests/replies.js';
import { RequestsController } from './requests/requests.controller.js';
import { Retries } from './requests/retries.js';
import { Submitter } from './requests/submitter.js';
import { ListedRooms } from './rooms/listed-rooms.js';
import { PhotosController } from './rooms/photos.controller.js';
import { RoomTypesController } from './rooms/room-types.controller.js';
import { RoomsController } from './rooms/rooms.controller.js';
import { SampleController } from './sample/sample.controller.js';
import { Sample } from './sample/sample.js';
import { BookingSearch } from './search/booking-search.js';
import { CustomersController } from './search/customers.controller.js';
import { SearchIndex } from './search/search-index.js';
import { Passwords } from './sessions/passwords.js';
import { SessionCookie } from './sessions/session-cookie.js';
import { SessionsController } from './sessions/sessions.controller.js';
import { Sessions } from './sessions/sessions.js';
import { Tokens } from './sessions/tokens.js';
import { InboxNews } from './stream/inbox-news.js';
import { MissedEvents } from './stream/missed-events.js';
import { Notifier } from './stream/notifier.js';
import { StreamController } from './stream/stream.controller.js';
import { Teller } from './stream/teller.js';
import { LogTime } from './time/log-time.js';
import { ColleaguesController } from './users/colleagues.controller.js';
import { ConfirmedAddresses } from './users/confirmed-addresses.js';
import { UsersController } from './users/users.controller.js';
import { Origins } from './web/origins.js';
import { SitesController } from './web/sites.controller.js';

@Module({
  controllers: [
    SessionsController,
    AvailabilityController,
    SlotController,
    ClosedController,
    EquipmentController,
    BookingsController,
    AnyRoomController,
    GatheringsController,
    RelocationsController,
    AllocationsController,
    PreviewController,
    StepsController,
    DraftsController,
    ApprovalsController,
    PoliciesController,
    HistoryController,
    CustomersController,
    StreamController,
    RequestsController,
    HotelsController,
    RoomTypesController,
    RoomsController,
    PhotosController,
    SampleController,
    UsersController,
    ColleaguesController,
    ApiKeysController,
    PasswordLinksController,
    SitesController,
    HealthController,
    PersonalDataController,
    AuditController,
    BookingExportsController,
    DirectoryExportsController,
    ...CUT_OFF.controllers,
    ...COMPANY_SIGN_IN.controllers,
    ...FEEDS.controllers,
    ...IMPORTS.controllers,
    ...MAILROOM.controllers,
    ...GUESTS.controllers,
    ...BUILDING.controllers,
  ],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    // The replica, and what is folded from it
    Replica,
    Positions,
    PersonalValues,
    PastDecisions,
    LastErasure,
    ConfirmedAddresses,
    DirectoryView,
    BookingsProjection,
    Diaries,
    DiarySnapshot,
    Answers,
    Sources,
    Notifier,
    SearchIndex,
    // Reads
    Lookup,
    BookingQueries,
    BookingList,
    ListedBookings,
    ListedRooms,
    Pictures,
    Lives,
    TimeTravel,
    BookingSearch,
    BookingViews,
    Notices,
    Availability,
    HotelDays,
    RoomSearch,
    BestFit,
    Rehearsal,
    Conflicts,
    RelocationPlanner,
    Allocator,
    MissedEvents,
    Teller,
    StreamQuota,
    InboxNews,
    // Writes
    CommandOutbox,
    Submitter,
    Orders,
    GatheringOrders,
    LogTime,
    Desk,
    Retries,
    Replies,
    BookingReplies,
    GatheringReplies,
    RelocationReplies,
    Explanations,
    NoShows,
    // The audit
    AuditIndex,
    Stories,
    Lenses,
    AuditTrail,
    // Personal data
    Records,
    People,
    Custom,
    Tracer,
    Dossiers,
    Shredder,
    Upkeep,
    // Signing in and starting up
    Passwords,
    Tokens,
    Sessions,
    ApiKeys,
    PasswordLinks,
    PasswordResets,
    Invitations,
    SessionCookie,
    Origins,
    Readiness,
    Status,
    FirstRun,
    Sample,
    ...CUT_OFF.providers,
    ...COMPANY_SIGN_IN.providers,
    ...FEEDS.providers,
    ...IMPORTS.providers,
    ...MAILROOM.providers,
    ...INVITATIONS.providers,
    ...GUESTS.providers,
    ...BUILDING.providers,
  ],
})
export class SiteModule {}
