import { z } from 'zod';
import { amenities, grants, MAX_PHOTOS, room, user } from '../directory.js';
import { layoutName } from '../layouts.js';
import { id, line, name, optionalEmail } from '../text.js';
import { pageQuery, time } from './fields.js';

export const directoryQuery = pageQuery.extend({
  retired: z.enum(['true', 'false']).default('false').meta({ description: 'List what is retired instead.' }),
});
export type DirectoryQuery = z.infer<typeof directoryQuery>;

export const roomsQuery = directoryQuery.extend({
  hotelId: id.optional(),
  typeId: id.optional(),
  desks: z.enum(['true', 'false', 'only']).optional().meta({ description: 'Adds the desks, or gives only those.' }),
});
export type RoomsQuery = z.infer<typeof roomsQuery>;

export const roomView = room.omit({ assignedTo: true }).extend({
  assigned: z
    .literal(true)
    .optional()
    .meta({ description: "A desk that is somebody's own. `GET /desks` may say whose." }),
  amenities,
  photos: z.array(id).max(MAX_PHOTOS),
  address: z.string().optional().meta({ description: 'Invite this from a calendar to book the room.' }),
});
export type RoomView = z.infer<typeof roomView>;

export const availabilityQuery = pageQuery.extend({
  start: time,
  end: time,
  hotelId: id.optional(),
  typeId: id.optional(),
  capacity: z.coerce.number().int().min(0).optional().meta({ description: 'The fewest seats that will do.' }),
  amenities: z.string().max(2000).optional().meta({ description: 'With commas between them. A room must have all.' }),
  layout: layoutName.optional().meta({ description: 'Its seats and buffers then count.' }),
  ignorePolicy: z.enum(['true', 'false']).optional().meta({ description: 'Also list rooms that need an override.' }),
});
export type AvailabilityQuery = z.infer<typeof availabilityQuery>;

export const newPassword = z.string().min(8, 'must be at least 8 characters').max(200);

export const newUser = z.strictObject({
  username: line(100),
  password: newPassword.optional(),
  name,
  email: optionalEmail.optional(),
  roles: grants,
});
export type NewUser = z.infer<typeof newUser>;

export const userChanges = newUser.omit({ username: true }).partial();
export type UserChanges = z.infer<typeof userChanges>;

export const emailUnconfirmed = z.literal(true).optional().meta({
  description:
    'They entered the address themselves, so it gets no password reset and cannot invite a room. An admin confirms it by setting `email`.',
});

export const userView = z.object({
  id,
  username: z.string(),
  name: z.string(),
  email: z.string().optional(),
  emailUnconfirmed,
  roles: grants,
  retired: z.boolean(),
  kind: user.shape.kind.meta({ description: 'One who signs in through the company, or an API key.' }),
  invited: z.literal(true).optional().meta({ description: 'They have yet to choose a password.' }),
});
export type UserView = z.infer<typeof userView>;

export const credentials = z.strictObject({ username: z.string().max(200), password: z.string().max(200) });
export type Credentials = z.infer<typeof credentials>;

export const passwordChange = z.strictObject({ currentPassword: z.string().max(200), newPassword });
export type PasswordChange = z.infer<typeof passwordChange>;

export const sessionView = z.object({ token: z.string(), expires: z.string(), user: userView });
export type SessionView = z.infer<typeof sessionView>;

export const sitesView = z.object({
  name: z.string(),
  urls: z.array(z.string()),
  /** Only while this site is cut off from the log: when it was last in step, in UTC. */
  cutOffSince: z.string().optional(),
  /** Only if people can sign in through their company. */
  company: z.object({ name: z.string().optional() }).optional(),
});
export type SitesView = z.infer<typeof sitesView>;

export const signedOutView = z.object({ status: z.literal('signed-out') });
export type SignedOutView = z.infer<typeof signedOutView>;
