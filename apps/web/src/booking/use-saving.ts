import type { BookingView, NewBooking } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState } from 'react';
import { retryNow, type Delivery } from '../offline/courier.js';
import type { Errand, Source, Write } from '../offline/errand.js';
import { labelOf } from '../offline/label.js';
import { tell } from '../offline/tell.js';
import { useErrand } from '../offline/use-errand.js';
import { wallTimeOf } from '../time/wall-clock.js';
import { detailsOf, type AnyOf, type Details } from './details.js';
import { bookingFrom, changesFrom, questionOf } from './requests.js';

/** The ways past a refusal. */
export type Ways = Pick<NewBooking, 'overrideReason' | 'waitlist'>;

export interface Saving {
  /** Ways add up while the same thing is asked for, so that a manager can override a rule and then wait. */
  save: (details: Details, ways?: Ways) => void;
  busy: boolean;
  /** No answer has come. Until one does, that request is repeated and no other is sent, so nothing is booked twice. */
  overdue: Delivery | undefined;
  /** Someone else has changed the booking, and saving again goes on top of that. */
  overtaken: boolean;
  /** The last refusal, while it is still about these details. */
  errorFor: (details: Details) => Error | null;
}

interface Setting extends Pick<Errand, 'replaces'> {
  source: Source;
  roomName: (roomId: string) => string;
  /** It is given nothing if the request was only queued. */
  onSaved: (saved: BookingView | undefined) => void;
}

function toBook(body: NewBooking, anyOf: AnyOf | undefined): Write {
  const { roomId, ...booking } = body;
  return anyOf && !roomId
    ? { route: 'POST /bookings/any', input: { body: { ...booking, ...anyOf } } }
    : { route: 'POST /bookings', input: { body } };
}

/** Books, or changes the booking as it stood when the form opened. */
export function useSaving({ source, roomName, replaces, onSaved }: Setting): Saving {
  const { booking: opened, draft } = source;
  const { send, underWay, overdue, refusal: error } = useErrand();
  const [last, setLast] = useState<{ question: string; ways?: Ways }>();
  const [done, setDone] = useState(false);
  const theirs = error?.problem.version;

  function question(details: Details): string {
    // An alternative is sent with its offset, and stands in the form without.
    const [start, end] = [wallTimeOf(details.start), wallTimeOf(details.end)];
    return JSON.stringify(questionOf({ ...details, start, end }, opened && detailsOf(opened)));
  }

  function submit(write: Write, details: Details): void {
    const room = details.roomId ? roomName(details.roomId) : t('Any room');
    const label = labelOf(opened ? t('Change of booking {{id}}', { id: opened.id }) : room, details);
    const typed = { ...details, start: wallTimeOf(details.start), end: wallTimeOf(details.end) };
    const errand = { ...write, label, replaces, form: { ...source, typed } };
    send(errand, (result) => {
      setDone(true);
      if (result) tell(errand, result);
      onSaved(result as BookingView | undefined);
    });
  }

  function save(details: Details, more?: Ways): void {
    if (overdue) return retryNow();
    if (underWay || done) return;
    const ways = (more || theirs) && last?.question === question(details) ? { ...last.ways, ...more } : more;
    setLast({ question: question(details), ways });
    if (!opened) return submit(toBook({ ...bookingFrom(details), ...ways }, draft.anyOf), details);
    const changes = changesFrom(details, detailsOf(opened), theirs !== undefined);
    if (Object.keys(changes).length === 0) return onSaved(opened);
    const input = { id: opened.id, body: { ...changes, ...ways }, ifMatch: theirs ?? opened.version };
    submit({ route: 'PATCH /bookings/{id}', input }, details);
  }

  return {
    save,
    busy: (underWay && !overdue) || done,
    overdue,
    overtaken: theirs !== undefined,
    errorFor: (details) => (theirs !== undefined || last?.question === question(details) ? error : null),
  };
}
