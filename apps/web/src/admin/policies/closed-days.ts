import type { Closure } from '@roomlog/contracts';
import { addDays, clockOf, dayOf, type Day } from '../../time/wall-clock.js';

/** A closure as people think of it: the last day is included, and without a time a day is closed whole. */
export interface ClosedDays {
  name: string;
  firstDay: Day;
  lastDay: Day;
  from: string;
  until: string;
  yearly: boolean;
}

const unlessMidnight = (clock: string): string => (clock === '00:00' ? '' : clock);

export function daysOf({ name, start, end, yearly = false }: Closure): ClosedDays {
  const [from, until] = [unlessMidnight(clockOf(start)), unlessMidnight(clockOf(end))];
  return { name, firstDay: dayOf(start), lastDay: addDays(dayOf(end), until ? 0 : -1), from, until, yearly };
}

export function closureOf({ name, firstDay, lastDay, from, until, yearly }: ClosedDays): Closure {
  return {
    name: name.trim(),
    start: unlessMidnight(from) ? `${firstDay}T${from}` : firstDay,
    end: unlessMidnight(until) ? `${lastDay}T${until}` : addDays(lastDay, 1),
    ...(yearly && { yearly }),
  };
}
