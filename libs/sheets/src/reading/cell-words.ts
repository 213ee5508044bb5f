import type { Sitting } from '@roomlog/calendar';
import type { LayoutName } from '@roomlog/contracts';
import { keyOf } from './headings.js';

function vocabulary<Meaning>(...meanings: [Meaning, string][]): (text: string) => Meaning | undefined {
  const known = new Map(meanings.flatMap(([meaning, words]) => words.split(',').map((word) => [keyOf(word), meaning])));
  return (text) => known.get(text && keyOf(text));
}

export const statusOf = vocabulary<Sitting['status']>(
  [
    'confirmed',
    ', confirmed, approved, accepted, booked, reserved, definite, active, paid, done, completed, checked in, no-show, ok,' +
      'bestätigt, genehmigt, gebucht, fest, confirmé, confirmée, approuvé, approuvée, confirmado, confirmada, aprobado, aprobada',
  ],
  [
    'tentative',
    'tentative, provisional, draft, option, held, hold, on hold, pending, requested, waiting, awaiting approval, unconfirmed,' +
      'vorläufig, angefragt, provisoire, en attente, tentativo, tentativa, pendiente',
  ],
  [
    'cancelled',
    'cancelled, canceled, declined, rejected, expired, abandoned, deleted, storniert, abgesagt, abgelehnt, annulé, annulée,' +
      'refusé, refusée, cancelado, cancelada, anulado, anulada, rechazado, rechazada',
  ],
);

export const truthOf = vocabulary(
  [true, 'true, yes, y, x, 1, private, wahr, ja, ein, vrai, oui, verdadero, sí'],
  [false, ', false, no, n, 0, public, falsch, nein, aus, faux, non, falso'],
);

export const layoutOf = vocabulary<LayoutName>(
  ['theatre', 'theatre, theater, Reihen, Stuhlreihen, Kino, teatro'],
  ['classroom', 'classroom, school, parlamentarisch, classe, école, escuela, aula'],
  ['boardroom', 'boardroom, Block, Blocktafel, conseil, imperial'],
  ['banquet', 'banquet, Bankett, banquete'],
);

/** People come whole, so a mark before three digits stands for thousands. */
export function headCountOf(text: string): number | undefined {
  if (text === '') return undefined;
  const digits = text.normalize('NFKC').replace(/^(\d{1,2})[,. '’](\d{3})(?![\deE])/, '$1$2');
  const count = /^\+?\d+(?:[.,]\d+)?(?:e\+?\d+)?$/i.test(digits) ? Number(digits.replace(',', '.')) : 0;
  return Number.isInteger(count) && count > 0 ? count : undefined;
}
