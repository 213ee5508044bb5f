import type { Analytics, AnalyticsExportQuery, Figures, SheetFormat } from '@roomlog/contracts';
import type { SheetCell } from '@roomlog/sheets';
import { sheetFile, type ExportFile } from '../exports/download.js';

type Columns<Item> = Record<string, (item: Item) => SheetCell>;

/** Whole numbers, as a decimal point is not one in every spreadsheet's language. */
const ratio = (part: number, whole: number): SheetCell => (whole > 0 ? Math.round(part / whole) : undefined);

const FIGURE_COLUMNS: Columns<Figures> = {
  'Booked minutes': ({ bookedMinutes }) => Math.round(bookedMinutes),
  'Open minutes': ({ openMinutes }) => Math.round(openMinutes),
  'Used minutes': ({ usedMinutes }) => Math.round(usedMinutes),
  'Utilisation %': ({ usedMinutes, openMinutes }) => ratio(100 * usedMinutes, openMinutes),
  Bookings: ({ bookings }) => bookings,
  'No-shows': ({ noShows }) => noShows,
  Cancellations: ({ cancellations }) => cancellations,
  Attendees: ({ attendees }) => attendees,
  Seats: ({ seats }) => seats,
  'Seats used %': ({ attendees, seats }) => ratio(100 * attendees, seats),
  'Mean lead minutes': ({ leadMinutes, leadCount }) => ratio(leadMinutes, leadCount),
  'Turned away': ({ turnedAway }) => turnedAway,
};

function fileOf<Item>(name: string, items: readonly Item[], columns: Columns<Item>, format: SheetFormat): ExportFile {
  const sheet = { name, columns: Object.entries(columns).map(([heading, cell]) => ({ heading, width: 18, cell })) };
  return sheetFile(sheet, [items], format);
}

export function analyticsFile(analytics: Analytics, query: AnalyticsExportQuery): ExportFile {
  switch (query.table) {
    case 'hotels':
      return fileOf('Hotels', analytics.hotels, { Hotel: ({ name }) => name, ...FIGURE_COLUMNS }, query);
    case 'types':
      return fileOf('Types', analytics.types, { Type: ({ name }) => name, ...FIGURE_COLUMNS }, query);
    case 'rooms': {
      const nameIn = (all: Analytics['hotels']): Map<string, string> => new Map(all.map(({ id, name }) => [id, name]));
      const [hotels, types] = [nameIn(analytics.hotels), nameIn(analytics.types)];
      const places: Columns<Analytics['rooms'][number]> = {
        Hotel: ({ hotelId }) => hotels.get(hotelId),
        Room: ({ name }) => name,
        Type: ({ typeId }) => types.get(typeId),
      };
      return fileOf('Rooms', analytics.rooms, { ...places, ...FIGURE_COLUMNS }, query);
    }
    case 'hours':
      return fileOf(
        'Hours',
        analytics.hours,
        {
          Weekday: ({ weekday }) => weekday,
          Hour: ({ hour }) => hour,
          'Booked minutes': ({ bookedMinutes }) => Math.round(bookedMinutes),
          'Room minutes': ({ roomMinutes }) => Math.round(roomMinutes),
        },
        query,
      );
    case 'leadTimes':
      return fileOf(
        'Lead times',
        analytics.leadTimes,
        { 'From hours ahead': ({ fromHours }) => fromHours, Bookings: ({ bookings }) => bookings },
        query,
      );
    case 'turnedAway':
      return fileOf(
        'Turned away',
        analytics.turnedAway,
        { 'From seats': ({ fromSeats }) => fromSeats, Hour: ({ hour }) => hour, Refusals: ({ refusals }) => refusals },
        query,
      );
  }
}
