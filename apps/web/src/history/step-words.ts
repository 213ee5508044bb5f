import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { Step } from './next-steps.js';

export interface StepWords {
  /** On the page's button. */
  readonly name: string;
  /** On the dialog's, where "Cancel" alone would mislead. */
  readonly deed?: string;
  readonly question: string;
  readonly consequence?: string;
}

function cancellationOf({ id, status, offered }: BookingView): StepWords {
  if (status === 'waiting')
    return {
      name: t('Leave the waitlist'),
      question: t('Leave the waitlist?'),
      consequence: t('Your place in the queue is given up.'),
    };
  if (status === 'requested') return { name: t('Withdraw'), question: t('Withdraw request {{id}}?', { id }) };
  const consequence = t('The room becomes free for others at once. It can be restored only while it stays free.');
  if (status === 'held' && offered) return { name: t('Turn down'), question: t('Turn the offer down?'), consequence };
  return { name: t('Cancel'), deed: t('Cancel booking'), question: t('Cancel booking {{id}}?', { id }), consequence };
}

export function wordsFor(step: Step, booking: BookingView): StepWords {
  const { id } = booking;
  switch (step) {
    case 'confirm':
      return {
        name: booking.offered ? t('Accept the offer') : t('Confirm'),
        question: t('Confirm booking {{id}}?', { id }),
      };
    case 'approve':
      return { name: t('Approve'), question: t('Approve request {{id}}?', { id }) };
    case 'decline':
      return { name: t('Decline'), question: t('Decline request {{id}}?', { id }) };
    case 'restore':
      return { name: t('Restore'), question: t('Restore booking {{id}}?', { id }) };
    case 'check-in':
      return { name: t('Check in'), question: t('Check in booking {{id}}?', { id }) };
    case 'extend':
      return { name: t('Extend'), question: t('Extend booking {{id}}?', { id }) };
    case 'end':
      return {
        name: t('End now'),
        question: t('End booking {{id}} now?', { id }),
        consequence: t('The rest of its time becomes free for others at once.'),
      };
    case 'cancel':
      return cancellationOf(booking);
  }
}

/** By how it then stands: an approval can end on the waitlist, and a restored hold is held again. */
export function outcomeOf(step: Step, { id, status }: BookingView): string {
  if (step === 'check-in') return t('Booking {{id}} is checked in', { id });
  if (step === 'extend') return t('Booking {{id}} is extended', { id });
  if (step === 'end') return t('Booking {{id}} has ended', { id });
  if (step === 'cancel') return t('Booking {{id}} is cancelled', { id });
  if (step === 'decline') return t('Request {{id}} is declined', { id });
  if (status === 'waiting') return t('Booking {{id}} is on the waitlist', { id });
  if (status === 'requested') return t('Booking {{id}} awaits approval', { id });
  if (step === 'restore') return t('Booking {{id}} is restored', { id });
  return step === 'approve' ? t('Request {{id}} is approved', { id }) : t('Booking {{id}} is confirmed', { id });
}
