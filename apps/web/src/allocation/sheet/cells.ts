import { LAYOUTS, type LayoutName } from '@roomlog/contracts';
import { t } from 'i18next';
import { layoutLabel } from '../../rooms/layouts.js';
import { COUNTED, type Session } from '../sessions.js';
import type { DateOrder } from './dates.js';
import { Fault } from './fault.js';
import type { Column } from './table.js';
import { readPeriod } from './times.js';

export type Cells = Record<Column, string>;

const listIn = (text: string): string[] => text.split(/[,;|]/).flatMap((item) => item.trim() || []);

/** People come whole, so 1,200 and 1.200 are the same. */
function readSize(text: string): number | '' {
  if (!text) return '';
  const figures = text.replace(/[.,]00?$/, '');
  if (/^(\d+|\d{1,3}([,.'’ ]\d{3})+)$/.test(figures)) return Number(figures.replaceAll(/\D/g, '')) || '';
  throw new Fault(t('The size "{{text}}" is not a whole number of people.', { text }));
}

function readLayout(text: string): LayoutName | '' {
  if (!text) return '';
  const word = text.toLowerCase().replace('theater', 'theatre');
  const layout = LAYOUTS.find((name) => [name, `${name} style`, layoutLabel(name).toLowerCase()].includes(word));
  if (layout) return layout;
  throw new Fault(
    t('"{{text}}" is not a layout. These are: {{layouts}}.', { text, layouts: LAYOUTS.map(layoutLabel).join(', ') }),
  );
}

function readSpeakers(text: string): string[] {
  if (/^\d+$/.test(text))
    throw new Fault(t('"{{text}}" is a number, not a name. For a head count, call the column "size".', { text }));
  return [...new Set(listIn(text.replaceAll(/ (&|and) /g, ',')))];
}

export function readSession(cells: Cells, order: DateOrder | undefined): Session {
  if (!cells.title) throw new Fault(t('It has no title.'));
  if (/^((grand |sub)?totals?|sum):?$/i.test(cells.title) && !cells.start)
    throw new Fault(
      t('"{{text}}" looks like a sum, not a session. Remove the row, or give it another title.', { text: cells.title }),
    );
  const equipment = listIn(cells.equipment).map((item) => (COUNTED.test(item) ? item : `1 × ${item}`));
  return {
    title: cells.title,
    period: readPeriod(cells, order),
    attendees: readSize(cells.size),
    layout: readLayout(cells.layout),
    speakers: readSpeakers(cells.speakers),
    needs: [...new Set([...listIn(cells.needs), ...equipment])],
  };
}
