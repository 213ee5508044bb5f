import type { BookingRequest, NewRoom, Personal } from '@roomlog/contracts';
import type { Temporal } from 'temporal-polyfill';
import { isWalledOff } from './sample-hall.js';
import { isShowcased } from './sample-showcase.js';
import { hourOn } from './sample-time.js';

export interface SampleBooking {
  readonly request: Extract<BookingRequest, { type: 'BookRoom' }>;
  readonly personal: Personal;
}

/** For each type of room: what it is booked for, and for how many half hours. */
const HABITS: Record<string, { titles: string; halfHours: number[] }> = {
  huddle: { titles: 'Interview, Client call, Contract review, Catch-up, Design review', halfHours: [1, 2, 2, 3] },
  boardroom: {
    titles: 'Board meeting, Budget review, Sales pipeline, Strategy session, Supplier talks',
    halfHours: [2, 4, 4, 6],
  },
  seminar: {
    titles: 'Sales training, First-aid course, Product workshop, Press briefing, Team day',
    halfHours: [6, 8, 14],
  },
  ballroom: {
    titles: 'Annual conference, Product launch, Awards lunch, Trade fair, Wedding reception',
    halfHours: [10, 12, 16],
  },
};

const CUSTOMERS = [
  'Brightwell Freight',
  'Copperleaf Foods',
  'Dunmarrow Legal',
  'Fernhollow Clinics',
  'Glasswing Optics',
  'Harrowmere Bank',
  'Inkberry Press',
  'Juniper Tide Energy',
  'Kettlewick Tools',
  'Lanternfish Games',
  'Mossgate Insurance',
  'Quillon Robotics',
];

const CATERING = [
  'Coffee and pastries on arrival.',
  'Coffee on arrival, and a buffet half way. Two without gluten.',
  'Water and fruit on the tables.',
];

const DAYS_BEFORE = 14;
const DAYS_AFTER = 21;

/** A few weeks around today: busy weekdays, quiet weekends, and fewer bookings further ahead. Today is always busy. */
export function* sampleBookings(room: NewRoom, now: Temporal.ZonedDateTime): Iterable<SampleBooking> {
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(Math.random() * items.length)] as Item;
  const { titles = '', halfHours = [] } = HABITS[room.typeId] ?? {};
  const turnaround = Math.ceil(((room.setupMinutes ?? 0) + (room.teardownMinutes ?? 0)) / 30);
  for (let days = -DAYS_BEFORE; days <= DAYS_AFTER; days++) {
    if (isShowcased(room.id, days) || isWalledOff(room.id, days)) continue;
    const date = now.toPlainDate().add({ days });
    const opening = hourOn(now, days, 8);
    const demand = days === 0 ? 0.45 : (date.dayOfWeek > 5 ? 0.08 : 0.3) * (days > 7 ? 0.5 : 1);
    for (let halfHour = 0; halfHour < 20; halfHour++) {
      const length = pick(halfHours);
      // Whatever the dice say, no floor is idle all of today.
      const due = days === 0 && halfHour === 4;
      if ((Math.random() > demand && !due) || halfHour + length > 22) continue;
      const name = pick(CUSTOMERS);
      const number = String(CUSTOMERS.indexOf(name) + 101);
      // A range of phone numbers that is kept for fiction.
      const customer = { name, phone: `+44 20 7946 0${number}`, idNumber: `SAMPLE-${number}` };
      const [start = 0, end = 0] = [halfHour, halfHour + length].map((half) => opening + half * 30 * 60_000);
      const attendees = Math.ceil(room.capacity * (0.3 + 0.7 * Math.random()));
      const catering = length >= 6 ? pick(CATERING) : undefined;
      const terms = { attendees, private: Math.random() < 0.06, withCatering: catering !== undefined };
      yield {
        // As a manager, who may record the past and needs no approval.
        request: { type: 'BookRoom', roomId: room.id, standing: 'manager', start, end, ...terms },
        personal: { title: pick(titles.split(', ')), customer, catering },
      };
      halfHour += length + turnaround;
    }
  }
}
