import { MAX_PHOTOS, type ProblemView, type Refusal, type Subject } from '@roomlog/contracts';
import { Problem } from '../http/problem.js';

const named = (subject: Subject, id: string): string => `${subject.replace('-', ' ')} "${id}"`;

export function notFound(subject: Subject, id: string): Problem {
  return problemOf({ reason: 'not-found', subject, id });
}

/** The one table from refusals to HTTP. A new reason does not compile until it is here. */
export function problemOf(refusal: Refusal, extras?: Partial<ProblemView>): Problem {
  const problem = (status: number, detail: string, code: string = refusal.reason): Problem =>
    new Problem(status, code, detail, extras);
  switch (refusal.reason) {
    case 'room-taken':
      return problem(409, 'An earlier request holds this room for part of that time.');
    case 'empty-period':
      return problem(422, 'The end must be after the start.');
    case 'too-long':
      return problem(422, 'A booking can last a year at most.');
    case 'in-the-past':
      return problem(422, 'That time has passed. Only a manager or an admin can record or change the past.');
    case 'booking-cancelled':
      return problem(409, 'This booking is cancelled.');
    case 'stale-version':
      return new Problem(412, refusal.reason, 'Someone has changed this booking since you read it.', {
        version: refusal.version,
      });
    case 'not-found':
      return problem(404, `There is no ${named(refusal.subject, refusal.id)}.`, `${refusal.subject}-not-found`);
    case 'already-exists':
      return problem(409, `There is already a ${named(refusal.subject, refusal.id)}, in service or retired.`);
    case 'retired':
      return problem(422, `The ${named(refusal.subject, refusal.id)} is retired.`, `${refusal.subject}-retired`);
    case 'change-in-progress':
      return problem(409, `An earlier change to the ${named(refusal.subject, refusal.id)} is still under way.`);
    case 'has-rooms':
      return problem(409, `The ${named(refusal.subject, refusal.id)} still has rooms in service.`);
    case 'has-future-bookings':
      return problem(409, `This room has bookings that are not over (${refusal.count}). Cancel them first.`);
    case 'too-many-photos':
      return problem(409, `A room can have ${MAX_PHOTOS} photos at most. Remove one first.`);
    case 'username-taken':
      return problem(409, 'Another user has this username.');
    case 'last-admin':
      return problem(409, 'The chain must keep at least one admin.');
    case 'session-ended':
      return problem(401, 'The password was changed in the meantime. Sign in again.', 'not-signed-in');
    case 'already-set-up':
      return problem(409, 'The log is already set up.');
    case 'late':
      return problem(
        410,
        'The request reached the log too late, and nothing was changed. Send it anew, with a new key if it had one.',
      );
    case 'oversized':
    case 'decision-too-large':
      return problem(413, 'The request is too large for the log.');
    case 'unreadable':
    case 'misrouted':
      return problem(500, 'The aggregator could not use the command that this site made.');
  }
}
