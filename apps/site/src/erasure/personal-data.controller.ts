import { Body, Controller, Post } from '@nestjs/common';
import {
  dataSubject,
  dossier,
  erasureView,
  peopleFound,
  peopleQuery,
  type DataSubject,
  type Dossier,
  type ErasureView,
  type PeopleFound,
  type PeopleQuery,
  type Request,
} from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import type { Caller } from '../access/caller.js';
import { BookingQueries } from '../bookings/booking-queries.js';
import { Lookup } from '../directory/lookup.js';
import { Readiness } from '../health/readiness.js';
import { Gives, Refuses } from '../http/openapi.js';
import { Problem } from '../http/problem.js';
import { visitIdOf } from '../replica/safe.js';
import { notFound, problemOf } from '../requests/refusals.js';
import { Submitter } from '../requests/submitter.js';
import { DEFAULT_PATIENCE, SiteSettings } from '../site-settings.js';
import { Subscriptions } from '../subscriptions/subscriptions.js';
import { Dossiers, ofBookings } from './dossiers.js';
import { People } from './people.js';
import { Shredder } from './shredder.js';
import { Tracer, type Traces } from './traces.js';

/** For admins of the chain, as a customer belongs to no one hotel. */
@Controller('personal-data')
export class PersonalDataController {
  constructor(
    private readonly settings: SiteSettings,
    private readonly readiness: Readiness,
    private readonly lookup: Lookup,
    private readonly bookings: BookingQueries,
    private readonly subscriptions: Subscriptions,
    private readonly people: People,
    private readonly tracer: Tracer,
    private readonly dossiers: Dossiers,
    private readonly shredder: Shredder,
    private readonly submitter: Submitter,
  ) {}

  @Post('search')
  @Access('administer')
  @Gives('The customers, visitors and users who go by a name, an address, a phone or an ID number', peopleFound)
  findPeople(@TheCall() { caller }: Call, @Body({ schema: peopleQuery }) { q }: PeopleQuery): Promise<PeopleFound> {
    caller.require('administer', undefined);
    return this.people.search(q);
  }

  @Post('export')
  @Access('administer')
  @Gives('All that is held on one person', dossier)
  async exportPerson(
    @TheCall() { caller }: Call,
    @Body({ schema: dataSubject }) subject: DataSubject,
  ): Promise<Dossier> {
    return this.dossiers.of(subject, await this.#trace(subject, caller));
  }

  @Post('erase')
  @Access('administer')
  @Gives('Erase it, for good. A user is retired first. It is safe to send again', erasureView)
  @Refuses(410)
  async erasePerson(
    @TheCall() { caller }: Call,
    @Body({ schema: dataSubject }) subject: DataSubject,
  ): Promise<ErasureView> {
    const { userId } = subject;
    caller.require('administer', undefined);
    // First, so that they can add nothing meanwhile.
    if (userId && !(await this.lookup.user(userId)).retired)
      await this.#decide(caller, [{ type: 'RetireUser', userId }]);
    const { naming, related } = await this.#trace(subject, caller);
    const subscriptions = await this.subscriptions.withIds(
      related.filter(({ value }) => value.subscription).map(({ about }) => about),
    );
    const inUse = new Set(related.map(({ id }) => id));
    const running = subscriptions.filter(({ ended, value }) => !ended && inUse.has(value));
    await this.#decide(
      caller,
      running.map(({ id }) => ({ type: 'Unsubscribe', subscriptionId: id })),
    );
    // Those that name them go last, or a second try could not find the rest.
    for (const values of [related, naming])
      await this.#decide(
        caller,
        this.shredder.requestsFor(
          values.map(({ id }) => id),
          'request',
        ),
      );
    const bookings = new Set(ofBookings([...naming, ...related]).map(({ about }) => about)).size;
    const visits = new Set(naming.flatMap(({ about }) => visitIdOf(about) ?? [])).size || undefined;
    return {
      bookings,
      visits,
      subscriptions: subscriptions.length,
      user: naming.some(({ about }) => about === userId),
    };
  }

  async #trace(subject: DataSubject, caller: Caller): Promise<Traces> {
    caller.require('administer', undefined);
    // What a halted partition holds would be missed in silence.
    this.readiness.requireHealthy();
    if (subject.userId) await this.lookup.user(subject.userId);
    for (const id of subject.bookingIds ?? []) if (!(await this.bookings.find(id))) throw notFound('booking', id);
    return this.tracer.of(subject);
  }

  async #decide({ id: actor }: Caller, requests: readonly Request[]): Promise<void> {
    const patience = this.settings.patience ?? DEFAULT_PATIENCE;
    const answers = await Promise.all(
      requests.map((request) => this.submitter.submit({ id: this.submitter.newId(), actor, request }, patience)),
    );
    for (const answer of answers) {
      if (!answer)
        throw new Problem(503, 'site-behind', 'The log has not confirmed all of the erasure yet. Send it again.');
      if (answer.outcome.status === 'refused') throw problemOf(answer.outcome.refusal);
    }
  }
}
