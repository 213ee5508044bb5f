import type { Table, TableOptions } from './table.js';

/** Reads CSV or xlsx, whichever the bytes are. Rejects with an `UnreadableFile` if it cannot, or would have to guess. */
export async function readTable(bytes: Uint8Array, options: TableOptions): Promise<Table> {
  // A start does not pay for the parser, or for the names of months.
  const { tableOf } = await import('./table-of.js');
  return tableOf(bytes, options);
}
