import { migration, type Schema } from '@roomlog/sqlite';
import { BookingChangeRow, BookingRow, GatheringRow, SeriesRow } from './bookings/entities.js';
import { EndedSessionRow, HotelRow, LogRow, RoomRow, RoomTypeRow, UserRow } from './directory/entities.js';
import { CheckpointRow, DecisionRow, PersonalRow } from './replica/entities.js';
import { AnswerRow } from './requests/answer.entity.js';

const first = migration('Replica1798848000000', [
  `CREATE TABLE "checkpoint" ("partition" integer PRIMARY KEY NOT NULL, "number" integer NOT NULL, "hash" text NOT NULL,
    "headOffset" integer NOT NULL, "nextOffset" integer NOT NULL, "skipped" text, "epoch" integer NOT NULL,
    "offset" integer NOT NULL, "vaultOffset" integer NOT NULL)`,
  `CREATE TABLE "decision" ("key" integer PRIMARY KEY NOT NULL, "record" text NOT NULL)`,
  `CREATE TABLE "personal" ("id" text PRIMARY KEY NOT NULL, "value" text NOT NULL) WITHOUT ROWID`,
  `CREATE TABLE "answer" ("commandId" text NOT NULL, "decision" integer NOT NULL,
    PRIMARY KEY ("commandId", "decision")) WITHOUT ROWID`,
  `CREATE TABLE "log" ("logId" text PRIMARY KEY NOT NULL, "keys" text NOT NULL)`,
  `CREATE TABLE "hotel" ("id" text PRIMARY KEY NOT NULL, "name" text NOT NULL, "timeZone" text NOT NULL,
    "retired" boolean NOT NULL)`,
  `CREATE TABLE "roomType" ("id" text PRIMARY KEY NOT NULL, "name" text NOT NULL, "retired" boolean NOT NULL)`,
  `CREATE TABLE "room" ("id" text PRIMARY KEY NOT NULL, "hotelId" text NOT NULL, "name" text NOT NULL,
    "typeId" text NOT NULL, "capacity" integer NOT NULL, "retired" boolean NOT NULL)`,
  `CREATE TABLE "user" ("id" text PRIMARY KEY NOT NULL, "usernameHash" text NOT NULL, "roles" text NOT NULL,
    "retired" boolean NOT NULL, "values" text NOT NULL, "passwordSetIn" integer NOT NULL)`,
  `CREATE TABLE "endedSession" ("sessionId" text PRIMARY KEY NOT NULL, "expires" integer NOT NULL)`,
  `CREATE TABLE "booking" ("id" text PRIMARY KEY NOT NULL, "roomId" text NOT NULL, "hotelId" text NOT NULL,
    "start" integer NOT NULL, "end" integer NOT NULL, "status" text NOT NULL, "version" integer NOT NULL,
    "private" boolean NOT NULL, "bookedBy" text NOT NULL, "titleValue" text NOT NULL,
    "customerValue" text NOT NULL) WITHOUT ROWID`,
  `CREATE INDEX "booking_by_start" ON "booking" ("start")`,
  `CREATE INDEX "booking_by_room" ON "booking" ("roomId", "start")`,
  `CREATE INDEX "booking_by_hotel" ON "booking" ("hotelId", "start")`,
  `CREATE INDEX "booking_long" ON "booking" ("start") WHERE "end" - "start" > 86400000`,
  `CREATE TABLE "bookingChange" ("bookingId" text NOT NULL, "version" integer NOT NULL, "decision" integer NOT NULL,
    PRIMARY KEY ("bookingId", "version")) WITHOUT ROWID`,
]);

const roomDetails = migration('RoomDetails1798889000000', [
  `ALTER TABLE "room" ADD COLUMN "amenities" text NOT NULL DEFAULT ('[]')`,
  `ALTER TABLE "room" ADD COLUMN "photos" text NOT NULL DEFAULT ('[]')`,
]);

const longByRoom = migration('LongBookingsByRoom1798890000000', [
  `CREATE INDEX "booking_long_by_room" ON "booking" ("roomId", "start") WHERE "end" - "start" > 86400000`,
]);

const bookingRules = migration('BookingRules1798894000000', [
  `ALTER TABLE "hotel" ADD COLUMN "policy" text`,
  `ALTER TABLE "hotel" ADD COLUMN "site" text`,
  `ALTER TABLE "room" ADD COLUMN "setupMinutes" integer`,
  `ALTER TABLE "room" ADD COLUMN "teardownMinutes" integer`,
  `ALTER TABLE "room" ADD COLUMN "layouts" text`,
  `ALTER TABLE "room" ADD COLUMN "policy" text`,
  `ALTER TABLE "booking" ADD COLUMN "bookedFor" text`,
  `ALTER TABLE "booking" ADD COLUMN "more" text`,
  `CREATE INDEX "booking_unusual" ON "booking" ("status", "hotelId", "start")
    WHERE "status" <> 'confirmed' AND "status" <> 'cancelled' AND "status" <> 'abandoned'`,
  `CREATE TABLE "series" ("id" text PRIMARY KEY NOT NULL, "series" text NOT NULL)`,
]);

const acrossRooms = migration('AcrossRooms1798897000000', [
  `ALTER TABLE "hotel" ADD COLUMN "equipment" text`,
  `ALTER TABLE "room" ADD COLUMN "sections" text`,
  `CREATE TABLE "gathering" ("id" text PRIMARY KEY NOT NULL, "roomId" text NOT NULL, "version" integer NOT NULL,
    "parts" integer NOT NULL, "titleValue" text NOT NULL)`,
]);

const subscriptions = migration('Subscriptions1798904000000', [
  `ALTER TABLE "hotel" ADD COLUMN "reminderMinutes" integer`,
]);

export const REPLICA_SCHEMA: Schema = {
  entities: [
    CheckpointRow,
    DecisionRow,
    PersonalRow,
    AnswerRow,
    LogRow,
    HotelRow,
    RoomTypeRow,
    RoomRow,
    UserRow,
    EndedSessionRow,
    BookingRow,
    BookingChangeRow,
    SeriesRow,
    GatheringRow,
  ],
  migrations: [first, roomDetails, longByRoom, bookingRules, acrossRooms, subscriptions],
};
