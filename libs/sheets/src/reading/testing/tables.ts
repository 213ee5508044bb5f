import type { ScheduleItem } from '@roomlog/calendar';
import { strToU8, zipSync } from 'fflate';
import { readTable } from '../read-table.js';
import type { TableOptions } from '../table.js';

type File = string | Uint8Array;

export const open = (file: File, options: Partial<TableOptions> = {}): ReturnType<typeof readTable> =>
  readTable(typeof file === 'string' ? Buffer.from(file) : file, { zone: 'Europe/Berlin', ...options });

export const itemsIn = async (file: File, options?: Partial<TableOptions>): Promise<ScheduleItem[]> => [
  ...(await open(file, options)).items,
];

const utc = (instant: number): string => new Date(instant).toISOString().replace(':00.000', '');

/** A line for each row: its room, its times in UTC and its title, or its flaw. */
export async function linesIn(file: File, options?: Partial<TableOptions>): Promise<string[]> {
  return (await itemsIn(file, options)).map(({ sittings: [sitting], flaw }) =>
    sitting
      ? `${sitting.room} ${utc(sitting.start)} ${utc(sitting.end)} ${sitting.title}`
      : `${flaw?.code}: ${flaw?.detail}`,
  );
}

/** A number is a cell in a date format. */
type SheetRows = readonly (readonly (string | number)[])[];

function sheetData(rows: SheetRows): string {
  const cellOf = (value: string | number, place: string): string =>
    typeof value === 'number'
      ? `<c r="${place}" s="1"><v>${value}</v></c>`
      : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const rowOf = (cells: SheetRows[number], row: number): string =>
    `<row r="${row}">${cells.map((value, at) => cellOf(value, String.fromCodePoint(65 + at) + row)).join('')}</row>`;
  return rows.map((cells, index) => rowOf(cells, index + 1)).join('');
}

/** The least that makes an xlsx file. A sheet is its rows, or their XML. */
export function workbook(sheets: Record<string, SheetRows | string>, date1904 = '0'): Uint8Array {
  const each = (tag: (name: string, id: number) => string): string => Object.keys(sheets).map(tag).join('');
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${type}"><workbookPr date1904="${date1904}"/><sheets>${each(
      (name, id) => `<sheet name="${name}" sheetId="${id + 1}" r:id="r${id}"/>`,
    )}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each(
      (_, id) => `<Relationship Id="r${id}" Type="${type}/worksheet" Target="worksheets/${id}.xml"/>`,
    )}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      Object.values(sheets).map((rows, id) => [
        `xl/worksheets/${id}.xml`,
        `<worksheet><sheetData>${typeof rows === 'string' ? rows : sheetData(rows)}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
