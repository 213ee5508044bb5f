/** A string is always text. A Date is what a clock on the wall shows, in its UTC fields: spreadsheets know no zones. */
export type SheetCell = string | number | Date | null | undefined;

export interface SheetColumn<Item> {
  readonly heading: string;
  /** In characters. */
  readonly width: number;
  /** For a column of times: the least that a workbook shows of them. */
  readonly shows?: 'minutes' | 'seconds';
  readonly cell: (item: Item) => SheetCell;
}

export interface Sheet<Item> {
  /** Of its tab in a workbook. */
  readonly name: string;
  readonly columns: readonly SheetColumn<Item>[];
}

/** A writer takes the next page only when its reader is ready for more. */
export type Pages<Item> = AsyncIterable<readonly Item[]> | Iterable<readonly Item[]>;
