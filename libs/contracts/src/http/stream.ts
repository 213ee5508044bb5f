import { z } from 'zod';
import { filter } from '../filter.js';
import { id } from '../text.js';
import { noticeType } from './booking-views.js';
import { excessIn } from './json-shape.js';
import { notificationView } from './subscriptions.js';

/** As many usual ones fit in the 8 KB that proxies allow a request line. */
export const MAX_STREAM_FILTERS = 50;
export const MAX_RECEIVED_ITEMS = 20;

const json = z.string().transform((text, context): unknown => {
  try {
    const value: unknown = JSON.parse(text);
    const message = excessIn(value);
    if (!message) return value;
    context.addIssue({ code: 'custom', message });
  } catch {
    context.addIssue({ code: 'custom', message: 'must be JSON, such as {"type":"booking.cancelled"}' });
  }
  return z.NEVER;
});

const filters = z
  .union([z.string(), z.array(z.string())])
  .transform((given) => [given].flat())
  .pipe(z.array(json.pipe(filter)).max(MAX_STREAM_FILTERS, `can be given at most ${MAX_STREAM_FILTERS} times`));

export const streamQuery = z
  .strictObject({
    hotelId: id,
    roomId: id,
    filter: filters.describe('A filter, as JSON. Of several, any one must match.'),
    public: z.enum(['true', 'false']).describe('Only what a member with no part in the booking sees, and no drafts.'),
    inbox: z.enum(['true', 'false', 'only']).describe("Adds the events of one's inbox, or gives only those."),
  })
  .partial();
export type StreamQuery = z.infer<typeof streamQuery>;

/** The data of `inbox.received`: what has just come, newest first. */
export const inboxReceived = z.object({ items: z.array(notificationView).max(MAX_RECEIVED_ITEMS) });
export type InboxReceived = z.infer<typeof inboxReceived>;

/** The data of each event that `inbox` adds to a stream. */
export interface InboxEvents {
  'inbox.received': InboxReceived;
  'inbox.read': Record<string, never>;
}

/** One server-sent event. */
export const streamEvent = z.object({
  id: z.string().meta({ description: 'For `Last-Event-ID`.' }),
  event: z.enum([...noticeType.options, 'inbox.received', 'inbox.read']),
  data: z.string().meta({ description: 'JSON: a `BookingNotice`, an `InboxReceived`, or for `inbox.read` `{}`.' }),
});
