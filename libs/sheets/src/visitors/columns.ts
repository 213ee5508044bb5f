import type { Cells } from '../reading/grid.js';
import { keyOf, keys, USUAL_HEADINGS } from '../reading/headings.js';

const HEADINGS = {
  first: keys('first name, given name, forename, Vorname, prénom, nombre de pila'),
  last: keys('last name, surname, family name, Nachname, Familienname, nom de famille, apellido, apellidos'),
  name: keys(
    'full name, visitor name, guest name, attendee name, name, names, visitor, visitors, guest, guests, attendee, attendees',
    'participant, participants, delegate, contact, Besucher, Gast, Teilnehmer, nom, visiteur, nombre, visitante',
  ),
  company: keys(
    'company, company name, organisation, organization, firm, Firma, Unternehmen, société, entreprise, empresa',
  ),
  email: USUAL_HEADINGS.email,
  phone: [...USUAL_HEADINGS.phone, ...keys('mobile number, mobile phone, cell, Handy')],
};

export type Columns = Partial<Record<keyof typeof HEADINGS, number>>;

/** They can also be what a list calls each of its people, in a column of its own. */
const ROLES = new Set(
  keys('visitor, guest, attendee, participant, delegate, contact, Besucher, Gast, Teilnehmer, visiteur, visitante'),
);

export const countOf = (columns: Columns = {}): number =>
  Object.values(columns).filter((index) => index !== undefined).length;

export const hasNames = ({ name, first, last }: Columns): boolean => (name ?? first ?? last) !== undefined;

/** Nothing, unless the row is a header. */
export function columnsIn(cells: Cells): Columns | undefined {
  if (cells.some((cell) => /\S@\S/.test(cell))) return undefined;
  const headings = cells.map(keyOf);
  const columns: Columns = {};
  for (const [field, usual] of Object.entries(HEADINGS) as [keyof Columns, string[]][]) {
    const found = usual.find((heading) => headings.includes(heading));
    if (found) columns[field] = headings.indexOf(found);
  }
  // Beside "Vorname" a name is the last, and beside "Apellidos" the first.
  const { first, last, name } = columns;
  if (name !== undefined && (first === undefined) !== (last === undefined))
    return { ...columns, name: undefined, first: first ?? name, last: last ?? name };
  if (countOf(columns) > 1) return columns;
  const isRole =
    name !== undefined &&
    ROLES.has(headings[name] ?? '') &&
    cells.slice(0, name).some((cell) => /\p{L}\s+\p{L}/u.test(cell));
  return hasNames(columns) && !isRole ? columns : undefined;
}

export function entryIn(cells: Cells, columns: Columns): Record<'name' | 'company' | 'email' | 'phone', string> {
  const cell = (field: keyof Columns): string => cells[columns[field] ?? -1] ?? '';
  const name = cell('name') || `${cell('first')} ${cell('last')}`.trim();
  return { name, company: cell('company'), email: cell('email'), phone: cell('phone') };
}
