import { z } from 'zod';
import { stock } from './equipment.js';
import { buffers, capacity, layouts } from './layouts.js';
import { instant } from './period.js';
import { policy, policyChanges } from './policy.js';
import { id, line, name, newId } from './text.js';

function isTimeZone(zone: string): boolean {
  // A bare offset would silently ignore daylight saving.
  if (!/^[a-z]/i.test(zone)) return false;
  // Intl takes abbreviations too, and for it BST is Bangladesh.
  if (/^(?!UTC|GMT)[a-z]{3}$/i.test(zone)) return false;
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: zone }));
  } catch {
    return false;
  }
}

export const timeZone = line(64).refine(isTimeZone, 'must be an IANA time zone, such as Europe/Berlin');

export const newHotel = z.strictObject({
  id: newId,
  name,
  timeZone,
  policy: policy.optional(),
  equipment: stock.optional(),
  /** The site that takes its check-ins, and so is the one to release its no-shows. */
  site: id.optional(),
  /** How long before a meeting its reminder is mailed, or 0 for none. */
  reminderMinutes: z
    .int()
    .min(0)
    .max(30 * 24 * 60)
    .optional(),
  /** This long after a booking's end its texts and its customer are erased. With 0 they are kept. */
  retentionDays: z.int().min(0).max(36_500).optional(),
  /** Opens its public page, where guests ask for rooms. */
  guestBooking: z.boolean().optional(),
});
export const hotelChanges = newHotel
  .omit({ id: true })
  .extend({ policy: policyChanges, site: id.nullable() })
  .partial();
export const hotel = newHotel.extend({ retired: z.boolean() });
export type Hotel = z.infer<typeof hotel>;

export const newRoomType = z.strictObject({ id: newId, name });
export const roomTypeChanges = newRoomType.omit({ id: true }).partial();
export const roomType = newRoomType.extend({ retired: z.boolean() });
export type RoomType = z.infer<typeof roomType>;

/** Without commas, which part them in a query. */
export const amenity = line(60).regex(/^[^,]*$/, 'must not hold a comma');
export const amenities = z.array(amenity).max(30, 'must be at most 30');

export const MAX_PHOTOS = 8;
export const MAX_SECTIONS = 20;

/** The id is a hash of the picture, so that a browser may keep it for ever. `value` holds it in the vault. */
const photo = z.strictObject({ id, value: id });

export const newRoom = z.strictObject({
  id: newId,
  hotelId: id,
  name,
  typeId: id,
  capacity,
  amenities: amenities.optional(),
  ...buffers.shape,
  layouts: layouts.optional(),
  /** Makes it a hall, which takes each of these rooms. A hall among them stands for its own sections. */
  sections: z.array(id).min(1).max(MAX_SECTIONS).optional(),
  /** Makes it a desk, for good. */
  desk: z.literal(true).optional(),
  /** The user whose own desk it is. */
  assignedTo: id.optional(),
  policy: policy.optional(),
});
export const roomChanges = newRoom
  .omit({ id: true, hotelId: true, sections: true, desk: true })
  .extend({ policy: policyChanges, assignedTo: id.nullable() })
  .partial();
export const room = newRoom.extend({ photos: z.array(photo).max(MAX_PHOTOS).optional(), retired: z.boolean() });
export type Room = z.infer<typeof room>;

export const role = z.enum(['admin', 'manager', 'desk', 'member', 'auditor']);
export type Role = z.infer<typeof role>;

/** A role at one hotel or, without a hotel, across the chain. */
export const grant = z.strictObject({ role, hotelId: id.optional() });
export type Grant = z.infer<typeof grant>;
export const grants = z.array(grant).max(200);

/** A user as the log knows one: what names the person is in the vault. */
export const user = z.strictObject({
  id,
  /** Without one, a person who signs in with a password. Neither of these ever has a password. */
  kind: z.enum(['company', 'key']).optional(),
  usernameHash: id,
  roles: grants,
  retired: z.boolean(),
  /** The vault values that hold each field. One who is invited has no password yet, and a key has only a name. */
  values: z.strictObject({ username: id.optional(), name: id, passwordHash: id.optional(), email: id.optional() }),
  /** The directory decision that last set the password. Sessions from before it are void. */
  passwordSetIn: z.int(),
  /** Colleagues may see which desk they have. */
  sharesDesk: z.boolean().optional(),
  /** From when an API key was made until it expires. */
  term: z.strictObject({ start: instant, end: instant }).optional(),
});
export type User = z.infer<typeof user>;

export type NewHotel = z.infer<typeof newHotel>;
export type HotelChanges = z.infer<typeof hotelChanges>;
export type NewRoomType = z.infer<typeof newRoomType>;
export type RoomTypeChanges = z.infer<typeof roomTypeChanges>;
export type NewRoom = z.infer<typeof newRoom>;
export type RoomChanges = z.infer<typeof roomChanges>;
