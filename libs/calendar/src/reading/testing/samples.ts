import type { ScheduleItem } from '../../schedule.js';
import { readCalendar, type CalendarOptions } from '../read-calendar.js';

export const at = (text: string): number => Date.parse(`${text}Z`);
export const utc = (instant: number): string => new Date(instant).toISOString().slice(0, 16);

export const OPTIONS = { zone: 'Europe/Berlin', horizon: at('2033-01-01T00:00') };

export const component = (name: string, ...lines: string[]): string =>
  [`BEGIN:${name}`, ...lines, `END:${name}`].join('\r\n');
export const event = (...lines: string[]): string => component('VEVENT', ...lines);
export const calendar = (...parts: string[]): string => `${component('VCALENDAR', 'VERSION:2.0', ...parts)}\r\n`;

/** An hour from 09:00 in Berlin on a Tuesday, which is 07:00 in UTC. */
export const TUESDAY = ['DTSTART;TZID=Europe/Berlin:20310506T090000', 'DURATION:PT1H'];

export function read(text: string, options?: Partial<CalendarOptions>): ScheduleItem[] {
  return [...readCalendar(Buffer.from(text), { ...OPTIONS, ...options })];
}

export function readOne(...lines: string[]): ScheduleItem {
  const [item, ...others] = read(calendar(event(...lines)));
  if (!item || others.length > 0) throw new Error('One VEVENT must give one item');
  return item;
}

export const starts = (item?: ScheduleItem): string[] => item?.sittings.map(({ start }) => utc(start)) ?? [];
export const periods = (item?: ScheduleItem): string[] =>
  item?.sittings.map(({ start, end }) => `${utc(start)} ${utc(end)}`) ?? [];
