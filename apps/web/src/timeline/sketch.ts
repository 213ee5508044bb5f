import type { BookingView } from '@roomlog/contracts';
import { useSyncExternalStore } from 'react';
import type { Place } from './board.js';
import type { Grip } from './reshape.js';

/** Where a new or changed booking would lie, while the pointer or the keys are still placing it. */
export interface Sketch extends Place {
  /** The one that is being changed. */
  readonly booking?: BookingView;
  readonly grip: Grip;
  readonly by: 'pointer' | 'keys';
}

// Outside React's state, so that a drag draws one lane again instead of the whole grid.
let current: Sketch | undefined;
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function currentSketch(): Sketch | undefined {
  return current;
}

export function setSketch(sketch: Sketch | undefined): void {
  if (JSON.stringify(sketch) === JSON.stringify(current)) return;
  current = sketch;
  for (const listener of listeners) listener();
}

/** A press of the pointer takes the focus away too, and its own sketch must stay. */
export function dropSketchOfKeys(): void {
  if (current?.by === 'keys') setSketch(undefined);
}

export function useSketch<Part>(select: (sketch: Sketch | undefined) => Part): Part {
  return useSyncExternalStore(subscribe, () => select(current));
}
