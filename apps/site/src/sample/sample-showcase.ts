import type { Temporal } from 'temporal-polyfill';
import { expandRule } from '../series/recurrence.js';
import type { SampleBooking } from './sample-bookings.js';
import { EVENT_PARTS } from './sample-event.js';
import { isOfHall } from './sample-hall.js';
import { hourOn } from './sample-time.js';

interface Scene extends Pick<
  SampleBooking['request'],
  'roomId' | 'layout' | 'attendees' | 'waitlist' | 'paid' | 'equipment'
> {
  /** From today. Never today itself, so that it lies ahead at any hour. */
  day: number;
  hours: [from: number, to: number];
  title: string;
  customer: string;
  note?: string;
  weeks?: number;
  heldForDays?: number;
}

export const SHOWCASE_HOTEL = 'berlin';

/** In the order of asking. */
const SCENES: Scene[] = [
  {
    roomId: 'berlin-oak',
    day: 6,
    hours: [15, 23],
    title: 'Anniversary gala',
    customer: 'Harrowmere Bank',
    note: 'A returning customer. They need the stage for a band.',
    layout: 'banquet',
    attendees: 140,
    paid: true,
  },
  {
    roomId: 'berlin-oak',
    day: 6,
    hours: [10, 17],
    title: 'Developer summit',
    customer: 'Quillon Robotics',
    note: 'They could also come a week later.',
    layout: 'theatre',
    attendees: 200,
  },
  { roomId: 'berlin-hazel', day: 1, hours: [9, 11], title: 'Weekly review', customer: 'Inkberry Press', weeks: 4 },
  {
    roomId: 'berlin-maple',
    day: 4,
    hours: [9, 17],
    title: 'Partner day',
    customer: 'Glasswing Optics',
    layout: 'classroom',
    attendees: 30,
    equipment: [
      { id: 'projector', count: 2 },
      { id: 'microphone', count: 2 },
    ],
    heldForDays: 3,
  },
  { roomId: 'berlin-linden', day: 2, hours: [9, 13], title: 'Safety course', customer: 'Kettlewick Tools' },
  {
    roomId: 'berlin-linden',
    day: 2,
    hours: [10, 12],
    title: 'Tasting panel',
    customer: 'Copperleaf Foods',
    waitlist: true,
  },
];

/** Whether a day, counted from today, is left to the showcase. */
export function isShowcased(roomId: string, days: number): boolean {
  const scenes: Pick<Scene, 'roomId' | 'day' | 'weeks'>[] = [...SCENES, ...EVENT_PARTS];
  return scenes
    .filter((scene) => scene.roomId === roomId || (isOfHall(scene.roomId) && isOfHall(roomId)))
    .some(({ day, weeks = 1 }) => days >= day && days < day + 7 * weeks && (days - day) % 7 === 0);
}

/** Two requests that compete, a weekly series, a hold with equipment, and an entry on a waitlist. */
export function showcase(now: Temporal.ZonedDateTime): SampleBooking[] {
  return SCENES.map(({ day, hours: [from, to], title, customer, note, weeks, heldForDays, ...fields }) => ({
    request: {
      type: 'BookRoom',
      ...fields,
      start: hourOn(now, day, from),
      end: hourOn(now, day, to),
      ...(note && { withNote: true }),
      ...(heldForDays && { holdUntil: hourOn(now, heldForDays, 17) }),
      ...(weeks && { repeat: expandRule(`FREQ=WEEKLY;COUNT=${weeks}`, hourOn(now, day, from, 'UTC'), now.timeZoneId) }),
    },
    personal: { title, customer: { name: customer }, ...(note && { note }) },
  }));
}
