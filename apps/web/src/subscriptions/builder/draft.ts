import type { Channel, Interest, NewSubscription, Pattern, Topic, Vacancy } from '@roomlog/contracts';
import { conditionsOf, filterOf, type Condition } from '../conditions.js';
import { alike, interestIn } from '../subscriptions.js';

/** What the form holds. It keeps the fields of every kind, so that trying another kind loses nothing. */
export interface Draft {
  kind: 'each' | 'vacancy' | Pattern['kind'];
  topic: Topic | undefined;
  filter: Condition[];
  /** Also the step that is counted. */
  first: Condition[];
  second: Condition[];
  count: number;
  per: Pattern['per'];
  withinMinutes: number;
  vacancy: Vacancy;
  name: string;
  channels: Channel[];
  webhookUrl: string;
}

export function draftOf(subscription: NewSubscription, usualVacancy: Vacancy): Draft {
  const { topic, filter, pattern, vacancy, name = '', channels, webhookUrl = '' } = subscription;
  const steps =
    pattern?.kind === 'times'
      ? { first: pattern.of, count: pattern.count }
      : { first: pattern?.first, second: pattern?.second };
  return {
    kind: vacancy ? 'vacancy' : (pattern?.kind ?? 'each'),
    topic,
    filter: conditionsOf(filter),
    first: conditionsOf(steps.first ?? { type: 'booking.confirmed' }),
    second: conditionsOf(steps.second ?? { type: 'booking.cancelled' }),
    count: steps.count ?? 3,
    per: pattern?.per ?? 'booking',
    withinMinutes: pattern?.withinMinutes ?? 60,
    vacancy: vacancy ?? usualVacancy,
    name,
    channels,
    webhookUrl,
  };
}

export function interestOf(draft: Draft): Interest {
  const { kind, topic, vacancy, count, per, withinMinutes } = draft;
  if (kind === 'vacancy') return { vacancy };
  const scope = { topic, filter: draft.filter.length > 0 ? filterOf(draft.filter) : undefined };
  const [first, second] = [filterOf(draft.first), filterOf(draft.second)];
  if (kind === 'each') return scope;
  const steps = kind === 'times' ? { kind, of: first, count } : { kind, first, second };
  return { ...scope, pattern: { ...steps, per, withinMinutes } };
}

/** An interest that was left alone goes back as it was written, as any change would start its pattern afresh. */
export function requestOf(draft: Draft, opened: NewSubscription): NewSubscription {
  const interest = interestOf(draft);
  const untouched = alike(interest, interestOf(draftOf(opened, draft.vacancy)));
  return {
    ...(untouched ? interestIn(opened) : interest),
    name: draft.name.trim() || undefined,
    channels: draft.channels,
    webhookUrl: draft.webhookUrl.trim() || undefined,
  };
}
