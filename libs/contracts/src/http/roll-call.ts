import { z } from 'zod';
import { id } from '../text.js';
import { bookingView } from './booking-views.js';
import { time } from './fields.js';
import { visitView } from './visits.js';

export const rollCallQuery = z.strictObject({ hotelId: id });
export type RollCallQuery = z.infer<typeof rollCallQuery>;

const place = z.object({ room: z.string(), floor: z.string().optional() });

const occupancy = place.extend({
  ...bookingView.pick({ id: true, start: true, end: true, title: true, attendees: true }).shape,
  name: z.string().nullable().meta({ description: 'Of its customer, or else of its organiser.' }),
  phone: z.string().optional(),
  checkedIn: z.boolean(),
});
export type Occupancy = z.infer<typeof occupancy>;

/** It has no pages, as a list that is cut short could leave someone behind. */
export const rollCallView = z.object({
  at: time,
  visitors: z.array(visitView.extend(place.partial().shape)).meta({ description: 'All who are signed in.' }),
  desks: z.array(occupancy).meta({ description: 'Those that are booked for now.' }),
  ownDesks: z.array(place.extend({ id, name: z.string() })).meta({ description: 'Those that are assigned.' }),
  meetings: z.array(occupancy).meta({ description: 'Those that are running, or within a quarter of an hour of it.' }),
});
export type RollCallView = z.infer<typeof rollCallView>;

export interface RollCallRoutes {
  'GET /roll-call': { query: RollCallQuery; answer: RollCallView };
}
