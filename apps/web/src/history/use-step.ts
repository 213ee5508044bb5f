import { notifications } from '@mantine/notifications';
import type { Approval, BookingView, Declining, Extension } from '@roomlog/contracts';
import { t } from 'i18next';
import { api, type InputOf } from '../api/client.js';
import { Unreachable } from '../api/problem.js';
import { useChange } from '../api/queries.js';
import { formatPeriod } from '../time/wall-clock.js';
import type { Step } from './next-steps.js';
import { outcomeOf } from './step-words.js';

/** Each step takes some of these. */
export type StepBody = Partial<Approval & Declining & Extension>;

export interface Attempt {
  readonly id: string;
  readonly ifMatch?: number;
  readonly body?: StepBody;
}

export interface Stepping {
  readonly take: (attempt: Attempt) => void;
  /** What was last sent. */
  readonly sent: Attempt | undefined;
  readonly busy: boolean;
  readonly error: Error | null;
  readonly reset: () => void;
}

function tell(step: Step, booking: BookingView): void {
  const { series } = booking;
  const changed =
    series && t('{{count}} dates', { count: series.occurrences.length, defaultValue_one: '{{count}} date' });
  const skipped = series?.skipped?.count && t('{{number}} skipped', { number: series.skipped.count });
  const message = [changed ?? formatPeriod(booking), skipped].filter(Boolean).join(', ');
  notifications.show({ title: outcomeOf(step, booking), message });
}

export function useStep(step: Step, onDone?: () => void): Stepping {
  const route = `POST /bookings/{id}/${step}` as const;
  // Not in a callback of the mutation: the stream may have removed the step's button before the answer comes.
  const { mutate, variables, isPending, error, reset } = useChange(async (attempt: Attempt) => {
    tell(step, await api(route, attempt as InputOf<typeof route>));
    onDone?.();
  });

  function take(attempt: Attempt): void {
    // The very same object has the same key, so a step that may have gone through is not taken twice.
    const again = error instanceof Unreachable && JSON.stringify(attempt) === JSON.stringify(variables);
    mutate(again ? (variables ?? attempt) : attempt);
  }

  return { take, sent: variables, busy: isPending, error, reset };
}
