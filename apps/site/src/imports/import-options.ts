import { id, type Hotel, type ImportQuery, type Instant } from '@roomlog/contracts';
import { TABLE_FIELDS, type TableOptions } from '@roomlog/sheets';
import { z } from 'zod';
import { invalid } from '../http/problem.js';
import { parseOptionalTime } from '../time/hotel-time.js';

export interface ImportOptions extends TableOptions {
  readonly hotel: Hotel;
  readonly dryRun: boolean;
  readonly createRooms: boolean;
  readonly skipsTentative: boolean;
  readonly listsAccepted: boolean;
  /** Of the rows that name none. */
  readonly roomId?: string;
  /** By their names in the file. Null leaves a room's rows out. */
  readonly rooms: ReadonlyMap<string, string | null>;
  readonly from?: Instant;
  readonly horizon?: Instant;
}

const MAPPING = z.partialRecord(z.enum(TABLE_FIELDS), z.string());
const ROOMS = z.record(z.string(), id.nullable());

function objectIn<Value>(text: string, schema: z.ZodType<Value>, field: string, shape: string): Value {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw invalid({ field, message: `must be a JSON object, with ${shape}` });
  }
}

export function optionsOf(query: ImportQuery, hotel: Hotel): ImportOptions {
  const { roomId, dateOrder, encoding, year, sheet, mapping = '{}', rooms = '{}' } = query;
  const zone = hotel.timeZone;
  return {
    hotel,
    zone,
    roomId,
    dateOrder,
    encoding,
    year,
    sheet,
    dryRun: query.dryRun === 'true',
    createRooms: query.createRooms === 'true',
    skipsTentative: query.tentative === 'skip',
    listsAccepted: query.rows !== 'unbooked',
    mapping: objectIn(mapping, MAPPING, 'mapping', `a heading for any of ${TABLE_FIELDS.join(', ')}`),
    rooms: new Map(Object.entries(objectIn(rooms, ROOMS, 'rooms', "a room's id, or null, for each name"))),
    from: parseOptionalTime(query.from, zone, 'from'),
    horizon: parseOptionalTime(query.horizon, zone, 'horizon'),
  };
}
