import { DELIMITERS, rowsOf } from '../reading/csv-grid.js';
import { isBroken, type Cells } from '../reading/grid.js';

/** What was made of some text: a person's fields, or why not. */
export interface Finding {
  readonly text: string;
  readonly entry: Record<string, string | undefined> | string;
}

const BULLET = /^(?:[-*•–·]|\d{1,4}[.)])\s+/;
const FIELD_NAME = /^(?:to|cc|bcc|an|required|optional):\s*/i;
/** As mail programs write it: a name, perhaps in quotes, and its address in angle brackets. */
const ADDRESSEE = /([^<>]*)<([^<>]*)>/gy;
const ADDRESS_AT_THE_END = /^(.*[^\s:(–-])[\s:(–-]+?(?<=[\s(])([^\s()]+@[^\s()]+)\)?$/;
const LONGEST_CELL = 600;

export const saysSomething = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** Scripts without capitals, such as Chinese, write a whole name without a space. */
const isOneWord = (name: string): boolean => !/\s/.test(name) && /\p{Cased}/u.test(name);
const isAddress = (cell: string): boolean => cell.includes('@');
const isPhone = (cell: string): boolean => /^[+(]?[\d\s()./-]{6,}$/.test(cell);

const UNCLEAR =
  'It is not clear which of these is the name. Put one person on a line, or add a header such as "Name, Company, Email".';

function addresseesIn(line: string): Finding[] | undefined {
  const found: Finding[] = [];
  let end = 0;
  for (const [text, before = '', email] of line.matchAll(ADDRESSEE)) {
    end += text.length;
    // Bare addresses can stand between them.
    const parts = before
      .replace(/^[\s,;]+/, '')
      .split(/(?<=@[^\s,;"']{1,255})\s*[,;]/)
      .map((part) => part.trim());
    const name = (parts.pop() ?? '').replace(/^(["'])(.*)\1$/, '$2');
    found.push(...parts.flatMap((part) => ofCells([part], true)));
    found.push({ text: text.replace(/^[\s,;]+/, ''), entry: { name: isAddress(name) ? '' : name, email } });
  }
  const rest = line
    .slice(end)
    .split(/[,;]/)
    .map((part) => part.trim());
  return end > 0 ? [...found, ...rest.filter(Boolean).flatMap((part) => ofCells([part], true))] : undefined;
}

function cellsOf(line: string): Cells | string {
  const delimiter = ['\t', ...DELIMITERS.toReversed()].find((each) => line.includes(each)) ?? ',';
  const [row = []] = rowsOf(line, delimiter);
  return isBroken(row) ? row.problem : row.filter(Boolean);
}

function ofCells(row: Cells, isAlone: boolean): Finding[] {
  const text = row.join(', ');
  const cells = row.flatMap((cell) => (cell.length < LONGEST_CELL && ADDRESS_AT_THE_END.exec(cell)?.slice(1)) || cell);
  const [addresses, phones] = [cells.filter(isAddress), cells.filter(isPhone)];
  const [name = '', company, ...more] = cells.filter(
    (cell) => !isAddress(cell) && !isPhone(cell) && !/^\d+$/.test(cell),
  );
  if (!name && addresses.length > 0) return addresses.map((email) => ({ text: email, entry: { name, email } }));
  // "Lovelace, Ada" is one person, and "Ada Lovelace, Bo Peep" by itself may be two.
  const mayBeOther = company !== undefined && (isOneWord(name) || (isAlone && addresses.length === 0));
  const isUnclear = mayBeOther || more.length > 0 || addresses.length > 1 || phones.length > 1;
  return [{ text, entry: isUnclear ? UNCLEAR : { name, company, email: addresses[0], phone: phones[0] } }];
}

/** A list without a header. */
export function findInLines(text: string): Finding[] {
  const all = text.split(/\r\n?|\n/).map((line) => line.trim().replace(FIELD_NAME, '').replace(BULLET, ''));
  // One that ends in a colon is a title.
  const lines = all.filter((line) => saysSomething(line) && !line.endsWith(':'));
  return lines.flatMap((line) => {
    const addressees = line.includes('<') && line.includes('@') ? addresseesIn(line) : undefined;
    if (addressees) return addressees;
    const cells = cellsOf(line);
    return typeof cells === 'string' ? { text: line, entry: cells } : ofCells(cells, lines.length === 1);
  });
}
