import type { Temporal } from 'temporal-polyfill';

/** An hour of the day that is some days from today, as an instant. */
export function hourOn(now: Temporal.ZonedDateTime, days: number, hour: number, zone = now.timeZoneId): number {
  return now.toPlainDate().add({ days }).toPlainDateTime({ hour }).toZonedDateTime(zone).epochMilliseconds;
}
