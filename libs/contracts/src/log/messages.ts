import { z } from 'zod';
import { instant } from '../period.js';
import { id } from '../text.js';
import { COMMAND_FORMAT } from './commands.js';
import { refusal } from './refusals.js';
import { reservationMessages } from './reservations.js';
import { hotelSettings, roomSettings } from './room-settings.js';

/** What one partition tells another. It names the decision that sent it, and is harmless when repeated. */
export const message = z.strictObject({
  from: z.strictObject({ partition: z.int().min(0), decision: z.int().min(1) }),
  to: z.int().min(0),
  body: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('ConfigureHotel'), hotelId: id, ...hotelSettings.shape }),
    /** A retirement must find no booking that ends after `retiredFrom`. A message has no deadline to vouch for its own time. */
    z.strictObject({
      type: z.literal('ConfigureRoom'),
      roomId: id,
      settings: roomSettings,
      retiredFrom: instant.optional(),
    }),
    /** To every partition but the hall's own. */
    z.strictObject({ type: z.literal('ConfigureHall'), roomId: id, settings: roomSettings }),
    z.strictObject({ type: z.literal('Reply'), decision: z.int(), refusal: refusal.optional() }),
    ...reservationMessages,
  ]),
});
export type Message = z.infer<typeof message>;
export type MessageBody = Message['body'];

/** What aggregators produce to `commands`. */
export const messageRecord = z.strictObject({ v: z.literal(COMMAND_FORMAT), message });
export type MessageRecord = z.infer<typeof messageRecord>;
