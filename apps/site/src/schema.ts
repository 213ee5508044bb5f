import { migration, type Schema } from '@roomlog/sqlite';
import { BookingChangeRow, BookingRow, FormerPlaceRow, GatheringRow, SeriesRow } from './bookings/entities.js';
import { PrintingRow } from './day-sheet/entities.js';
import { DeliveryRow } from './deliveries/entities.js';
import {
  EndedSessionRow,
  FloorRow,
  HotelRow,
  LogRow,
  RoomRow,
  RoomTypeRow,
  ScreenRow,
  UserRow,
} from './directory/entities.js';
import { FaultRow } from './faults/entities.js';
import { FeedRow, RewordingRow } from './feeds/entities.js';
import { InboxMarkRow, InboxReadRow, InboxRow } from './inbox/entities.js';
import { CheckpointRow, DecisionRow, LastErasureRow, PersonalRow, StrayRow } from './replica/entities.js';
import { AnswerRow } from './requests/answer.entity.js';
import { RotaRow } from './sorting/rota-view.js';
import { SourceRow } from './sources/entities.js';
import { LettersRow, SubscriptionRow } from './subscriptions/entities.js';
import { ProvenAddressRow } from './users/entities.js';
import { VisitRow } from './visits/entities.js';

/** Raise it with any change to the tables, or to what is folded into them. A replica of an older one is rebuilt. */
const VERSION = 4;

const TABLES = [
  `CREATE TABLE "checkpoint" ("partition" integer PRIMARY KEY NOT NULL, "number" integer NOT NULL, "hash" text NOT NULL,
    "headOffset" integer NOT NULL, "nextOffset" integer NOT NULL, "skipped" text, "epoch" integer NOT NULL,
    "offset" integer NOT NULL, "vaultOffset" integer NOT NULL)`,
  `CREATE TABLE "decision" ("key" integer PRIMARY KEY NOT NULL, "record" text NOT NULL)`,
  `CREATE TABLE "personal" ("id" text PRIMARY KEY NOT NULL, "about" text NOT NULL, "value" text NOT NULL)`,
  `CREATE TABLE "stray" ("id" text PRIMARY KEY NOT NULL) WITHOUT ROWID`,
  `CREATE TABLE "lastErasure" ("partition" integer PRIMARY KEY NOT NULL, "at" integer NOT NULL)`,
  `CREATE TABLE "answer" ("commandId" text NOT NULL, "decision" integer NOT NULL,
    PRIMARY KEY ("commandId", "decision")) WITHOUT ROWID`,
  `CREATE TABLE "log" ("logId" text PRIMARY KEY NOT NULL, "keys" text NOT NULL)`,
  `CREATE TABLE "hotel" ("id" text PRIMARY KEY NOT NULL, "name" text NOT NULL, "timeZone" text NOT NULL,
    "retired" boolean NOT NULL, "policy" text, "site" text, "equipment" text, "reminderMinutes" integer,
    "retentionDays" integer, "guestBooking" boolean)`,
  `CREATE TABLE "roomType" ("id" text PRIMARY KEY NOT NULL, "name" text NOT NULL, "retired" boolean NOT NULL)`,
  `CREATE TABLE "room" ("id" text PRIMARY KEY NOT NULL, "hotelId" text NOT NULL, "name" text NOT NULL,
    "typeId" text NOT NULL, "capacity" integer NOT NULL, "retired" boolean NOT NULL,
    "amenities" text NOT NULL DEFAULT ('[]'), "photos" text NOT NULL DEFAULT ('[]'), "setupMinutes" integer,
    "teardownMinutes" integer, "layouts" text, "policy" text, "sections" text, "desk" text, "assignedTo" text)`,
  `CREATE TABLE "user" ("id" text PRIMARY KEY NOT NULL, "usernameHash" text NOT NULL, "roles" text NOT NULL,
    "retired" boolean NOT NULL, "values" text NOT NULL, "passwordSetIn" integer NOT NULL, "kind" text, "term" text,
    "sharesDesk" boolean)`,
  `CREATE TABLE "floor" ("id" text PRIMARY KEY NOT NULL, "hotelId" text NOT NULL, "name" text NOT NULL,
    "level" integer NOT NULL, "version" integer NOT NULL, "plan" text, "shapes" text NOT NULL, "removed" boolean NOT NULL)`,
  `CREATE TABLE "screen" ("id" text PRIMARY KEY NOT NULL, "kind" text NOT NULL, "hotelId" text NOT NULL, "roomId" text,
    "name" text NOT NULL, "addedAt" integer NOT NULL, "pairedAt" integer, "revoked" boolean NOT NULL)`,
  `CREATE TABLE "visit" ("id" text PRIMARY KEY NOT NULL, "hotelId" text NOT NULL, "bookingId" text, "hostId" text,
    "listedBy" text NOT NULL, "listedAt" integer NOT NULL, "start" integer NOT NULL, "end" integer NOT NULL, "status" text NOT NULL,
    "version" integer NOT NULL, "value" text NOT NULL, "arrivedAt" integer, "leftAt" integer)`,
  `CREATE TABLE "fault" ("id" text PRIMARY KEY NOT NULL, "roomId" text NOT NULL, "hotelId" text NOT NULL, "item" text,
    "severe" boolean NOT NULL, "status" text NOT NULL, "version" integer NOT NULL, "reportedBy" text NOT NULL,
    "reportedAt" integer NOT NULL, "assignedTo" text, "fixedAt" integer, "values" text NOT NULL)`,
  `CREATE TABLE "printing" ("hotelId" text NOT NULL, "date" text NOT NULL, "through" text NOT NULL, "by" text NOT NULL,
    "at" integer NOT NULL, PRIMARY KEY ("hotelId", "date"))`,
  `CREATE TABLE "endedSession" ("sessionId" text PRIMARY KEY NOT NULL, "expires" integer NOT NULL)`,
  `CREATE TABLE "booking" ("id" text PRIMARY KEY NOT NULL, "roomId" text NOT NULL, "hotelId" text NOT NULL,
    "start" integer NOT NULL, "end" integer NOT NULL, "status" text NOT NULL, "version" integer NOT NULL,
    "private" boolean NOT NULL, "bookedBy" text NOT NULL, "titleValue" text NOT NULL,
    "customerValue" text NOT NULL, "bookedFor" text, "more" text) WITHOUT ROWID`,
  `CREATE TABLE "bookingChange" ("bookingId" text NOT NULL, "version" integer NOT NULL, "decision" integer NOT NULL,
    PRIMARY KEY ("bookingId", "version")) WITHOUT ROWID`,
  `CREATE TABLE "formerPlace" ("roomId" text NOT NULL, "start" integer NOT NULL, "id" text NOT NULL,
    "end" integer NOT NULL, PRIMARY KEY ("roomId", "start", "id", "end")) WITHOUT ROWID`,
  `CREATE TABLE "series" ("id" text PRIMARY KEY NOT NULL, "series" text NOT NULL)`,
  `CREATE TABLE "gathering" ("id" text PRIMARY KEY NOT NULL, "roomId" text NOT NULL, "version" integer NOT NULL,
    "parts" integer NOT NULL, "titleValue" text NOT NULL)`,
  `CREATE TABLE "source" ("key" text NOT NULL, "decision" integer NOT NULL, "bookingId" text,
    PRIMARY KEY ("key", "decision")) WITHOUT ROWID`,
  `CREATE TABLE "provenAddress" ("userId" text PRIMARY KEY NOT NULL, "value" text NOT NULL) WITHOUT ROWID`,
  `CREATE TABLE "subscription" ("id" text PRIMARY KEY NOT NULL, "userId" text NOT NULL, "home" text NOT NULL,
    "ended" text, "more" text NOT NULL) WITHOUT ROWID`,
  `CREATE TABLE "feed" ("id" text PRIMARY KEY NOT NULL, "ownerId" text NOT NULL, "kind" text NOT NULL,
    "subjectId" text NOT NULL, "hotelId" text, "sight" text NOT NULL, "createdAt" integer NOT NULL,
    "revoked" boolean NOT NULL)`,
  `CREATE TABLE "rewording" ("partition" integer PRIMARY KEY NOT NULL, "decision" integer NOT NULL)`,
  `CREATE TABLE "letters" ("recipient" text PRIMARY KEY NOT NULL, "on" boolean NOT NULL) WITHOUT ROWID`,
  `CREATE TABLE "rota" ("id" integer PRIMARY KEY NOT NULL, "rota" text NOT NULL)`,
  `CREATE TABLE "inbox" ("userId" text NOT NULL, "at" integer NOT NULL, "id" text NOT NULL, "posted" integer NOT NULL,
    "notification" text NOT NULL, PRIMARY KEY ("userId", "at", "id")) WITHOUT ROWID`,
  `CREATE TABLE "inboxRead" ("userId" text NOT NULL, "id" text NOT NULL, PRIMARY KEY ("userId", "id")) WITHOUT ROWID`,
  `CREATE TABLE "inboxMark" ("userId" text NOT NULL, "through" integer NOT NULL,
    PRIMARY KEY ("userId", "through")) WITHOUT ROWID`,
  `CREATE TABLE "delivery" ("id" text PRIMARY KEY NOT NULL, "queue" text NOT NULL, "turn" integer NOT NULL,
    "recipient" text NOT NULL, "notification" text NOT NULL, "status" text NOT NULL, "queuedAt" integer NOT NULL,
    "attempts" integer NOT NULL, "due" integer NOT NULL, "triedAt" integer, "fault" text) WITHOUT ROWID`,
];

const INDEXES = [
  `CREATE INDEX "booking_by_start" ON "booking" ("start")`,
  `CREATE INDEX "booking_by_room" ON "booking" ("roomId", "start")`,
  `CREATE INDEX "booking_by_hotel" ON "booking" ("hotelId", "start")`,
  `CREATE INDEX "booking_long" ON "booking" ("start") WHERE "end" - "start" > 86400000`,
  `CREATE INDEX "booking_long_by_room" ON "booking" ("roomId", "start") WHERE "end" - "start" > 86400000`,
  `CREATE INDEX "booking_unusual" ON "booking" ("status", "hotelId", "start")
    WHERE "status" <> 'confirmed' AND "status" <> 'cancelled' AND "status" <> 'abandoned'`,
  `CREATE INDEX "formerPlace_long" ON "formerPlace" ("roomId", "start") WHERE "end" - "start" > 86400000`,
  `CREATE INDEX "visit_by_hotel" ON "visit" ("hotelId", "end")`,
  `CREATE INDEX "visit_by_booking" ON "visit" ("bookingId") WHERE "bookingId" IS NOT NULL`,
  `CREATE INDEX "visit_present" ON "visit" ("hotelId") WHERE "status" = 'arrived'`,
  `CREATE INDEX "fault_by_hotel" ON "fault" ("hotelId", "status", "reportedAt")`,
  `CREATE INDEX "fault_by_room" ON "fault" ("roomId", "reportedAt")`,
  `CREATE INDEX "subscription_by_user" ON "subscription" ("userId") WHERE "ended" IS NULL`,
  `CREATE INDEX "delivery_queue" ON "delivery" ("queue", "turn") WHERE "status" = 'pending'`,
  `CREATE INDEX "delivery_by_status" ON "delivery" ("status", "turn")`,
  `CREATE INDEX "delivery_by_recipient" ON "delivery" ("recipient", "status", "turn")`,
];

export const REPLICA_SCHEMA: Schema = {
  entities: [
    CheckpointRow,
    DecisionRow,
    PersonalRow,
    StrayRow,
    LastErasureRow,
    AnswerRow,
    LogRow,
    HotelRow,
    RoomTypeRow,
    RoomRow,
    UserRow,
    FloorRow,
    ScreenRow,
    VisitRow,
    FaultRow,
    PrintingRow,
    EndedSessionRow,
    BookingRow,
    BookingChangeRow,
    FormerPlaceRow,
    SeriesRow,
    GatheringRow,
    SourceRow,
    ProvenAddressRow,
    SubscriptionRow,
    FeedRow,
    RewordingRow,
    LettersRow,
    RotaRow,
    InboxRow,
    InboxReadRow,
    InboxMarkRow,
    DeliveryRow,
  ],
  version: VERSION,
  migrations: [migration('Replica1798905000000', [...TABLES, ...INDEXES, `PRAGMA user_version = ${VERSION}`])],
};
