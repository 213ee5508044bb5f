import type { BookingView, EventView } from '@roomlog/contracts';
import { hasBegun, isOver } from '../history/labels.js';
import { stands } from '../history/next-steps.js';
import type { SignedIn } from '../session/session.js';

export type EventStep = 'confirm' | 'restore' | 'rename' | 'shift' | 'cancel';

/** Those that still stand or, if none does, all. */
export function partsThatCount({ parts }: EventView): BookingView[] {
  return parts.some(stands) ? parts.filter(stands) : parts;
}

/** From its first start to its last end, each on its own hotel's clock. */
export function spanOf(event: EventView): { start: string; end: string } {
  const parts = partsThatCount(event);
  const last = parts.reduce((latest, part) => (Date.parse(part.end) > Date.parse(latest.end) ? part : latest));
  return { start: (parts[0] ?? last).start, end: last.end };
}

/** What is offered, the likeliest first. The site has the last word. */
export function stepsFor({ parts, status }: EventView, { looksAfter }: SignedIn): EventStep[] {
  if (!parts.every(looksAfter)) return [];
  const standing = parts.filter(stands);
  const offers: [EventStep, boolean][] = [
    ['confirm', standing.some((part) => part.status === 'held')],
    ['restore', status === 'cancelled' && !parts.every(hasBegun)],
    ['rename', !standing.every(isOver)],
    ['shift', standing.length > 0 && !standing.some(hasBegun)],
    ['cancel', !standing.every(hasBegun)],
  ];
  return offers.flatMap(([step, offered]) => (offered ? [step] : []));
}
