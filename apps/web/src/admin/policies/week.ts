import { WEEKDAYS, type Opening } from '@roomlog/contracts';

export type Hours = Omit<Opening, 'days'>;
/** The hours of each day, from Monday. */
export type Week = Hours[][];

export function weekOf(openings: Opening[]): Week {
  return WEEKDAYS.map((day) =>
    openings
      .filter(({ days }) => days.includes(day))
      // A time field knows midnight only as 00:00, which as an end means the same.
      .map(({ from, to }) => ({ from, to: to === '24:00' ? '00:00' : to }))
      .toSorted((one, other) => one.from.localeCompare(other.from)),
  );
}

/** Days with the same hours share an opening. */
export function openingsOf(week: Week): Opening[] {
  const openings = new Map<string, Opening>();
  for (const [index, day] of WEEKDAYS.entries()) {
    for (const { from, to } of week[index] ?? []) {
      const days = openings.get(`${from}-${to}`)?.days ?? [];
      openings.set(`${from}-${to}`, { days: [...new Set([...days, day])], from, to });
    }
  }
  return [...openings.values()];
}

/** Open days in a row that have the same hours. */
export function runsIn(week: Week): { first: number; last: number; hours: Hours[] }[] {
  const runs: ReturnType<typeof runsIn> = [];
  for (const [day, hours] of week.entries()) {
    const run = runs.at(-1);
    if (run && JSON.stringify(run.hours) === JSON.stringify(hours)) run.last = day;
    else runs.push({ first: day, last: day, hours });
  }
  return runs.filter(({ hours }) => hours.length > 0);
}
