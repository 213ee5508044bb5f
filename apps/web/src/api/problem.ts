import type { ProblemView, QueuedView } from '@roomlog/contracts';
import { t } from 'i18next';

/** A site's answer that something cannot be done. */
export class ApiProblem extends Error {
  constructor(readonly problem: ProblemView) {
    super(problem.detail);
  }
}

/** No site answered. A write may or may not have happened, and is safe to repeat. */
export class Unreachable extends Error {}

/** A site has asked for a pause. It counts as no answer, as an earlier sending may have gone through. */
export class Busy extends Unreachable {}

/** A site that is cut off has kept the request for later. It is thrown, so that nothing can take it for a success. */
export class Queued extends Error {
  constructor(
    readonly site: string,
    readonly view: QueuedView,
  ) {
    super('queued');
  }
}

export function problemIn(error: unknown): ProblemView | undefined {
  return error instanceof ApiProblem ? error.problem : undefined;
}

export function explain(error: unknown): string {
  if (error instanceof Busy) return t('The site is too busy just now. Try again in a moment.');
  if (error instanceof Unreachable) return t('No site can be reached. Check the connection, then try again.');
  if (error instanceof Queued) return t('Queued, not confirmed');
  return error instanceof ApiProblem ? wordsOf(error.problem) : t('Something went wrong. Try again.');
}

/** In a clerk's words. A problem without words of its own here keeps the site's. */
export function wordsOf({ code, detail }: ProblemView): string {
  const words: Record<string, string> = {
    'empty-period': t('The end must be after the start.'),
    'too-long': t('A booking can last a year at most.'),
    'in-the-past': t('That time has passed. Only a manager can record or change the past.'),
    'time-does-not-exist': t('That time does not exist at this hotel, as the clocks go forward.'),
    'time-is-ambiguous': t(
      'That time happens twice at this hotel, as the clocks go back. Choose one before or after it.',
    ),
    'booking-cancelled': t('This booking has been cancelled.'),
    'rule-needed': t('The series needs a new pattern for that day.'),
    'stale-version': t('Someone else has changed this in the meantime.'),
    'wrong-credentials': t('The username or the password is wrong.'),
    'too-many-attempts': t('Too many wrong passwords. Wait a few minutes, then try again.'),
    'company-refused': t('Your company’s sign-in was cancelled, or its answer could not be used.'),
    'company-unreachable': t('Your company’s sign-in cannot be reached from this site.'),
    'no-role': t('None of your groups at the company gives you a role here. Ask an admin.'),
    'has-rooms': t('It still has rooms in service. Retire those first.'),
    'last-admin': t('The chain must keep at least one admin who signs in with a password.'),
    'change-in-progress': t('An earlier change is still under way. Try again in a moment.'),
    'too-many-photos': t('A room can have eight photos at most. Remove one first.'),
    'photo-unreadable': t('This picture is damaged or incomplete.'),
    'unsupported-media-type': t('Choose a JPEG, PNG, WebP or AVIF picture.'),
    forbidden: t('Your role does not allow this.'),
    'timed-out': t('Not every room could be reached in time, and nothing was changed. Try again.'),
    late: t('The request took too long, and nothing was changed. Try again.'),
    'cut-off': t(
      'This site is cut off, and can queue only new bookings and check-ins. Nothing was changed. Try again when the link returns.',
    ),
  };
  return words[code] ?? detail;
}
