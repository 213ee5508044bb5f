import { z } from 'zod';
import { WEEKDAYS } from '../defaults.js';
import { id } from '../text.js';
import { sheetFormat } from './exports.js';
import { pageQuery, time, type List } from './fields.js';

export const MAX_ANALYSED_DAYS = 1830;

export const analyticsQuery = z.strictObject({
  hotelId: id.optional().meta({ description: 'Without it, every hotel that one may audit.' }),
  from: time,
  to: time,
});
export type AnalyticsQuery = z.infer<typeof analyticsQuery>;

export const utilisationQuery = analyticsQuery.extend(pageQuery.shape);
export type UtilisationQuery = z.infer<typeof utilisationQuery>;

const count = (description: string): z.ZodNumber => z.number().meta({ description });

/** Sums, so that any of them can be added up. Minutes are elapsed ones, within the period and without buffers. */
const figures = z.object({
  bookedMinutes: count('Of its own bookings that are confirmed or held, and of no-shows until their release.'),
  openMinutes: count("By today's opening hours and closures."),
  usedMinutes: count('Of those, the ones in which it, or a hall around it, was booked.'),
  bookings: count('Those that start in the period and are confirmed, held, no-shows or cancelled.'),
  noShows: z.number(),
  cancellations: z.number(),
  attendees: count('The head counts of the confirmed ones that give one.'),
  seats: count('What their rooms seat, in their layouts.'),
  leadCount: count('The bookings that were first asked for a start in the period, other than by import or afterwards.'),
  leadMinutes: count('From each of those requests to that start.'),
  turnedAway: count('The dates in the period that were refused because the room was taken.'),
});
export type Figures = z.infer<typeof figures>;
export const FIGURES = figures.keyof().options;

const named = { id, name: z.string() };

export const roomFigures = z.object({ roomId: id, name: z.string(), hotelId: id, typeId: id, ...figures.shape });
export type RoomFigures = z.infer<typeof roomFigures>;

export const analytics = z.object({
  total: figures.meta({
    description: "Like a hotel's, it leaves out desks, and counts a hall's time in its sections.",
  }),
  hotels: z.array(figures.extend(named)),
  types: z.array(figures.extend(named)),
  rooms: z.array(roomFigures),
  hours: z
    .array(z.object({ weekday: z.enum(WEEKDAYS), hour: z.int(), bookedMinutes: z.number(), roomMinutes: z.number() }))
    .meta({ description: "By each hotel's clocks. `roomMinutes` is all the time of the rooms, open or not." }),
  leadTimes: z.array(z.object({ fromHours: z.int(), bookings: z.int() })),
  turnedAway: z
    .array(z.object({ fromSeats: z.int(), hour: z.int(), refusals: z.int() }))
    .meta({ description: 'By the size of the room, and the hour of the start, that were asked for.' }),
});
export type Analytics = z.infer<typeof analytics>;

export const analyticsExportQuery = analyticsQuery.extend({
  table: z.enum(['hotels', 'types', 'rooms', 'hours', 'leadTimes', 'turnedAway']).default('rooms'),
  ...sheetFormat.shape,
});
export type AnalyticsExportQuery = z.infer<typeof analyticsExportQuery>;

export interface AnalyticsRoutes {
  'GET /analytics': { query: AnalyticsQuery; answer: Analytics };
  'GET /analytics/utilisation': List<UtilisationQuery, RoomFigures>;
}
