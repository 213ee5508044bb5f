import { z } from 'zod';
import { id } from '../text.js';
import { bookingView } from './booking-views.js';
import { pageQuery, roomIds, time } from './fields.js';
import { blockedDate } from './problems.js';

/** A booking to come that today's closures, opening hours, seats or buffers would refuse. It stands until someone acts. */
export const conflict = bookingView.extend({ obstacle: blockedDate });
export type Conflict = z.infer<typeof conflict>;

/** `items` holds the earliest of the `count`. */
export const touched = z.object({ count: z.int(), items: z.array(conflict) });
export type Touched = z.infer<typeof touched>;

export const hotelPageQuery = pageQuery.extend({ hotelId: id, roomId: id.optional() });
export type HotelPageQuery = z.infer<typeof hotelPageQuery>;

export const closedTimesQuery = z.strictObject({ roomIds, from: time, to: time });
export type ClosedTimesQuery = z.infer<typeof closedTimesQuery>;

/** A closure has a name. Time outside the opening hours has none. */
export const closedTime = z.object({ roomId: id, start: time, end: time, name: z.string().optional() });
export type ClosedTime = z.infer<typeof closedTime>;
