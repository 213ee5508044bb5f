import { WEEKDAYS, type Breach, type Instant, type Obstacle, type Period, type Standing } from '@roomlog/contracts';
import { MAX_WAITING, wallTimeOf, weekdayOf, wholeIdOf, type RoomRules } from '@roomlog/domain';
import { formatTime } from '../time/hotel-time.js';

const WHO: Record<Standing, string> = { member: 'members', desk: 'staff', manager: 'managers' };

const STAYS = {
  'do-not-move': 'It is marked as not to be moved.',
  'has-begun': 'It has begun.',
  'as-important': 'It is at least as important as the new meeting.',
};

function duration(minutes: number): string {
  const [size, unit] =
    minutes > 0 && minutes % 1440 === 0
      ? [1440, 'day']
      : minutes > 0 && minutes % 60 === 0
        ? [60, 'hour']
        : [1, 'minute'];
  return new Intl.NumberFormat('en', { style: 'unit', unit, unitDisplay: 'long' }).format(minutes / size);
}

function hoursOn({ start }: Period, { policy: { openingHours }, zone }: RoomRules): string {
  const weekday = WEEKDAYS[weekdayOf(wallTimeOf(start, zone))];
  const openings =
    openingHours === 'always' ? [] : openingHours.filter(({ days }) => days.some((day) => day === weekday));
  const hours = openings.map(({ from, to }) => `${from}–${to}`).toSorted();
  return hours.length > 0
    ? `On that day the room is open ${hours.join(' and ')}.`
    : 'The room does not open on that day.';
}

export const timeIn = (rules: RoomRules | undefined, instant: Instant): string =>
  formatTime(instant, rules?.zone ?? 'UTC')
    .slice(0, 16)
    .replace('T', ' ');

/** Whole days go by the first and the last of them, as the midnight after would read as one more. */
function spanIn(rules: RoomRules | undefined, { start, end }: Period): string {
  const [from, to] = [timeIn(rules, start), timeIn(rules, end)];
  const dayOf = (instant: Instant): string => timeIn(rules, instant).slice(0, 10);
  if (dayOf(start - 1) === dayOf(start) || dayOf(end - 1) === dayOf(end)) return `from ${from} to ${to}`;
  return dayOf(start) === dayOf(end - 1) ? `on ${dayOf(start)}` : `from ${dayOf(start)} to ${dayOf(end - 1)}`;
}

export function wordsForObstacle(obstacle: Obstacle, rules?: RoomRules): [status: number, detail: string] {
  const { breach, bookingId = '' } = obstacle;
  if (breach.reason === 'room-taken' && wholeIdOf(breach.winner.bookingId) === wholeIdOf(bookingId))
    return [409, 'Another of its own parts needs this room then, or too soon before or after.'];
  return wordsFor(breach, rules, obstacle);
}

/** Names the rule, and what would pass. A new reason does not compile until it is here. */
export function wordsFor(breach: Breach, rules?: RoomRules, asked?: Period): [status: number, detail: string] {
  const time = (instant: Instant): string => timeIn(rules, instant);
  switch (breach.reason) {
    case 'room-taken': {
      const buffered = asked && (breach.winner.end <= asked.start || breach.winner.start >= asked.end);
      return [
        409,
        buffered
          ? 'That leaves too little time for set-up and tear-down beside another booking.'
          : 'Another booking has this room for part of that time.',
      ];
    }
    case 'empty-period':
      return [422, 'The end must be after the start.'];
    case 'too-long':
      return [422, 'A booking can last a year, or 366 days, at most.'];
    case 'in-the-past':
      return [
        422,
        'That time has passed. Only a manager or an admin can record or change the past, one booking at a time.',
      ];
    case 'time-does-not-exist':
      return [422, 'The clocks skip that time on this date.'];
    case 'retired':
      return [422, `The ${breach.subject.replace('-', ' ')} "${breach.id}" is retired.`];
    case 'layout-not-offered':
      return [
        422,
        breach.offered.length > 0
          ? `This room's layouts are: ${breach.offered.join(', ')}.`
          : 'This room has no layouts. Book it without one.',
      ];
    case 'too-many-people':
      return [422, `Set up like this, the room seats ${breach.capacity} at most.`];
    case 'not-allowed-to-book':
      return [422, `Only ${WHO[breach.bookableBy]} may book this room. Ask one of them.`];
    case 'too-short':
      return [422, `A booking of this room lasts at least ${duration(breach.minutes)}.`];
    case 'longer-than-allowed':
      return [422, `A booking of this room lasts at most ${duration(breach.minutes)}.`];
    case 'too-little-notice':
      return [
        422,
        `This room needs notice of ${duration(breach.minutes)}, so the start must be after ${time(breach.earliest)}.`,
      ];
    case 'too-far-ahead':
      return [422, `That is too far ahead. For now, a booking of this room must start before ${time(breach.before)}.`];
    case 'closed':
      return [422, `The room is closed ${spanIn(rules, breach)}: ${breach.name}.`];
    case 'outside-opening-hours':
      return [422, `That is outside the opening hours.${rules && asked ? ` ${hoursOn(asked, rules)}` : ''}`];
    case 'too-late-to-cancel':
      return [
        422,
        `This room can be given up until ${duration(breach.minutes)} before the start. After that, ask a manager.`,
      ];
    case 'needs-approval':
      return [422, 'This room needs approval. Ask a manager to change the booking, or request the new time as well.'];
    case 'hold-in-the-past':
      return [422, 'A hold must last until a time that is still to come.'];
    case 'hold-too-long':
      return [
        422,
        `In this room a member's hold must be decided by ${time(breach.latest)}. After that, book it outright.`,
      ];
    case 'offer-is-fixed':
      return [422, 'Only staff can change how long an offer from the waitlist lasts.'];
    case 'too-early':
      return [422, `That is possible from ${time(breach.from)}.`];
    case 'hold-expired':
      return [409, 'This hold has expired. Book the room again, if it is free.'];
    case 'waitlist-full':
      return [409, `This room's waitlist is full, at ${MAX_WAITING} entries.`];
    case 'booking-cancelled':
      return [409, 'This booking is cancelled. Restore it first.'];
    case 'wrong-status':
      return [409, `That cannot be done to a booking whose status is "${breach.status}".`];
    case 'daily-limit':
      return [
        422,
        `A member may have ${breach.count} ${breach.count === 1 ? 'booking' : 'bookings'} a day at this hotel. Choose another day, or cancel one.`,
      ];
    case 'weekly-limit':
      return [
        422,
        `A member may book ${duration(breach.minutes)} a week at this hotel, and that week has ${duration(breach.left)} left.`,
      ];
    case 'equipment-short': {
      const item = rules?.stock.find(({ id }) => id === breach.id);
      if (!item) return [422, `This hotel has no equipment "${breach.id}".`];
      return [409, `Not enough of "${item.name}" is free at that time: ${breach.free} of ${item.count}.`];
    }
    case 'must-stay':
      return [409, STAYS[breach.because]];
    case 'other-hotel':
      return [422, 'A booking can move only within its hotel.'];
    case 'same-room':
      return [422, 'That is the room that it already has.'];
    case 'not-a-half-day': {
      const [from, noon, to] = [breach.from, breach.noon, breach.to].map((each) => time(each).slice(11));
      const halves = noon === from || noon === to ? '' : `, or for the half before or after ${noon}`;
      return [422, `A desk is booked for the day, from ${from} to ${to}${halves}.`];
    }
    case 'other-kind':
      return [422, 'A booking cannot move between a desk and a room.'];
    case 'desk-in-event':
      return [422, 'A desk is booked by itself, and not as part of an event.'];
    case 'desk-assigned':
      return [409, "This desk is somebody's own, and is not booked."];
    case 'has-a-desk':
      return [409, 'This person already has a desk at this hotel then. One person has one at a time.'];
    case 'not-a-no-show':
      return [409, 'This booking is checked in, or need not be.'];
  }
}
