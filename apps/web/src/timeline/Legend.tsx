import { t } from 'i18next';
import type { ReactNode } from 'react';
import bands from './Bands.module.css';
import { useBoard } from './board.js';
import classes from './Grid.module.css';
import { MARKS } from './marks.js';

/** For the eye. To a screen reader, each thing on the grid names itself. */
export function Legend(): ReactNode {
  const { rooms, overlapping } = useBoard();
  const hasHalls = rooms.some((room) => overlapping(room).length > 0);
  const samples = [
    [bands.buffer, t('Set-up and tear-down')],
    [bands.closed, t('Closed')],
    ...(hasHalls ? [[bands.blocked, t('Blocked')]] : []),
    [bands.queue, t('Asked for')],
  ];
  return (
    <div aria-hidden className={classes.legend}>
      {MARKS.map(({ icon: Picture, label }) => (
        <span key={label()}>
          <Picture size={14} />
          {label()}
        </span>
      ))}
      {samples.map(([band, label]) => (
        <span key={label}>
          <span className={`${band} ${bands.sample}`} />
          {label}
        </span>
      ))}
    </div>
  );
}
