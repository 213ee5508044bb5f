import type { BookingView, NewBooking } from '@roomlog/contracts';
import { useState } from 'react';
import { api, type AnswerOf, type InputOf, type Route } from '../api/client.js';
import { problemIn, Unreachable } from '../api/problem.js';
import { useChange } from '../api/queries.js';
import { wallTimeOf } from '../time/wall-clock.js';
import { announce } from './announce.js';
import { detailsOf, type AnyOf, type Details } from './details.js';
import { bookingFrom, changesFrom, questionOf } from './requests.js';

/** The ways past a refusal. */
export type Ways = Pick<NewBooking, 'overrideReason' | 'waitlist'>;

export interface Saving {
  /** Ways add up while the same thing is asked for, so that a manager can override a rule and then wait. */
  save: (details: Details, ways?: Ways) => void;
  busy: boolean;
  /** No answer came. Until one does, saving can only repeat that request, which cannot book twice. */
  inDoubt: boolean;
  /** Someone else has changed the booking, and saving again goes on top of that. */
  overtaken: boolean;
  /** The last refusal, while it is still about these details. */
  errorFor: (details: Details) => Error | null;
}

/** Each call is the same request, with the same key. */
type Send = () => Promise<BookingView>;

function sending<R extends Route>(route: R, input: InputOf<R>): () => Promise<AnswerOf<R>> {
  return () => api(route, input);
}

function toBook(body: NewBooking, anyOf: AnyOf | undefined): Send {
  const { roomId, ...booking } = body;
  return anyOf && !roomId
    ? sending('POST /bookings/any', { body: { ...booking, ...anyOf } })
    : sending('POST /bookings', { body });
}

/** Books, or changes the booking as it stood when the form opened. */
export function useSaving(
  opened: BookingView | undefined,
  anyOf: AnyOf | undefined,
  onSaved: (saved: BookingView) => void,
): Saving {
  const { mutate, variables: lastSend, isPending, isSuccess, error } = useChange((send: Send) => send());
  const [last, setLast] = useState<{ question: string; ways?: Ways }>();
  const inDoubt = error instanceof Unreachable;
  const theirs = problemIn(error)?.version;

  function question(details: Details): string {
    // An alternative is sent with its offset, and stands in the form without.
    const [start, end] = [wallTimeOf(details.start), wallTimeOf(details.end)];
    return JSON.stringify(questionOf({ ...details, start, end }, opened && detailsOf(opened)));
  }

  function onSuccess(saved: BookingView): void {
    announce(saved, {
      changed: opened !== undefined,
      withRoom: opened ? opened.roomId !== saved.roomId : anyOf !== undefined,
    });
    onSaved(saved);
  }

  function save(details: Details, more?: Ways): void {
    if (isPending || isSuccess) return;
    if (inDoubt && lastSend) return mutate(lastSend, { onSuccess });
    const ways = (more || theirs) && last?.question === question(details) ? { ...last.ways, ...more } : more;
    setLast({ question: question(details), ways });
    if (!opened) return mutate(toBook({ ...bookingFrom(details), ...ways }, anyOf), { onSuccess });
    const changes = changesFrom(details, detailsOf(opened), theirs !== undefined);
    if (Object.keys(changes).length === 0) return onSaved(opened);
    const input = { id: opened.id, body: { ...changes, ...ways }, ifMatch: theirs ?? opened.version };
    mutate(sending('PATCH /bookings/{id}', input), { onSuccess });
  }

  return {
    save,
    busy: isPending || isSuccess,
    inDoubt,
    overtaken: theirs !== undefined,
    errorFor: (details) => (theirs !== undefined || last?.question === question(details) ? error : null),
  };
}
