import { Injectable } from '@nestjs/common';
import type { Channel, Filter, Interest, NewSubscription, SubscriptionTerms, Topic, Vacancy } from '@roomlog/contracts';
import { canMatch } from '@roomlog/matching';
import type { Caller } from '../access/caller.js';
import { RoomSearch } from '../availability/room-search.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { Lookup } from '../directory/lookup.js';
import { invalid, Problem } from '../http/problem.js';
import { notFound, problemOf } from '../requests/refusals.js';
import { Webhooks } from '../webhooks/webhooks.js';
import { Addresses } from './addresses.js';
import { conditionsOf, stepsOf } from './conditions.js';
import type { Subscribed } from './subscriptions.js';

/** Every site holds each of a user's thousand. */
const MAX_TERMS_CHARACTERS = 16_000;

function idsIn(condition: Filter['hotelId']): string[] {
  if (typeof condition !== 'object') return condition ? [condition] : [];
  return [condition.eq ?? [], condition.in ?? []].flat();
}

/** Refuses a subscription that would never be heard from: its silence would pass for a quiet day. */
@Injectable()
export class Vetting {
  constructor(
    private readonly lookup: Lookup,
    private readonly bookings: BookingQueries,
    private readonly search: RoomSearch,
    private readonly addresses: Addresses,
    private readonly webhooks: Webhooks,
  ) {}

  async termsOf({ channels, ...terms }: NewSubscription, caller: Caller, old?: Subscribed): Promise<SubscriptionTerms> {
    if (JSON.stringify(terms).length > MAX_TERMS_CHARACTERS)
      throw invalid({ field: '', message: `A subscription must fit in ${MAX_TERMS_CHARACTERS} characters of JSON.` });
    if (terms.topic) terms.topic = await this.#topic(terms.topic, caller);
    if (terms.vacancy) await this.#checkVacancy(terms.vacancy, terms, caller);
    else await this.#checkFilters(terms, caller);
    if (channels.includes('mail') && !old?.channels.includes('mail')) this.#checkMail(caller);
    await this.#checkWebhook(channels, terms, caller);
    return terms;
  }

  async #topic(topic: Topic, caller: Caller): Promise<Topic> {
    if (topic.kind === 'mine') return topic;
    const { kind, id } = topic;
    if (kind !== 'booking') {
      await this.lookup.filters({ [kind === 'room-type' ? 'typeId' : `${kind}Id`]: id }, caller);
      return topic;
    }
    const found = await this.bookings.find(id);
    const bookings = found && 'parts' in found ? found.parts : found ? [found.booking] : [];
    if (!bookings.some(({ hotelId }) => caller.may('view', hotelId))) throw notFound('booking', id);
    return { kind, id: id.toUpperCase() };
  }

  async #checkFilters(interest: Interest, caller: Caller): Promise<void> {
    const { filter = {}, pattern } = interest;
    for (const part of [filter, ...stepsOf(pattern)]) {
      for (const field of ['hotelId', 'roomId', 'typeId'] as const)
        for (const id of idsIn(part[field])) await this.lookup.filters({ [field]: id }, caller);
    }
    if (!conditionsOf(interest, caller.id).every(canMatch))
      throw invalid({ field: pattern ? 'pattern' : 'filter', message: 'its conditions cannot all hold at once' });
  }

  async #checkVacancy(vacancy: Vacancy, { topic, filter, pattern }: Interest, caller: Caller): Promise<void> {
    if (topic ?? filter ?? pattern)
      throw invalid({ field: 'vacancy', message: 'goes without a topic, a filter or a pattern' });
    await this.lookup.filters(vacancy, caller);
    if (this.search.lastChance(vacancy, caller) <= Date.now()) throw problemOf({ reason: 'in-the-past' });
  }

  #checkMail({ user }: Caller): void {
    if (!this.addresses.canMail) throw new Problem(422, 'mail-not-set-up', 'No site has been given a mail server.');
    if (!this.addresses.of(user))
      throw new Problem(422, 'no-mail-address', 'Your account has no mail address. Add one first.');
  }

  async #checkWebhook(channels: readonly Channel[], { webhookUrl }: SubscriptionTerms, caller: Caller): Promise<void> {
    if (!channels.includes('webhook')) return;
    caller.requireSomewhere('manage');
    const message = webhookUrl ? await this.webhooks.objectionTo(webhookUrl) : 'is needed for a webhook';
    if (message) throw invalid({ field: 'webhookUrl', message });
  }
}
