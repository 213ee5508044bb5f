import {
  MAX_COMMAND_BYTES,
  MAX_FEEDS,
  MAX_FLOORS,
  MAX_OCCURRENCES,
  MAX_PATTERNS,
  MAX_PHOTOS,
  MAX_SCREENS,
  MAX_SECTIONS,
  MAX_SUBSCRIPTIONS,
  type Breach,
  type Period,
  type ProblemView,
  type Refusal,
  type Subject,
} from '@roomlog/contracts';
import type { RoomRules } from '@roomlog/domain';
import { Problem } from '../http/problem.js';
import { timeIn, wordsFor, wordsForObstacle } from './breaches.js';

const named = (subject: Subject, id: string): string => `${subject.replace('-', ' ')} "${id}"`;

export function notFound(subject: Subject, id: string): Problem {
  return problemOf({ reason: 'not-found', subject, id });
}

export function codeOf(breach: Breach): string {
  return breach.reason === 'retired' ? `${breach.subject}-retired` : breach.reason;
}

const VISIT_STANDS = {
  expected: 'This visitor has not signed in.',
  arrived: 'This visitor is signed in.',
  left: 'This visitor has signed out.',
  cancelled: 'This visit is cancelled.',
};

/** What a refusal is worded with, where it is known. */
interface Setting {
  readonly rules?: RoomRules;
  readonly asked?: Period;
  readonly roomName?: (id: string) => string;
}

/** The one table from refusals to HTTP. A new reason does not compile until it is here. */
export function problemOf(refusal: Refusal, extras?: Partial<ProblemView>, setting: Setting = {}): Problem {
  const { rules, asked, roomName = (id) => id } = setting;
  const problem = (status: number, detail: string, code: string = refusal.reason): Problem =>
    new Problem(status, code, detail, extras);
  switch (refusal.reason) {
    case 'series-overlaps-itself':
      return problem(422, 'Each occurrence must end before the next begins. Shorten them, or repeat less often.');
    case 'too-many-occurrences':
      return problem(422, `A series can have ${MAX_OCCURRENCES} occurrences to come, and five times that in all.`);
    case 'not-a-series':
      return problem(422, 'Only a series has a rule. Change it for the following dates, or for all of them.');
    case 'names-a-series':
      return problem(422, 'That is the number of a whole series. Name one of its dates, by its own number.');
    case 'names-an-event':
      return problem(422, 'That is the number of a whole event. Change it as an event, or name one of its parts.');
    case 'no-room-free':
      return problem(409, 'No such room is free at that time.', 'room-taken');
    case 'timed-out':
      return problem(
        410,
        'Part of the log did not answer in time, and nothing was changed. Send it anew, with a new key if it had one.',
      );
    case 'not-a-section':
      return problem(
        422,
        `"${roomName(refusal.id)}" cannot be a section of this hall. A hall has up to ${MAX_SECTIONS}, all of its own hotel, and no desks.`,
      );
    case 'is-a-section':
      return problem(409, `"${roomName(refusal.id)}" is a section of a hall. Retire the hall first.`);
    case 'parts-blocked': {
      const [first] = refusal.dates;
      if (!first) return problem(422, 'No part can be had.');
      const [status, why] = wordsForObstacle(first, rules);
      const which = refusal.count > 1 ? `${refusal.count} bookings, the first of them` : 'the booking';
      const where = `in "${roomName(first.roomId ?? '')}" at ${timeIn(rules, first.start)}`;
      return problem(status, `Nothing was changed, because of ${which} ${where}. ${why}`, codeOf(first.breach));
    }
    case 'stale-version':
      return new Problem(412, refusal.reason, 'Someone has changed this since you read it.', {
        version: refusal.version,
      });
    case 'not-found':
      return problem(404, `There is no ${named(refusal.subject, refusal.id)}.`, `${refusal.subject}-not-found`);
    case 'already-exists':
      return problem(409, `There is already a ${named(refusal.subject, refusal.id)}, in service or retired.`);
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
      return problem(409, 'The chain must keep at least one admin who signs in with a password.');
    case 'link-spent':
      return problem(410, 'This link has been used, has expired or is not complete. Ask for a new one.');
    case 'takes-no-password':
      return problem(409, 'This user signs in through the company, and cannot have a password here.');
    case 'session-ended':
      return problem(401, 'The password was changed in the meantime. Sign in again.', 'not-signed-in');
    case 'too-many-feeds':
      return problem(409, `One user can have ${MAX_FEEDS} calendar feeds. Revoke one first.`);
    case 'feed-not-allowed':
      return problem(403, 'Your roles no longer allow this feed.', 'forbidden');
    case 'too-many-floors':
      return problem(409, `A hotel can have ${MAX_FLOORS} floors.`);
    case 'drawn-twice':
      return problem(422, `"${roomName(refusal.id)}" has two outlines on this floor. Remove one.`);
    case 'not-a-desk':
      return problem(422, 'Only a desk can be assigned to someone.');
    case 'too-many-screens':
      return problem(409, `A hotel can have ${MAX_SCREENS} screens. Revoke one first.`);
    case 'needs-a-room':
      return problem(422, 'A door sign needs a room, and a lobby board or a kiosk takes none.');
    case 'code-spent':
      return problem(410, 'This code is wrong, has been used or has expired. Ask a manager for a new one.');
    case 'wrong-visit-status':
      return problem(409, VISIT_STANDS[refusal.status]);
    case 'wrong-fault-status':
      return problem(
        409,
        refusal.status === 'fixed' ? 'This fault is fixed. Reopen it first.' : 'This fault is still open.',
      );
    case 'too-many-subscriptions':
      return problem(
        409,
        `A user can have ${MAX_SUBSCRIPTIONS} subscriptions at most, ${MAX_PATTERNS} of them patterns. Remove one first.`,
      );
    case 'not-erasable':
      return problem(409, 'Some of it was put to use in the meantime. Try again.');
    case 'overtaken':
      return problem(409, 'Another site has acted in the meantime.');
    case 'already-set-up':
      return problem(409, 'The log is already set up.');
    case 'late':
      return problem(
        410,
        'The request reached the log too late, and nothing was changed. Send it anew, with a new key if it had one.',
      );
    case 'oversized':
    case 'decision-too-large':
      return problem(
        413,
        `The request is too large for the log, which takes ${MAX_COMMAND_BYTES / 1024} KiB and about 600 rooms at once. Split it.`,
      );
    case 'unreadable':
    case 'misrouted':
      return problem(500, 'The aggregator could not use the command that this site made.');
    case 'series-blocked': {
      const {
        count,
        dates: [first],
      } = refusal;
      if (!first) return problem(422, 'No date of the series can be had.');
      const [status, why] = wordsFor(first.breach, rules, first);
      const which = `${count > 1 ? `${count} dates, the first of them ` : ''}${timeIn(rules, first.start)}`;
      const way = 'Any other dates can go ahead if those in the way are skipped.';
      return problem(status, `Nothing was changed, because of ${which}. ${why} ${way}`, codeOf(first.breach));
    }
    default:
      return problem(...wordsFor(refusal, rules, asked), codeOf(refusal));
  }
}
