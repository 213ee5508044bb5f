import type { Pages, Sheet, SheetCell } from './sheet.js';

export const WORKBOOK_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

const TIME_FORMATS = { minutes: 'yyyy-mm-dd hh:mm', seconds: 'yyyy-mm-dd hh:mm:ss' };
/** Excel calls a workbook with a longer text damaged. */
const LONGEST_TEXT = 32_767;
/** The library escapes neither the two characters that XML forbids, nor a text that looks like an escape. */
const UNESCAPED = /[\uFFFE\uFFFF]|_(?=x[\dA-Fa-f]{4})/g;

const escape = (character: string): string =>
  `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

function valueOf(cell: SheetCell): string | number | Date | null {
  if (typeof cell !== 'string') return cell ?? null;
  const text = cell.length > LONGEST_TEXT ? `${cell.slice(0, LONGEST_TEXT - 1)}…` : cell;
  return text.replace(UNESCAPED, escape) || null;
}

/** Past Excel's limit on rows it goes on in another sheet, under the same headings. */
export async function* writeWorkbook<Item>(
  { name, columns }: Sheet<Item>,
  pages: Pages<Item>,
  maxRowsPerSheet?: number,
): AsyncGenerator<Uint8Array> {
  const { writeXlsxStream } = await import('hucre/xlsx');
  // Node 20's CompressionStream takes in thousands of chunks that nobody has read, so the rows wait for the reader here.
  let pieceTaken = Promise.resolve();
  let goOn = (): void => {};
  let isWanted = true;

  async function* rows(): AsyncGenerator<ReturnType<typeof valueOf>[]> {
    for await (const items of pages) {
      for (const item of items) yield columns.map(({ cell }) => valueOf(cell(item)));
      await pieceTaken;
      if (!isWanted) return;
    }
  }

  const pieces = writeXlsxStream(rows(), {
    name,
    columns: columns.map(({ heading, width, shows }) => ({
      header: heading,
      width,
      numFmt: shows && TIME_FORMATS[shows],
    })),
    freezePane: { rows: 1 },
    maxRowsPerSheet,
  });
  for await (const piece of pieces) {
    pieceTaken = new Promise((resolve) => (goOn = resolve));
    isWanted = false;
    try {
      yield piece;
      isWanted = true;
    } finally {
      goOn();
    }
  }
}
