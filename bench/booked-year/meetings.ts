import { WEEKDAYS, type Opening, type Period } from '@roomlog/contracts';
import { DAY, instantNear, MINUTE } from '@roomlog/domain';
import { HOUR } from '../../apps/cli/src/load/workload.js';
import { MEASURED_YEAR, ROOMS, TIME_ZONE } from '../workload.js';

const newYear = (year: number): number => instantNear(Date.UTC(year, 0), TIME_ZONE);
export const YEAR: Period = { start: newYear(MEASURED_YEAR), end: newYear(MEASURED_YEAR + 1) };

export const OPENING_HOURS: Opening[] = [{ days: [...WEEKDAYS], from: '08:00', to: '18:00' }];

/** A day has five slots of two hours, and a meeting lies within one. The stride visits each once, out of order. */
const SLOTS_IN_A_DAY = 5;
const SLOTS = 365 * SLOTS_IN_A_DAY;
const STRIDE = 1129;

export interface Meeting extends Period {
  readonly roomId: string;
  readonly attendees: number | undefined;
  readonly isCancelled: boolean;
}

/** The same on every run. They go round the rooms, and none of the first 1,825,000 clashes with another. */
export function meetingAt(index: number): Meeting {
  const [place, round] = [index % ROOMS.length, Math.floor(index / ROOMS.length)];
  const slot = (round * STRIDE + place * 31) % SLOTS;
  const day = YEAR.start + Math.floor(slot / SLOTS_IN_A_DAY) * DAY;
  const scattered = Math.imul(index + 1, 0x9e3779b1) >>> 8;
  const start = day + (8 + 2 * (slot % SLOTS_IN_A_DAY)) * HOUR + (scattered % 3) * 15 * MINUTE;
  return {
    roomId: ROOMS[place]?.id ?? '',
    start,
    end: start + (2 + (scattered % 5)) * 15 * MINUTE,
    attendees: scattered % 2 === 0 ? 2 + (scattered % 11) : undefined,
    isCancelled: scattered % 19 === 0,
  };
}
