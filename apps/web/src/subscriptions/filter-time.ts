import { t } from 'i18next';
import {
  addDays,
  formatDay,
  formatDays,
  formatMoment,
  formatPeriod,
  isDay,
  type WallTime,
} from '../time/wall-clock.js';
import type { Span } from './conditions.js';

/** These pages write times by the hotel's clocks, but one that came through the API may have an offset. */
export const offsetOf = (time: string): string => /T.*(Z|[+-]\d\d:\d\d)$/.exec(time)?.[1] ?? '';

export const withOffset = (time: WallTime, offset: string): string => (offset ? `${time}:00${offset}` : time);

export function zoneOf(time: string): string | undefined {
  const offset = offsetOf(time);
  return offset ? t('UTC{{offset}}', { offset: offset === 'Z' ? '' : offset }) : undefined;
}

export function describeTime(time: string): string {
  return [isDay(time) ? formatDay(time) : formatMoment(time), zoneOf(time)].filter(Boolean).join(' ');
}

export const isWholeDays = ({ start, end }: Span): boolean => isDay(start) && isDay(end);

export function describeSpan(span: Span): string {
  const { start, end } = span;
  if (offsetOf(start) !== offsetOf(end)) return `${describeTime(start)} – ${describeTime(end)}`;
  if (isWholeDays(span) && start < end) return formatDays(start, addDays(end, -1));
  return [formatPeriod(span), zoneOf(start)].filter(Boolean).join(' ');
}
