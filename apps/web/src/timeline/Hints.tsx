import { VisuallyHidden } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useBoard } from './board.js';
import classes from './Grid.module.css';
import { dayAndTimesOf } from './period.js';
import { useSketch } from './sketch.js';

export function Hints(): ReactNode {
  const { range, roomName } = useBoard();
  const place = useSketch((sketch) => sketch?.by === 'keys' && `${roomName(sketch.roomId)}, ${dayAndTimesOf(sketch)}`);
  const keys = [
    t('Left and Right move the time, and with Shift its end.'),
    range.view === 'month' ? t('Up and Down change the day.') : t('Up and Down change the room.'),
    range.view === 'week' && t("Page Up and Page Down change a booking's day."),
    t('Enter confirms, and Escape abandons.'),
  ];
  return (
    <div className={classes.hints}>
      <span data-for="mouse">
        {t(
          'Drag across free time to book it. Drag a booking or its edges to change it, or onto another to swap rooms.',
        )}
      </span>
      <span data-for="touch">{t('Tap free time to book it. Hold a booking or its edge, then drag to change it.')}</span>
      <span data-for="keys" id="timeline-keys">
        {keys.filter(Boolean).join(' ')}
      </span>
      <VisuallyHidden aria-live="polite">{place}</VisuallyHidden>
    </div>
  );
}
