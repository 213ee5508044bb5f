import type { ServerResponse } from 'node:http';
import { permits, streamQuery, type Grant, type StreamQuery } from '@roomlog/contracts';
import { Cursor, fieldErrorsOf, wishesOf, type Outlets } from '@roomlog/streaming';
import type { FastifyRequest } from 'fastify';
import type { Account } from './account.js';
import type { Door } from './door.js';
import type { Feed } from './feed.js';
import { invalid, outOfTouch, Refusal } from './refusal.js';
import { Screen } from './screen.js';
import type { Seating } from './seating.js';
import type { Stragglers } from './stragglers.js';

/** Answers `GET /stream`, as a site would with `public=true`. */
export class Streams {
  constructor(
    private readonly door: Door,
    private readonly account: Account,
    private readonly feed: Feed,
    private readonly seating: Seating,
    private readonly stragglers: Stragglers,
    private readonly outlets: Outlets,
  ) {}

  async serve(request: FastifyRequest, response: ServerResponse): Promise<void> {
    const { seating, stragglers } = this;
    const { authorization } = request.headers;
    const { roles } = await this.door.admit(authorization);
    const query = parseQuery(request.query);
    await this.#requireView(roles, query.hotelId);
    // Again, as the first may have lapsed meanwhile, and nothing would then end this stream.
    const pass = await this.door.admit(authorization);
    const { present } = seating;
    if (!this.feed.inTouch || !present) throw outOfTouch();
    const lastId = request.headers['last-event-id']?.toString();
    const told = lastId ? parseId(lastId, present) : undefined;
    if (response.destroyed) return;

    const outlet = this.outlets.open(response);
    const screen = new Screen(response, outlet, pass, wishesOf(query), told);
    pass.guard(outlet);
    outlet.onClose(() => seating.remove(screen));
    if (stragglers.isFarBehind(told)) {
      screen.begin(present);
      await stragglers.catchUp(screen);
    }
    if (!outlet.closed) seating.add(screen);
  }

  async #requireView(roles: readonly Grant[], hotelId: string | undefined): Promise<void> {
    if (hotelId === undefined ? roles.length === 0 : !permits(roles, 'view', hotelId)) {
      throw new Refusal(403, 'forbidden', `This needs a role${hotelId ? ` at hotel ${hotelId}` : ''}.`);
    }
    if (hotelId === undefined) return;
    // Otherwise its silence would pass for a quiet hotel.
    const own = await this.account
      .token()
      .then((token) => this.door.admit(`Bearer ${token}`))
      .catch(() => Promise.reject(outOfTouch()));
    if (!permits(own.roles, 'view', hotelId)) {
      throw new Refusal(403, 'forbidden', `This relay's own user has no role at hotel ${hotelId}.`);
    }
  }
}

function parseQuery(given: unknown): StreamQuery {
  const { data: query, error } = streamQuery.safeParse(given);
  if (!query) throw invalid(...fieldErrorsOf(error.issues));
  const message = 'a relay has only the public stream: ask a site';
  if (query.public === 'false') throw invalid({ field: 'public', message });
  if (query.inbox && query.inbox !== 'false') throw invalid({ field: 'inbox', message });
  return query;
}

function parseId(id: string, present: Cursor): Cursor {
  const cursor = Cursor.parse(id);
  if (cursor && cursor.logId !== present.logId) {
    throw new Refusal(409, 'log-replaced', 'This Last-Event-ID comes from another log. Start again without it.');
  }
  if (cursor?.numbers.length === present.numbers.length) return cursor;
  throw invalid({ field: 'Last-Event-ID', message: 'must be sent exactly as it was received' });
}
