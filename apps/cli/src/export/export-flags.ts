import { extname } from 'node:path';
import { UsageError } from '../flags.js';
import type { SiteFlags } from '../site-flags.js';

export const FORMATS = ['csv', 'xlsx', 'ics', 'jsonl'];

/** Each flag, with its name in a query and its help. */
export const FILTERS = {
  hotel: ['--hotel <id>', 'hotelId', 'a hotel; by default, all that the user sees'],
  room: ['--room <ids>', 'roomIds', 'rooms, with commas between them'],
  type: ['--type <id>', 'typeId', 'a room type'],
  from: ['--from <time>', 'from', "such as 2031-05-06 or 2031-05-06T09:00, in the hotel's time"],
  to: ['--to <time>', 'to', 'up to that moment: a date means the midnight before it'],
  status: ['--status <statuses>', 'status', 'with commas between them, such as requested, or all; live by default'],
  search: ['--search <words>', 'q', 'words of a title, a note or a customer'],
  bookedBy: ['--booked-by <user>', 'bookedBy', 'a user id, or me'],
  series: ['--series <id>', 'seriesId', 'the dates of a series'],
  event: ['--event <id>', 'eventId', 'the parts of an event'],
  asOf: ['--as-of <time>', 'asOf', 'the bookings as they stood then'],
  order: ['--order <order>', 'order', 'asc or desc, by start'],
  capacity: ['--capacity <seats>', 'capacity', 'of free rooms: the fewest seats that will do'],
  layout: ['--layout <layout>', 'layout', 'of free rooms: the seating'],
  amenities: ['--amenities <names>', 'amenities', 'of free rooms, with commas between them'],
} as const;

type Filter = keyof typeof FILTERS;

interface List {
  readonly path: string;
  readonly filters: readonly Filter[];
  /** Where this list's query has another name for a filter. */
  readonly names?: Partial<Record<Filter, string>>;
}

export const LISTS = {
  bookings: {
    path: '/exports/bookings',
    filters: [
      'hotel',
      'room',
      'type',
      'from',
      'to',
      'status',
      'search',
      'bookedBy',
      'series',
      'event',
      'asOf',
      'order',
    ],
  },
  rooms: { path: '/exports/rooms', filters: ['hotel', 'type'] },
  'free-rooms': {
    path: '/exports/free-rooms',
    filters: ['hotel', 'type', 'from', 'to', 'capacity', 'layout', 'amenities'],
    names: { from: 'start', to: 'end' },
  },
  users: { path: '/exports/users', filters: [] },
  audit: { path: '/audit/export', filters: ['hotel', 'room', 'from', 'to'], names: { room: 'roomId' } },
} satisfies Record<string, List>;

export type ListName = keyof typeof LISTS;

export interface ExportFlags extends SiteFlags, Partial<Record<Filter, string>> {
  readonly format?: string;
  readonly separator?: string;
  readonly output?: string;
}

export function formatOf({ format, output = '' }: ExportFlags): string {
  const ending = extname(output).slice(1).toLowerCase();
  return format ?? (FORMATS.includes(ending) ? ending : 'csv');
}

export function pathOf(name: ListName, flags: ExportFlags): string {
  const list: List = LISTS[name];
  if (name === 'free-rooms' && !(flags.from && flags.to)) throw new UsageError('free-rooms needs --from and --to');
  const query = new URLSearchParams({ format: formatOf(flags) });
  if (flags.separator) query.set('separator', flags.separator);
  for (const filter of Object.keys(FILTERS) as Filter[]) {
    const [[written, usualName], value] = [FILTERS[filter], flags[filter]];
    if (value === undefined) continue;
    if (!list.filters.includes(filter)) throw new UsageError(`${name} cannot be filtered by ${written.split(' ')[0]}`);
    query.set(list.names?.[filter] ?? usualName, value);
  }
  return `${list.path}?${query.toString()}`;
}
