import { parse } from 'csv-parse/sync';
import readXlsxFile from 'read-excel-file/universal';
import type { Agent } from '../system/site-handle.js';

export async function exported(agent: Agent, path: string, query: object = {}): Promise<Buffer> {
  return (await agent.get(path).query(query).responseType('blob').expect(200)).body;
}

/** Each row by its headings. */
export const recordsIn = (csv: Buffer, delimiter = ',') =>
  parse<Record<string, string>>(csv, { bom: true, columns: true, delimiter });

/** The same, of a workbook's first sheet. */
export async function rowsIn(workbook: Buffer): Promise<Record<string, unknown>[]> {
  const [sheet] = await readXlsxFile(new Uint8Array(workbook).buffer);
  const [headings = [], ...rows] = sheet?.data ?? [];
  return rows.map((row) => Object.fromEntries(headings.map((heading, index) => [heading, row[index]])));
}
