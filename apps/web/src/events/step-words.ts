import { t } from 'i18next';
import type { EventStep } from './standing.js';

interface Words {
  name: string;
  question: string;
  consequence: string;
  deed: string;
  outcome: string;
}

export function wordsFor(step: EventStep): Words {
  const words: Record<EventStep, Words> = {
    confirm: {
      name: t('Confirm'),
      question: t('Confirm this event?'),
      consequence: t('All of its rooms become firm bookings.'),
      deed: t('Confirm the event'),
      outcome: t('The event is confirmed'),
    },
    restore: {
      name: t('Restore'),
      question: t('Restore this event?'),
      consequence: t('It comes back only if all of its rooms are still free.'),
      deed: t('Restore the event'),
      outcome: t('The event is restored'),
    },
    rename: {
      name: t('Rename'),
      question: t('Rename this event'),
      consequence: t('A part with a title of its own keeps it.'),
      deed: t('Rename the event'),
      outcome: t('The event is renamed'),
    },
    shift: {
      name: t('Shift'),
      question: t('Shift this event'),
      consequence: t("Every part moves by its own hotel's clock. If one cannot, none does."),
      deed: t('Shift the event'),
      outcome: t('The event is shifted'),
    },
    cancel: {
      name: t('Cancel'),
      question: t('Cancel this event?'),
      consequence: t('Every part that has not begun is cancelled, and its room is free for others.'),
      deed: t('Cancel the event'),
      outcome: t('The event is cancelled'),
    },
  };
  return words[step];
}
