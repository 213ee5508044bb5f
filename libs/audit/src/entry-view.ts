import type { AuditEntry, AuditSubject, AuditWinner, Sight } from '@roomlog/contracts';
import { personalFieldsOf, wholeIdOf } from '@roomlog/domain';
import { idOf, isDraft, type Entry } from './entry.js';
import { HIDDEN, type Lens } from './lens.js';
import type { Step, Story } from './past.js';
import { hotelOfSubject, viewOfNamed, viewOfStep } from './subject-view.js';
import { namedBy } from './subjects.js';

export interface Showing {
  /** A booking that comes before the others of its entry. */
  readonly focus?: string;
  readonly mostSubjects?: number;
}

const seesWho = (sight: Sight): boolean => sight === 'meeting' || sight === 'all';

/** Whoever frees a slot does not choose who is offered it. */
const isByItself = ({ type }: Step): boolean => type === 'SlotOffered' || type === 'BookingExpired';

export function viewOf({ entry, steps, winners }: Story, lens: Lens, showing: Showing = {}): AuditEntry {
  const { decision, command, outcome, kind, action, value } = entry;
  const { focus, mostSubjects = Infinity } = showing;
  const isAside = ({ subject: { state } }: Step): number =>
    Number(focus !== undefined && state.id !== focus && wholeIdOf(state.id) !== focus);
  const shown = steps
    .filter(({ subject }) => subject.is === 'user' || lens.covers(hotelOfSubject(subject, lens)))
    .filter(({ subject }) => kind === 'drafts' || subject.is !== 'booking' || !isDraft(subject.state))
    .toSorted((a, b) => isAside(a) - isAside(b));
  const named = command && steps.length === 0 ? namedBy(command.request).map((each) => viewOfNamed(each, lens)) : [];
  const asked = named.filter(({ subject, hotelId }) => subject === 'user' || lens.covers(hotelId));
  const subjects: AuditSubject[] = [
    ...shown.slice(0, mostSubjects).map((step) => viewOfStep(step, lens)),
    ...asked.slice(0, mostSubjects),
  ];

  const sights = shown.flatMap((step) =>
    step.subject.is === 'booking' && !isByItself(step) ? lens.sightOf(step.subject.state) : [],
  );
  if (sights.length === 0) sights.push(lens.sightOfRequest(entry));
  const givesReason =
    outcome.status === 'accepted' && command && value && personalFieldsOf(command.request).includes('reason');
  const [erased] = entry.events.filter((event) => event.type === 'ValuesErased');
  const hotelId = subjects[0]?.hotelId;
  return {
    id: idOf(entry),
    at: lens.time(decision.at, hotelId),
    askedAt: lens.time(entry.askedAt, hotelId),
    kind,
    action,
    outcome: outcome.status,
    actor: command && sights.every(seesWho) ? lens.person(command.actor) : null,
    site: command?.site ?? null,
    refusal: outcome.status === 'refused' ? outcome.refusal.reason : undefined,
    beatenBy: winners
      .filter(({ subject }) => lens.covers(hotelOfSubject(subject, lens)))
      .map((winner) => viewOfWinner(winner, entry, lens)),
    reason: givesReason ? (sights.every((sight) => sight === 'all') ? lens.reasonIn(value) : HIDDEN) : undefined,
    erasure: erased && { cause: erased.cause, values: erased.values.length },
    subjects,
    moreSubjects: shown.length + asked.length - subjects.length || undefined,
  };
}

function viewOfWinner(step: Step, loser: Entry, lens: Lens): AuditWinner {
  const { entry, subject, type } = step;
  const command = isByItself(step) ? undefined : entry.command;
  const sight = subject.is === 'booking' ? lens.sightOf(subject.state) : lens.sightOfRequest(loser);
  return {
    entryId: idOf(entry),
    id: subject.state.id,
    step: type,
    actor: command && seesWho(sight) ? lens.person(command.actor) : null,
    site: command?.site ?? null,
    askedAt: lens.time(entry.askedAt, hotelOfSubject(subject, lens)),
    byMilliseconds: loser.askedAt - entry.askedAt,
  };
}

/** Whether an entry names this user to its reader. One that does not must not be found by them either. */
export function names({ actor, subjects }: AuditEntry, userId: string): boolean {
  return actor?.id === userId || subjects.some(({ subject, id }) => subject === 'user' && id === userId);
}
