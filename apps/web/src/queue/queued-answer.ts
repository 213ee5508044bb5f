import type { ProblemView } from '@roomlog/contracts';
import type { Queued } from '../api/problem.js';
import { Store } from '../connection/store.js';
import type { Errand } from '../offline/errand.js';
import { noteHolder } from './holders.js';

export interface QueuedAnswer {
  readonly label: string;
  readonly checkIn: boolean;
  readonly warning?: ProblemView;
}

/** Those that the user has yet to acknowledge. */
export const queuedAnswers = new Store<readonly QueuedAnswer[]>([]);

export function showQueued({ site, view }: Queued, { label, route }: Pick<Errand, 'label' | 'route'>): void {
  noteHolder(site);
  const checkIn = route === 'POST /bookings/{id}/check-in';
  queuedAnswers.set([...queuedAnswers.get(), { label, checkIn, warning: view.warning }]);
}
