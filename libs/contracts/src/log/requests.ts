import { z } from 'zod';
import { instant } from '../booking.js';
import { grants, hotelChanges, newHotel, newRoom, newRoomType, roomChanges, roomTypeChanges } from '../directory.js';
import { id } from '../text.js';

/** Set by a site for managers and admins: the room's partition does not know roles. */
const mayBackdate = z.boolean().optional();

const ofBooking = { roomId: id, bookingId: id, ifVersion: z.int().optional(), mayBackdate };

/** Keyed by `roomId`. */
export const bookingRequest = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('BookRoom'),
    roomId: id,
    start: instant,
    end: instant,
    private: z.boolean().optional(),
    mayBackdate,
  }),
  z.strictObject({
    type: z.literal('ChangeBooking'),
    ...ofBooking,
    start: instant.optional(),
    end: instant.optional(),
    private: z.boolean().optional(),
    /** The fields that `personal` replaces. */
    replaces: z
      .array(z.enum(['title', 'customer']))
      .max(2)
      .optional(),
  }),
  z.strictObject({ type: z.literal('CancelBooking'), ...ofBooking }),
]);
export type BookingRequest = z.infer<typeof bookingRequest>;

/** Keyed by `directory`. */
export const directoryRequest = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('OfferKeys'), logId: id }),
  z.strictObject({ type: z.literal('CreateFirstAdmin'), usernameHash: id }),
  z.strictObject({ type: z.literal('CreateUser'), usernameHash: id, roles: grants }),
  z.strictObject({
    type: z.literal('ChangeUser'),
    userId: id,
    /** For users who change their own password: the directory decision that their session dates from. */
    sessionFrom: z.int().optional(),
    roles: grants.optional(),
    replaces: z
      .array(z.enum(['name', 'passwordHash']))
      .max(2)
      .optional(),
  }),
  z.strictObject({ type: z.literal('RetireUser'), userId: id }),
  z.strictObject({ type: z.literal('EndSession'), sessionId: id, expires: instant }),
  z.strictObject({ type: z.literal('CreateHotel'), hotel: newHotel }),
  z.strictObject({ type: z.literal('ChangeHotel'), hotelId: id, changes: hotelChanges }),
  z.strictObject({ type: z.literal('RetireHotel'), hotelId: id }),
  z.strictObject({ type: z.literal('CreateRoomType'), roomType: newRoomType }),
  z.strictObject({ type: z.literal('ChangeRoomType'), typeId: id, changes: roomTypeChanges }),
  z.strictObject({ type: z.literal('RetireRoomType'), typeId: id }),
  z.strictObject({ type: z.literal('CreateRoom'), room: newRoom }),
  z.strictObject({ type: z.literal('ChangeRoom'), roomId: id, changes: roomChanges }),
  z.strictObject({ type: z.literal('RetireRoom'), roomId: id }),
  z.strictObject({ type: z.literal('AddRoomPhoto'), roomId: id, photoId: id }),
  z.strictObject({ type: z.literal('RemoveRoomPhoto'), roomId: id, photoId: id }),
]);
export type DirectoryRequest = z.infer<typeof directoryRequest>;

export const request = z.discriminatedUnion('type', [...bookingRequest.options, ...directoryRequest.options]);
export type Request = z.infer<typeof request>;
export type RequestOf<Type extends Request['type']> = Extract<Request, { type: Type }>;
