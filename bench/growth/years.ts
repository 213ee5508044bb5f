import type { Instant, Period } from '@roomlog/contracts';
import { DAY, MINUTE } from '@roomlog/domain';
import { DETAILS, HOUR } from '../../apps/cli/src/load/workload.js';
import type { Orders } from '../history/decide-here.js';
import { ROOMS } from '../workload.js';

const IN_A_DAY = 5;
/** At every size, the last 50,000 bookings are still to come. */
export const DAYS_AHEAD = 10;
export const TITLES = ['Board meeting', 'Sales training', 'Interviews', 'Workshop', 'Press call', 'Lunch', 'Review'];
const BOOKINGS_OF_A_CUSTOMER = 10;

/** Five bookings a day in each room. A longer history reaches further back, and its days are no fuller. */
export interface Years {
  readonly bookings: number;
  /** When the day after its making begins. */
  readonly tomorrow: Instant;
}

export const daysIn = ({ bookings }: Years): number => Math.floor(bookings / ROOMS.length / IN_A_DAY);
export const customersIn = ({ bookings }: Years): number => Math.floor(bookings / BOOKINGS_OF_A_CUSTOMER);

export const scatter = (index: number): number => Math.imul(index + 1, 0x9e3779b1) >>> 8;

/** No two are alike, and none begins another. */
export const surnameOf = (customer: number): string =>
  `K${String(customer)
    .padStart(7, '0')
    .replace(/\d/g, (digit) => 'aeioulmnrs'.charAt(Number(digit)))}`;

function periodOf({ bookings, tomorrow }: Years, round: number, scattered: number): Period {
  const slot = round - Math.ceil(bookings / ROOMS.length) + DAYS_AHEAD * IN_A_DAY;
  const day = Math.floor(slot / IN_A_DAY);
  const start = tomorrow + day * DAY + (8 + 2 * (slot - day * IN_A_DAY)) * HOUR + (scattered % 3) * 15 * MINUTE;
  return { start, end: start + (2 + (scattered % 5)) * 15 * MINUTE };
}

export function ordersOf(years: Years, rooms: readonly string[]): Orders {
  const places = rooms.map((room) => ROOMS.findIndex(({ id }) => id === room));
  let sent = 0;
  return {
    count: rooms.length * Math.ceil(years.bookings / ROOMS.length),
    next() {
      const [nth, round] = [sent % rooms.length, Math.floor(sent++ / rooms.length)];
      const [roomId, index] = [rooms[nth] ?? '', round * ROOMS.length + (places[nth] ?? 0)];
      const scattered = scatter(index);
      const attendees = scattered % 2 === 0 ? 2 + (scattered % 11) : undefined;
      const name = `Alex ${surnameOf(Math.floor(index / BOOKINGS_OF_A_CUSTOMER))}`;
      return {
        key: roomId,
        request: { type: 'BookRoom', roomId, ...periodOf(years, round, scattered), attendees, mayBackdate: true },
        personal: { title: TITLES[scattered % TITLES.length], customer: { ...DETAILS.customer, name } },
      };
    },
    saw({ outcome }) {
      if (outcome.status !== 'accepted') throw new Error(`a request was refused: ${JSON.stringify(outcome)}`);
    },
  };
}
