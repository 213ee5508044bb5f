import { z } from 'zod';
import { room, timeZone } from '../directory.js';
import { instant } from '../period.js';
import { policy } from '../policy.js';
import { id } from '../text.js';
import { personal } from './personal.js';
import { refusal } from './refusals.js';
import { request } from './requests.js';

export const COMMAND_FORMAT = 1;
export const MAX_COMMAND_BYTES = 64 * 1024;

/** A command as its decision repeats it: without `personal`. */
export const command = z.strictObject({
  id,
  /** Remember the id for seven days, rather than until the deadline. */
  remember: z.boolean().optional(),
  deadline: instant,
  actor: id,
  site: id,
  request,
});
export type Command = z.infer<typeof command>;

/** What sites and other programs produce to `commands`. */
export const commandRecord = command.extend({ v: z.literal(COMMAND_FORMAT), personal: personal.optional() });
export type CommandRecord = z.infer<typeof commandRecord>;

export const roomSettings = room.pick({
  hotelId: true,
  capacity: true,
  retired: true,
  setupMinutes: true,
  teardownMinutes: true,
  layouts: true,
  policy: true,
});
export type RoomSettings = z.infer<typeof roomSettings>;

/** What one partition tells another. It names the decision that sent it, and is harmless when repeated. */
export const message = z.strictObject({
  from: z.strictObject({ partition: z.int().min(0), decision: z.int().min(1) }),
  to: z.int().min(0),
  body: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('ConfigureHotel'), hotelId: id, timeZone, policy: policy.optional() }),
    /** A retirement must find no booking that ends after `retiredFrom`. A message has no deadline to vouch for its own time. */
    z.strictObject({
      type: z.literal('ConfigureRoom'),
      roomId: id,
      settings: roomSettings,
      retiredFrom: instant.optional(),
    }),
    z.strictObject({ type: z.literal('Reply'), decision: z.int(), refusal: refusal.optional() }),
  ]),
});
export type Message = z.infer<typeof message>;
export type MessageBody = Message['body'];

/** What aggregators produce to `commands`. */
export const messageRecord = z.strictObject({ v: z.literal(COMMAND_FORMAT), message });
export type MessageRecord = z.infer<typeof messageRecord>;
