/**
 * Words the times of views. Those carry the hotel's offset, so their digits are what its clocks show, and no zone is
 * needed to read them.
 */
const dayFormat = (length: 'long' | 'short'): ((time: string) => string) => {
  let format: Intl.DateTimeFormat | undefined;
  return (time) => {
    format ??= new Intl.DateTimeFormat('en-GB', {
      weekday: length,
      day: 'numeric',
      month: length,
      year: 'numeric',
      timeZone: 'UTC',
    });
    return format.format(new Date(time.slice(0, 10))).replace(',', '');
  };
};

const longDay = dayFormat('long');
export const shortDay = dayFormat('short');

const clockOf = (time: string): string => time.slice(11, 16);

export function spokenTime(time: string, day = longDay): string {
  return `${day(time)}, ${clockOf(time)}`;
}

export function spokenPeriod({ start, end }: { start: string; end: string }, day = longDay): string {
  const oneDay = start.slice(0, 10) === end.slice(0, 10);
  return spokenTime(start, day) + (oneDay ? `–${clockOf(end)}` : ` to ${spokenTime(end, day)}`);
}

export function spokenMinutes(minutes: number): string {
  const [size, unit] = minutes % 1440 === 0 ? [1440, 'day'] : minutes % 60 === 0 ? [60, 'hour'] : [1, 'minute'];
  return `${minutes / size} ${unit}${minutes === size ? '' : 's'}`;
}
