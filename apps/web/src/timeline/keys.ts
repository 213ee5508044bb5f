import type { KeyboardEvent } from 'react';
import { STEP } from './period.js';
import { DAY, type View } from './range.js';
import type { Grip } from './reshape.js';

interface Nudge {
  readonly grip: Grip;
  readonly minutes: number;
}

/** Other modifiers than Shift belong to the browser. */
function nudgeBy(event: KeyboardEvent, direction: number | undefined, minutes: number): Nudge | undefined {
  if (!direction || event.altKey || event.ctrlKey || event.metaKey) return undefined;
  return { grip: event.shiftKey ? 'end' : 'whole', minutes: direction * minutes };
}

/** What Left or Right asks for. */
export function nudgeOf(event: KeyboardEvent): Nudge | undefined {
  return nudgeBy(event, { ArrowLeft: -1, ArrowRight: 1 }[event.key], STEP);
}

/** A month has its days down. A week has rooms there, so it takes Page Up and Page Down. */
export function dayNudgeOf(event: KeyboardEvent, view: View): Nudge | undefined {
  const direction = { day: undefined, week: { PageUp: -1, PageDown: 1 }[event.key], month: climbOf(event) }[view];
  return nudgeBy(event, direction, DAY);
}

/** -1 for Up, and 1 for Down. */
export function climbOf({ key }: KeyboardEvent): number | undefined {
  return { ArrowUp: -1, ArrowDown: 1 }[key];
}
