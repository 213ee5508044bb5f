import type { KeyboardEvent } from 'react';
import { STEP } from './period.js';
import type { Grip } from './reshape.js';

/** What Left or Right asks for. Other modifiers than Shift belong to the browser. */
export function nudgeOf(event: KeyboardEvent): { grip: Grip; minutes: number } | undefined {
  const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!direction || event.altKey || event.ctrlKey || event.metaKey) return undefined;
  return { grip: event.shiftKey ? 'end' : 'whole', minutes: direction * STEP };
}

/** -1 for Up, and 1 for Down. */
export function climbOf({ key }: KeyboardEvent): number | undefined {
  return { ArrowUp: -1, ArrowDown: 1 }[key];
}
