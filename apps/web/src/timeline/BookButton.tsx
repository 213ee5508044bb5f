import { IconPlus } from '@tabler/icons-react';
import { t } from 'i18next';
import type { KeyboardEvent, ReactNode } from 'react';
import { addMinutes, formatDay, minutesBetween } from '../time/wall-clock.js';
import { OPENING } from './axis.js';
import { useBoard, type Lane } from './board.js';
import { climbOf, nudgeOf } from './keys.js';
import classes from './Lane.module.css';
import { later, type Period } from './period.js';
import { freeFrom, reshape, type Grip } from './reshape.js';
import { currentSketch, dropSketchOfKeys, setSketch } from './sketch.js';

interface Props {
  lane: Lane;
  taken: () => Period[];
  closed: readonly Period[];
}

/** Books a lane's first free hour. While it has the keyboard, the arrows choose another time or lane. */
export function BookButton({ lane: { room, axis }, taken, closed }: Props): ReactNode {
  const { range, now, rights, book } = useBoard();
  const opening = addMinutes(axis.from, OPENING);
  const firstFree = (): Period => {
    const earliest = now < axis.to ? later(opening, now) : opening;
    const whileOpen = freeFrom(earliest, [...taken(), ...closed]);
    return axis.shows(whileOpen) ? whileOpen : freeFrom(earliest, taken());
  };
  const chosen = (): Period => {
    const sketch = currentSketch();
    return sketch?.roomId === room.id && !sketch.booking ? sketch : firstFree();
  };
  const show = ({ start, end }: Period, grip: Grip = 'whole', roomId = room.id): void =>
    setSketch({ roomId, start, end, grip, by: 'keys' });

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const nudge = nudgeOf(event);
    const climb = climbOf(event);
    if (event.key === 'Escape') dropSketchOfKeys();
    if (nudge || climb) event.preventDefault();
    if (nudge) {
      const period = reshape(chosen(), nudge.grip, nudge.minutes, rights.earliest);
      if (axis.shows(period)) show(period, nudge.grip);
    } else if (climb) {
      const buttons = [...document.querySelectorAll<HTMLElement>('[data-books]')];
      const neighbour = buttons[buttons.indexOf(event.currentTarget) + climb];
      if (!neighbour) return;
      const { books, from = axis.from } = neighbour.dataset;
      const period = reshape(chosen(), 'whole', minutesBetween(axis.from, from), rights.earliest);
      neighbour.focus();
      show(period, 'whole', books);
    }
  }

  return (
    <button
      type="button"
      className={classes.book}
      aria-label={
        range.view === 'month'
          ? t('Book on {{day}}', { day: formatDay(axis.from) })
          : t('Book {{room}}', { room: room.name })
      }
      aria-describedby="timeline-keys"
      data-books={room.id}
      data-from={axis.from}
      onFocus={({ target }) => target.matches(':focus-visible') && show(firstFree())}
      onBlur={dropSketchOfKeys}
      onKeyDown={onKeyDown}
      onClick={() => book(room.id, chosen())}
    >
      <IconPlus size={16} />
    </button>
  );
}
