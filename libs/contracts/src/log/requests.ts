import { z } from 'zod';
import {
  grant,
  grants,
  hotelChanges,
  newHotel,
  newRoom,
  newRoomType,
  roomChanges,
  roomTypeChanges,
} from '../directory.js';
import { feedTerms } from '../feed.js';
import { instant } from '../period.js';
import { id } from '../text.js';
import { bookingRequest } from './booking-requests.js';
import { faultRequest, floorRequest, screenRequest, sheetRequest, visitRequest } from './building.js';
import { erasureRequest } from './erasure.js';
import { mailroomRequests } from './mailroom.js';

/** Keyed by `directory`. */
export const directoryRequest = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('OfferKeys'), logId: id }),
  z.strictObject({ type: z.literal('CreateFirstAdmin'), usernameHash: id }),
  z.strictObject({
    type: z.literal('CreateUser'),
    usernameHash: id,
    roles: grants,
    withEmail: z.literal(true).optional(),
    /** Either comes without a password. */
    as: z.enum(['invited', 'company']).optional(),
  }),
  z.strictObject({ type: z.literal('CreateApiKey'), grant, expires: instant }),
  /** By a link, which holds only while the password and the address are those for which it was made. */
  z.strictObject({ type: z.literal('ChoosePassword'), userId: id, passwordSetIn: z.int(), emailValue: id.optional() }),
  z.strictObject({
    type: z.literal('ChangeUser'),
    userId: id,
    /** For users who change their own password: the directory decision that their session dates from. */
    sessionFrom: z.int().optional(),
    roles: grants.optional(),
    sharesDesk: z.boolean().optional(),
    replaces: z
      .array(z.enum(['name', 'passwordHash', 'email']))
      .max(3)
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
  z.strictObject({ type: z.literal('CreateFeed'), ownerId: id, terms: feedTerms }),
  z.strictObject({ type: z.literal('RevokeFeed'), feedId: id }),
]);
export type DirectoryRequest = z.infer<typeof directoryRequest>;

export const request = z.discriminatedUnion('type', [
  ...bookingRequest.options,
  ...directoryRequest.options,
  ...mailroomRequests,
  ...floorRequest.options,
  ...screenRequest.options,
  ...visitRequest.options,
  ...faultRequest.options,
  sheetRequest,
  erasureRequest,
]);
export type Request = z.infer<typeof request>;
export type RequestOf<Type extends Request['type'], Each = Request> = Each extends { type: infer Types }
  ? Type extends Types
    ? Each
    : never
  : never;
