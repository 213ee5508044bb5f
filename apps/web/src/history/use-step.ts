import { notifications } from '@mantine/notifications';
import type { Approval, BookingView, Declining, Extension } from '@roomlog/contracts';
import { t } from 'i18next';
import { useAttempt } from '../api/attempt.js';
import { api, type InputOf } from '../api/client.js';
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
  /** No answer came, so `take` can only repeat what was sent. */
  readonly inDoubt: boolean;
  readonly error: Error | null;
  readonly reset: () => void;
}

export function announceStep(step: Step, booking: BookingView): void {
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
  const { mutate, variables, isPending, inDoubt, error, reset } = useAttempt(async (attempt: Attempt) => {
    announceStep(step, await api(route, attempt as InputOf<typeof route>));
    onDone?.();
  });

  return { take: mutate, sent: variables, busy: isPending, inDoubt, error, reset };
}
