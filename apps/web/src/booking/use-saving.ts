import type { BookingView, NewBooking } from '@roomlog/contracts';
import { useState } from 'react';
import { problemIn, Unreachable } from '../api/problem.js';
import { useWrite } from '../api/queries.js';
import { wallTimeOf } from '../time/wall-clock.js';
import { announce } from './announce.js';
import { bookingFrom, changesFrom, detailsOf, questionOf, type Details } from './details.js';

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

/** Books, or changes the booking as it stood when the form opened. */
export function useSaving(opened: BookingView | undefined, onSaved: (saved: BookingView) => void): Saving {
  const book = useWrite('POST /bookings');
  const change = useWrite('PATCH /bookings/{id}');
  const [last, setLast] = useState<{ question: string; ways?: Ways }>();
  const { isPending, isSuccess, error } = opened ? change : book;
  const inDoubt = error instanceof Unreachable;
  const theirs = problemIn(error)?.version;

  function question(details: Details): string {
    // An alternative is sent with its offset, and stands in the form without.
    const [start, end] = [wallTimeOf(details.start), wallTimeOf(details.end)];
    return JSON.stringify(questionOf({ ...details, start, end }, opened && detailsOf(opened)));
  }

  function onSuccess(saved: BookingView): void {
    announce(saved, opened !== undefined);
    onSaved(saved);
  }

  function save(details: Details, more?: Ways): void {
    if (isPending || isSuccess) return;
    if (inDoubt && book.variables) return book.mutate(book.variables, { onSuccess });
    if (inDoubt && change.variables) return change.mutate(change.variables, { onSuccess });
    const ways = (more || theirs) && last?.question === question(details) ? { ...last.ways, ...more } : more;
    setLast({ question: question(details), ways });
    if (!opened) return book.mutate({ body: { ...bookingFrom(details), ...ways } }, { onSuccess });
    const changes = changesFrom(details, detailsOf(opened), theirs !== undefined);
    if (Object.keys(changes).length === 0) return onSaved(opened);
    change.mutate({ id: opened.id, body: { ...changes, ...ways }, ifMatch: theirs ?? opened.version }, { onSuccess });
  }

  return {
    save,
    busy: isPending || isSuccess,
    inDoubt,
    overtaken: theirs !== undefined,
    errorFor: (details) => (theirs !== undefined || last?.question === question(details) ? error : null),
  };
}
