import type { RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useLayoutEffect, useMemo, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { Axis, CLOSING, OPENING } from './axis.js';
import { Block } from './Block.js';
import { inGroups, LANE_HEIGHT, useBoard, type Lane } from './board.js';
import { holdStillWhileDragging } from './drag.js';
import classes from './Grid.module.css';
import { Hints } from './Hints.js';
import { Legend } from './Legend.js';
import { DAY, daysOf, nameOf, type Range, type View } from './range.js';
import { Backdrop, Ruler } from './Ruler.js';
import { setSketch, useSketch } from './sketch.js';

/** The rooms whose bookings are read together. */
const BLOCK = 16;
/** Lanes beyond those in sight, so that the keyboard always has a next one. */
const SPARE = 2;

function blocksOf(rooms: readonly RoomView[], range: Range, axis: Axis): Lane[][] {
  if (range.view === 'month')
    return rooms.map((room) => daysOf(range).map((day) => ({ room, axis: new Axis(day, 1) })));
  return inGroups(rooms, BLOCK).map((block) => block.map((room) => ({ room, axis })));
}

/** Shows the working hours. Where they do not all fit, it shows the present among them. */
function scrollToWork(grid: HTMLElement, view: View): void {
  const hours = grid.querySelector<HTMLElement>('[data-hours]');
  if (hours && view !== 'week') {
    const pixels = (minute: number): number => (hours.clientWidth * minute) / DAY;
    const inSight = grid.clientWidth - hours.offsetLeft;
    const aroundNow = (hours.querySelector('time')?.offsetLeft ?? 0) - inSight / 3;
    grid.scrollLeft = Math.max(pixels(OPENING - 30), Math.min(aroundNow, pixels(CLOSING + 30) - inSight));
  }
  grid.querySelector('[data-today]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

/** Rooms down and hours across; or, for a month, one room's days down. Only what is in sight is read and drawn. */
export function Grid(): ReactNode {
  const { range, rooms, rights } = useBoard();
  const { view } = range;
  const grid = useRef<HTMLDivElement>(null);
  const laneHeight = LANE_HEIGHT[view];
  const blockAt = (pixels: number, spare: number): number =>
    view === 'month' ? 0 : Math.max(Math.floor((pixels / laneHeight + spare) / BLOCK), 0);
  const [first, setFirst] = useState(0);
  const [last, setLast] = useState(() => blockAt(innerHeight, 0));

  useLayoutEffect(() => {
    const element = grid.current;
    if (!element) return undefined;
    scrollToWork(element, view);
    element.addEventListener('touchmove', holdStillWhileDragging, { passive: false });
    return () => {
      element.removeEventListener('touchmove', holdStillWhileDragging);
      setSketch(undefined);
    };
  }, [view]);

  const axis = useMemo(() => new Axis(range.from, range.view === 'week' ? 7 : 1), [range]);
  const blocks = useMemo(() => blocksOf(rooms, range, axis), [rooms, range, axis]);
  const inSight = (index: number): boolean => first <= index && index <= last;
  // A booking that is being taken far away keeps its element, which has the focus or the finger.
  const leftBehind = useSketch((sketch) => {
    const index = sketch?.booking && Math.floor(rooms.findIndex(({ id }) => id === sketch.booking?.roomId) / BLOCK);
    return index === undefined || inSight(index) ? undefined : index;
  });
  return (
    <div className={classes.frame}>
      <div
        ref={grid}
        role="region"
        aria-label={t('Bookings of {{dates}}', { dates: nameOf(range) })}
        tabIndex={0}
        className={classes.grid}
        style={{ '--lane': `${laneHeight}px` } as CSSProperties}
        data-grid={view}
        onScroll={({ currentTarget: { scrollTop } }) => {
          setFirst(blockAt(scrollTop, -SPARE));
          setLast(blockAt(scrollTop + innerHeight, 0));
        }}
      >
        <Ruler axis={axis} corner={view === 'month' ? rooms[0]?.name : t('Room')} />
        <div className={classes.lanes} style={{ height: blocks.flat().length * laneHeight }} data-lanes>
          <Backdrop axis={axis} />
          {blocks.map(
            (block, index) =>
              (inSight(index) || index === leftBehind) && (
                <div key={index} className={classes.block} style={{ top: index * BLOCK * laneHeight }}>
                  <Block lanes={block} />
                </div>
              ),
          )}
        </div>
      </div>
      <div className={classes.foot}>
        {rights.mayBook && <Hints />}
        <Legend />
      </div>
    </div>
  );
}
