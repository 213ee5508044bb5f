import type { ImportQuery } from '@roomlog/contracts';
import type { SiteFlags } from '../site-flags.js';

type AsInTheQuery = 'tentative' | 'from' | 'horizon' | 'dateOrder' | 'encoding' | 'year' | 'sheet' | 'rows';

export interface ImportFlags extends SiteFlags, Pick<ImportQuery, AsInTheQuery> {
  readonly hotel: string;
  readonly dryRun?: boolean;
  readonly createRooms?: boolean;
  readonly room?: string;
  readonly mapRoom?: Readonly<Record<string, string>>;
  readonly column?: Readonly<Record<string, string>>;
  readonly report?: string;
}

export function queryOf(flags: ImportFlags): URLSearchParams {
  const { tentative, from, horizon, dateOrder, encoding, year, sheet, mapRoom, column } = flags;
  const query: ImportQuery = {
    hotelId: flags.hotel,
    dryRun: flags.dryRun ? 'true' : undefined,
    createRooms: flags.createRooms ? 'true' : undefined,
    roomId: flags.room,
    rooms: mapRoom && JSON.stringify(mapRoom, (_, id: unknown) => id || null),
    mapping: column && JSON.stringify(column),
    rows: flags.report ? flags.rows : 'unbooked',
    tentative,
    from,
    horizon,
    dateOrder,
    encoding,
    year,
    sheet,
  };
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
}

const FLAGS: Partial<Record<string, string>> = {
  mapping: '--column',
  rooms: '--map-room',
  roomId: '--room',
  createRooms: '--create-rooms',
  dateOrder: '--date-order',
  encoding: '--encoding',
  year: '--year',
  sheet: '--sheet',
  from: '--from',
  horizon: '--horizon',
};

/** A site's sentence, with its options called by their flags, and with nothing that could steer a terminal. */
export function forTheTerminal(detail: string): string {
  return detail
    .replaceAll(/(?<=\b(?:[Ss]et|or) )\w+(?= to\b|, or\b)/g, (option) => FLAGS[option] ?? option)
    .replaceAll(/\p{Control}/gu, ' ');
}
