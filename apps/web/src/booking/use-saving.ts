import { notifications } from '@mantine/notifications';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState } from 'react';
import { problemIn } from '../api/problem.js';
import { useWrite } from '../api/queries.js';
import { formatPeriod } from '../time/wall-clock.js';
import { bookingFrom, changesFrom, detailsOf, type Details } from './details.js';

export interface Saving {
  save: (details: Details) => void;
  busy: boolean;
  error: Error | null;
}

/** Books, or changes the booking as it stood when the form opened. */
export function useSaving(booking: BookingView | undefined, onSaved: () => void): Saving {
  const [opened] = useState(booking);
  const book = useWrite('POST /bookings');
  const change = useWrite('PATCH /bookings/{id}');
  const { isPending, isSuccess, error } = opened ? change : book;

  function onSuccess(saved: BookingView): void {
    const title = opened
      ? t('Booking {{id}} is changed', { id: saved.id })
      : t('Booked. The confirmation number is {{id}}', { id: saved.id });
    notifications.show({ title, message: formatPeriod(saved), autoClose: 8000 });
    onSaved();
  }

  function save(details: Details): void {
    if (isPending || isSuccess) return;
    if (!opened) return book.mutate({ body: bookingFrom(details) }, { onSuccess });
    const body = changesFrom(details, detailsOf(opened));
    if (Object.keys(body).length === 0) return onSaved();
    // Told of another editor's change, the user may save theirs on top of it.
    change.mutate({ id: opened.id, body, ifMatch: problemIn(error)?.version ?? opened.version }, { onSuccess });
  }

  return { save, busy: isPending || isSuccess, error };
}
