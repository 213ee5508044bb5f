import type { Booking, Event, Period, Slot } from '@roomlog/contracts';
import { roomsOf, takesRoom } from '@roomlog/domain';
import type { Entry } from './entry.js';
import { namedBy, subjectOf, threadOf, versionOf, type Subject } from './subjects.js';

/** One event, in the entry that holds it. */
export interface Step {
  readonly entry: Entry;
  readonly type: Event['type'];
  readonly subject: Subject;
}

/** An entry, with what only earlier ones can tell. */
export interface Story {
  readonly entry: Entry;
  readonly steps: readonly (Step & { readonly before: Subject | undefined })[];
  /** The steps that it was refused for. */
  readonly winners: readonly Step[];
}

/** A series can clash on hundreds of dates. */
const MOST_CLASHES = 20;

export function stepsOf(entry: Entry): Step[] {
  return entry.events.flatMap((event) => {
    const subject = subjectOf(event);
    return subject ? { entry, type: event.type, subject } : [];
  });
}

interface Clash {
  readonly winner: Slot;
  readonly asked: Partial<Period> & { readonly roomId?: string };
}

export function clashesOf({ outcome, command }: Entry): Clash[] {
  if (outcome.status !== 'refused') return [];
  const { refusal } = outcome;
  if (refusal.reason === 'room-taken')
    return [{ winner: refusal.winner, asked: (command && namedBy(command.request)[0]) ?? {} }];
  return ('dates' in refusal ? refusal.dates : []).flatMap(({ breach, ...asked }) =>
    breach.reason === 'room-taken' ? { winner: breach.winner, asked } : [],
  );
}

function staleIn({ outcome, command }: Entry): { is: Subject['is']; id: string; ifVersion: number }[] {
  if (!command || outcome.status !== 'refused' || outcome.refusal.reason !== 'stale-version') return [];
  return namedBy(command.request).flatMap(({ is, id, ifVersion }) =>
    id && ifVersion !== undefined ? { is, id, ifVersion } : [],
  );
}

/** The threads that must be learnt before an entry's story can be told. */
export function threadsBehind(entry: Entry): string[] {
  const edits = stepsOf(entry).filter(({ type, subject }) => versionOf(subject) !== 1 && !type.endsWith('Created'));
  return [
    ...edits.map(({ subject }) => threadOf(subject.is, subject.state.id)),
    ...clashesOf(entry)
      .slice(0, MOST_CLASHES)
      .map(({ winner }) => threadOf('booking', winner.bookingId)),
    ...staleIn(entry).map(({ is, id }) => threadOf(is, id)),
  ];
}

function precedes({ entry: a }: Step, b: Entry): boolean {
  return a.partition === b.partition ? a.decision.n < b.decision.n : a.decision.at <= b.decision.at;
}

/** The steps of some threads, learnt in any order. */
export class Past {
  readonly #steps = new Map<string, Step[]>();

  constructor(private readonly threads: ReadonlySet<string>) {}

  learn(entry: Entry): void {
    for (const step of stepsOf(entry)) {
      const { is, state } = step.subject;
      if (!this.threads.has(threadOf(is, state.id))) continue;
      const steps = this.#of(is, state.id);
      // What has no version is decided in one partition.
      const turnOf = (each: Step): number => versionOf(each.subject) ?? each.entry.decision.n;
      steps.splice(steps.findLastIndex((each) => turnOf(each) < turnOf(step)) + 1, 0, step);
      this.#steps.set(threadOf(is, state.id) + state.id, steps);
    }
  }

  storyOf(entry: Entry): Story {
    const steps = stepsOf(entry).map((step) => ({ ...step, before: this.#before(step) }));
    const takers = clashesOf(entry)
      .slice(0, MOST_CLASHES)
      .flatMap((clash) => this.#taker(clash, entry) ?? []);
    const [overtaker] = staleIn(entry).flatMap(({ is, id, ifVersion }) =>
      this.#of(is, id).filter((step) => versionOf(step.subject) === ifVersion + 1 && precedes(step, entry)),
    );
    return { entry, steps, winners: overtaker ? [overtaker] : [...new Set(takers)] };
  }

  #of(is: Subject['is'], id: string): Step[] {
    return this.#steps.get(threadOf(is, id) + id) ?? [];
  }

  #before({ subject, entry }: Step): Subject | undefined {
    const version = versionOf(subject);
    const isEarlier = (step: Step): boolean =>
      version === undefined ? precedes(step, entry) : (versionOf(step.subject) ?? 0) < version;
    return this.#of(subject.is, subject.state.id).findLast(isEarlier)?.subject;
  }

  /** The step since which the winner has been in the way without a break. A new title, say, took nothing. */
  #taker({ winner, asked }: Clash, loser: Entry): Step | undefined {
    const steps = this.#of('booking', winner.bookingId);
    const bookingIn = (step: Step | undefined): Booking | undefined =>
      step?.subject.is === 'booking' && takesRoom(step.subject.state) ? step.subject.state : undefined;
    const hasSlot = (step: Step): boolean =>
      bookingIn(step)?.start === winner.start && bookingIn(step)?.end === winner.end;
    // Two brokers' clocks can differ by more than the race was won by.
    const last = steps.findLast((step) => hasSlot(step) && precedes(step, loser)) ?? steps.find(hasSlot);
    if (!last) return undefined;

    const [start, end] = [Math.max(asked.start ?? 0, winner.start), Math.min(asked.end ?? Infinity, winner.end)];
    const isKnown = asked.start !== undefined && asked.end !== undefined && start < end;
    const wasInTheWay = (booking: Booking | undefined): boolean =>
      booking !== undefined &&
      (booking.roomId === bookingIn(last)?.roomId || roomsOf(booking).some((id) => id === asked.roomId)) &&
      (isKnown
        ? booking.start < end && booking.end > start
        : booking.start <= winner.start && booking.end >= winner.end);
    let index = steps.indexOf(last);
    while (wasInTheWay(bookingIn(steps[index - 1]))) index -= 1;
    return steps[index];
  }
}
