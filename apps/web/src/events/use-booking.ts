import { useForm, type UseFormReturnType } from '@mantine/form';
import type { EventView, NewEvent } from '@roomlog/contracts';
import { useNavigate } from '@tanstack/react-router';
import { useAttempt } from '../api/attempt.js';
import { api } from '../api/client.js';
import { Queued } from '../api/problem.js';
import { announceEvent } from '../booking/announce.js';
import { checkCustomerName, detailsOf, type Details } from '../booking/details.js';
import { bookingFrom } from '../booking/requests.js';
import { useHotel } from '../hotels/hotels.js';
import { checkEmail } from '../mail/EmailField.js';
import { showQueued } from '../queue/queued-answer.js';
import { tomorrowAt, type NewPart } from './parts.js';

export interface EventBooking {
  /** An event's terms are a booking's, without its room and time. */
  form: UseFormReturnType<Details>;
  holdUntil: string | undefined;
  book: (withCustomer: boolean, overrideReason?: string) => void;
  busy: boolean;
  /** No answer came. Until one does, booking can only repeat that request, which cannot book twice. */
  inDoubt: boolean;
  /** The last refusal, while it is still about these parts. */
  error: Error | null;
}

const questionOf = ({ parts, holdUntil }: Partial<NewEvent>): string => JSON.stringify([parts, holdUntil]);

/** Books these parts as one event, and then opens its page. */
export function useEventBooking(parts: NewPart[]): EventBooking {
  const navigate = useNavigate();
  const start = tomorrowAt(useHotel(), '09:00');
  const form = useForm<Details>({
    initialValues: { ...detailsOf({ roomId: '', start, end: start }), extras: ['note', 'catering'] },
    validate: { name: checkCustomerName, email: checkEmail },
  });
  const { mutate, variables, error, isPending, isSuccess, inDoubt } = useAttempt((input: { body: NewEvent }) =>
    api('POST /events', input),
  );
  const { title, customer, note, catering, holdUntil, private: isPrivate } = bookingFrom(form.values);
  const busy = isPending || isSuccess || error instanceof Queued;

  function onSuccess(event: EventView): void {
    announceEvent(event);
    void navigate({ to: '/events/$id', params: { id: event.id }, ignoreBlocker: true });
  }

  function onError(answer: Error): void {
    if (!(answer instanceof Queued)) return;
    showQueued(answer, { route: 'POST /events', label: title });
    void navigate({ to: '/queue', ignoreBlocker: true });
  }

  function book(withCustomer: boolean, overrideReason?: string): void {
    if (busy) return;
    const terms = {
      title,
      customer: withCustomer ? customer : undefined,
      note,
      catering,
      holdUntil,
      private: isPrivate,
    };
    mutate({ body: { ...terms, parts, overrideReason } }, { onSuccess, onError });
  }

  const current = variables && questionOf(variables.body) === questionOf({ parts, holdUntil });
  return { form, holdUntil, book, busy, inDoubt, error: current ? error : null };
}
