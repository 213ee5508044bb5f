const HOUR = 3_600_000;
const TODAY = new Date().setUTCHours(0, 0, 0, 0);

/** A UTC time, some days from today and some hours into that day. */
export function at(days: number, hour: number): string {
  return new Date(TODAY + Math.round((24 * days + hour) * HOUR)).toISOString();
}

/** Some whole minutes from now. */
export const inMinutes = (minutes: number): string =>
  new Date((Math.floor(Date.now() / 60_000) + minutes) * 60_000).toISOString();

export const between = (from: number, to: number) => ({ start: inMinutes(from), end: inMinutes(to) });

/** A period for a request. The default day stays in the future even if midnight passes. */
export function hours(from: number, to: number, days = 7): { start: string; end: string } {
  return { start: at(days, from), end: at(days, to) };
}
