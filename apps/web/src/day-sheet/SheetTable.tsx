import type { SheetField, SheetLine } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { dayOf, formatClock, formatMoment } from '../time/wall-clock.js';
import { textsOf, turnRoundOf, type Setting } from './cells.js';
import classes from './sheet.module.css';

export function SheetTable({ lines, ...setting }: Setting & { lines: readonly SheetLine[] }): ReactNode {
  const headings = [t('When'), t('Room'), t('Meeting'), t('Set-up'), t('Catering and notes'), t('Turn-round')];
  return (
    <table className={classes.sheet}>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map((line) => (
          <Line key={line.booking.id} line={line} setting={setting} />
        ))}
      </tbody>
    </table>
  );
}

/** Changes are marked in words and by strokes, as the sheet is printed in black. */
function Line({ line, setting }: { line: SheetLine; setting: Setting }): ReactNode {
  const { booking, setupFrom, teardownUntil, change, changed = [], printed = booking } = line;
  const [now, then] = [textsOf(booking, setting), textsOf(printed, setting)];
  const timeOf = (time: string): string => (dayOf(time) === setting.date ? formatClock(time) : formatMoment(time));
  const field = (name: SheetField): ReactNode => (
    <div dir="auto" data-field={name}>
      {changed.includes(name) ? (
        <>
          {then[name] && <del>{then[name]}</del>} {now[name] && <ins>{now[name]}</ins>}
        </>
      ) : (
        now[name]
      )}
    </div>
  );
  const mark = change && { new: t('New'), changed: t('Changed'), gone: t('Off this sheet') }[change];
  return (
    <tr data-change={change}>
      <td>
        {mark && <b className={classes.mark}>{mark}</b>}
        {field('time')}
        {setupFrom !== booking.start && <small>{t('Set up from {{time}}', { time: timeOf(setupFrom) })}</small>}
        {teardownUntil !== booking.end && <small>{t('Clear by {{time}}', { time: timeOf(teardownUntil) })}</small>}
      </td>
      <td>{field('room')}</td>
      <td>
        {field('title')}
        {field('status')}
        <small>
          {[(booking.customer ?? booking.bookedFor ?? booking.bookedBy)?.name, booking.id].filter(Boolean).join(' · ')}
        </small>
      </td>
      <td>
        {field('layout')}
        {field('attendees')}
        {field('equipment')}
      </td>
      <td>
        {field('catering')}
        {field('note')}
      </td>
      <td data-label={line.turnRound && t('Turn-round')}>
        {turnRoundOf(line, setting).map((text) => (
          <div key={text}>{text}</div>
        ))}
      </td>
    </tr>
  );
}
