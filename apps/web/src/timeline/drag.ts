import type { PointerEvent as Press } from 'react';
import { sight, type Point } from './geometry.js';
import { currentSketch, setSketch, type Sketch } from './sketch.js';

/** A finger that moves sooner than this is scrolling. */
const HOLD = 300;
const SLACK = { mouse: 4, touch: 10 };
/** This near to an edge of the grid, in pixels, a drag scrolls it. */
const EDGE = { sideways: 32, upright: 8 };

interface Drag {
  /** Only then does it scroll up and down. */
  readonly crossesLanes?: boolean;
  readonly sketchAt: (point: Point) => Sketch;
  readonly onDrop: (sketch: Sketch) => void;
}

/** The grid must listen from before a touch begins, or the browser scrolls without asking. */
export function holdStillWhileDragging(event: TouchEvent): void {
  if (currentSketch()?.by === 'pointer' && event.cancelable) event.preventDefault();
}

function pullAt(position: number, least: number, most: number, edge: number): number {
  const depth = Math.max(position - most + edge, 0) - Math.max(least + edge - position, 0);
  return Math.sign(depth) * Math.min(Math.ceil(Math.abs(depth) / 3), 16);
}

function scrollNearEdges(grid: Element, { clientX, clientY }: Point, upright: boolean): void {
  const { left, top, right, bottom } = sight();
  grid.scrollBy(pullAt(clientX, left, right, EDGE.sideways), upright ? pullAt(clientY, top, bottom, EDGE.upright) : 0);
}

/** The release that ends a drag is no click on what lies under it. */
function swallowClick(): void {
  const over = new AbortController();
  const options = { capture: true, signal: over.signal };
  const swallow = (click: Event): void => {
    click.preventDefault();
    click.stopPropagation();
    over.abort();
  };
  addEventListener('click', swallow, options);
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => over.abort(), options);
  setTimeout(() => over.abort(), HOLD);
}

/** Follows a press. It becomes a drag once a mouse has moved or a finger has rested, and otherwise stays a click. */
export function followDrag(press: Press, { crossesLanes = false, sketchAt, onDrop }: Drag): void {
  const grid = press.currentTarget.closest('[data-grid]');
  if (!grid || press.button !== 0 || !press.isPrimary) return;
  const kind = press.pointerType === 'mouse' ? 'mouse' : 'touch';
  const over = new AbortController();
  let state: 'pressed' | 'dragging' | 'abandoned' = 'pressed';
  let point: Point = press;
  let moved = false;

  const draw = (): void => {
    if (state !== 'dragging' || over.signal.aborted) return;
    if (!grid.isConnected) return finish();
    if (moved) scrollNearEdges(grid, point, crossesLanes);
    setSketch(sketchAt(point));
    requestAnimationFrame(draw);
  };
  const begin = (): void => {
    state = 'dragging';
    draw();
  };
  const hold = kind === 'touch' ? setTimeout(begin, HOLD) : undefined;
  const finish = (): void => {
    over.abort();
    clearTimeout(hold);
    if (state !== 'pressed') setSketch(undefined);
  };
  const on = <Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void): void =>
    addEventListener(type, listener, { signal: over.signal });

  on('pointermove', (move) => {
    if (move.pointerId !== press.pointerId) return;
    moved ||= Math.hypot(move.clientX - press.clientX, move.clientY - press.clientY) > SLACK[kind];
    if (!moved) return;
    point = move;
    if (state === 'pressed') (kind === 'mouse' ? begin : finish)();
  });
  on('pointerup', (release) => {
    if (release.pointerId !== press.pointerId) return;
    finish();
    if (state !== 'pressed') swallowClick();
    if (state === 'dragging') onDrop(sketchAt(point));
  });
  on('keydown', ({ key }) => {
    if (key !== 'Escape' || state !== 'dragging') return;
    state = 'abandoned';
    setSketch(undefined);
  });
  on('contextmenu', (menu) => (kind === 'touch' ? menu.preventDefault() : finish()));
  on('pointercancel', finish);
}
