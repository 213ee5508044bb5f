import type { Decision, DecisionBody, Event, FinalOutcome, Instant, Refusal } from '@roomlog/contracts';
import { unpack } from './series/packing.js';

/** All that a rule may know beyond the state and the request. */
export interface Context {
  readonly now: Instant;
  readonly actor: string;
  readonly partition: number;
  /** The number that this decision will have. */
  readonly number: number;
  /** The id under which the command's personal data is stored, if it is accepted. */
  readonly value: string;
  /** The work was too large with the offers that it sets off, so those are only noted as owed. */
  readonly lean?: true;
}

export function accept(...events: Event[]): FinalOutcome {
  return { status: 'accepted', events };
}

export function refuse(refusal: Refusal): FinalOutcome {
  return { status: 'refused', refusal };
}

/** Everything that happened in a decision, in order, with an event for each occurrence. */
export function eventsOf({ outcome, settles }: Decision | DecisionBody): readonly Event[] {
  const own = outcome.status === 'accepted' ? outcome.events : [];
  if (!settles) return unpack(own);
  return unpack([
    ...own,
    ...settles.flatMap((settled) => (settled.outcome.status === 'accepted' ? settled.outcome.events : [])),
  ]);
}
