import { z } from 'zod';
import { title } from '../booking.js';
import { amenities } from '../directory.js';
import { equipment } from '../equipment.js';
import { MAX_PARTS } from '../gathering.js';
import { capacity, layoutName } from '../layouts.js';
import { id, line } from '../text.js';
import { time } from './fields.js';

const slot = z.strictObject({ start: time, end: time });
const slots = z.array(slot).min(1).max(200);

const session = z.strictObject({
  title,
  size: capacity.optional(),
  layout: layoutName.optional(),
  amenities: amenities.optional(),
  equipment: equipment.optional(),
  /** A fixed time. Without one it takes one of its `slots`, or of the conference's. */
  ...slot.partial().shape,
  slots: slots.optional(),
  /** Speakers or audiences. Sessions that share one never coincide. */
  people: z.array(line(200)).max(20).optional(),
});

export const conference = z.strictObject({
  hotelId: id,
  /** Without them, any room of the hotel. */
  roomIds: z.array(id).min(1).max(1000).optional(),
  slots: slots.optional(),
  sessions: z.array(session).min(1).max(MAX_PARTS),
  /** Pairs of sessions that must not coincide, by their place in the list, from 0. */
  apart: z
    .array(z.tuple([z.int().min(0), z.int().min(0)]))
    .max(20_000)
    .optional(),
});
export type Conference = z.infer<typeof conference>;

/** It holds nothing. To book it, send its `parts` as those of an event. */
export const allocation = z.object({
  /** In the order of the sessions, and without those that are unplaced. */
  parts: z.array(
    z.object({
      roomId: id,
      start: time,
      end: time,
      title: z.string(),
      layout: layoutName.optional(),
      attendees: z.int().optional(),
      equipment: equipment.optional(),
    }),
  ),
  unplaced: z.array(z.object({ session: z.int(), title: z.string(), code: z.string(), detail: z.string() })),
  roomsUsed: z.int(),
});
export type Allocation = z.infer<typeof allocation>;
