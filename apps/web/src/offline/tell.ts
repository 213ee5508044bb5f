import { announce, announceEvent } from '../booking/announce.js';
import { announceStep } from '../history/use-step.js';
import type { Errand, Result } from './errand.js';

/** Says what an errand has come to. */
export function tell({ route, form }: Errand, result: Result): void {
  if ('parts' in result) return announceEvent(result);
  if (route === 'POST /bookings/{id}/check-in') return announceStep('check-in', result);
  const { booking, draft } = form ?? {};
  announce(result, { changed: booking !== undefined, withRoom: (booking ?? draft)?.roomId !== result.roomId });
}
