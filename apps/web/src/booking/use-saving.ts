import { notifications } from '@mantine/notifications';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState } from 'react';
import { problemIn, Unreachable } from '../api/problem.js';
import { useWrite } from '../api/queries.js';
import { formatPeriod } from '../time/wall-clock.js';
import { bookingFrom, changesFrom, detailsOf, type Details } from './details.js';

export interface Saving {
  save: (details: Details) => void;
  busy: boolean;
  /** No answer came. Until one does, saving can only repeat that request, which cannot book twice. */
  inDoubt: boolean;
  error: Error | null;
}

/** Books, or changes the booking as it stood when the form opened. */
export function useSaving(booking: BookingView | undefined, onSaved: () => void): Saving {
  const [opened] = useState(booking);
  const book = useWrite('POST /bookings');
  const change = useWrite('PATCH /bookings/{id}');
  const { isPending, isSuccess, error } = opened ? change : book;
  const inDoubt = error instanceof Unreachable;

  function onSuccess(saved: BookingView): void {
    const title = opened
      ? t('Booking {{id}} is changed', { id: saved.id })
      : t('Booked. The confirmation number is {{id}}', { id: saved.id });
    notifications.show({ title, message: formatPeriod(saved), autoClose: 8000 });
    onSaved();
  }

  function save(details: Details): void {
    if (isPending || isSuccess) return;
    if (inDoubt && book.variables) return book.mutate(book.variables, { onSuccess });
    if (inDoubt && change.variables) return change.mutate(change.variables, { onSuccess });
    if (!opened) return book.mutate({ body: bookingFrom(details) }, { onSuccess });
    // Told of another editor's change, the user may save theirs on top of it.
    const theirs = problemIn(error)?.version;
    const body = changesFrom(details, detailsOf(opened), theirs !== undefined);
    if (Object.keys(body).length === 0) return onSaved();
    change.mutate({ id: opened.id, body, ifMatch: theirs ?? opened.version }, { onSuccess });
  }

  return { save, busy: isPending || isSuccess, inDoubt, error };
}
